"""Settings, as people and hosts write them."""

import os
from pathlib import Path

import pytest

from bot.cli.settings import Settings, SettingsError, load

TOKEN = "MTIz.s3cret-Part_two.three"
SAVED = f"DISCORD_TOKEN={TOKEN}\nSHARD_COUNT=2\n"
EXAMPLE = Path(__file__).parents[2] / ".env.example"


@pytest.fixture(autouse=True)
def env_file(tmp_path, monkeypatch):
    for name in list(os.environ):
        if name.lower() in (*Settings.model_fields, "dyno"):
            monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)
    return tmp_path / ".env"


def test_the_example_file_shows_the_defaults(env_file):
    defaults = load()
    assert (defaults.discord_token, defaults.database_url) == (None, "sqlite:///spit-and-spite.db")
    example = EXAMPLE.read_text()
    for name in Settings.model_fields:
        assert f"{name.upper()}=" in example
        example = example.replace(f"# {name.upper()}=", f"{name.upper()}=")
    env_file.write_text(example)
    assert load() == defaults


@pytest.mark.parametrize(
    "saved",
    [
        *(SAVED.encode(name) for name in ("utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")),
        SAVED.replace("\n", "\r\n").encode(),
        SAVED.replace("\n", "\r").encode(),
        f"# Clé\n{SAVED}".encode("cp1252"),
        b"SHARD_COUNT=2\n" + f"DISCORD_TOKEN={TOKEN}\r\n".encode("utf-16-le"),
        f"export DISCORD_TOKEN=\"{TOKEN}\"\nexport SHARD_COUNT='2'".encode(),
        f"  discord_token = {TOKEN}  # mine\n\n\tShard_Count\t=\t2 ".encode(),
        f"DISCORD_TOKEN=“{TOKEN}\u200b”\nSHARD_COUNT=\u00a02".encode(),
        f"DISCORD_TOKEN=Bot {TOKEN}\nSHARD_COUNT=2".encode(),
        f"{SAVED}DISCORD_TOKEN=\nDATABASE_URL=''\nSHARD_IDS= \nLOG_LEVEL=".encode(),
        f"PORT=80\nnot a setting\n名前=x\n{SAVED}".encode(),
        EXAMPLE.read_bytes() + SAVED.encode("utf-16-le"),
        f'KEY="two\nlines"\nDISCORD_TOKEN="{TOKEN}\n"\nSHARD_COUNT=2'.encode(),
        f"OTHER={TOKEN}\nDISCORD_TOKEN=${{OTHER}}\nSHARD_COUNT=2".encode(),
    ],
)
def test_env_files_as_people_save_them(env_file, saved):
    env_file.write_bytes(saved)
    settings = load()
    assert (settings.require_token(), settings.shard_ids, settings.log_level) == (TOKEN, (0, 1), "INFO")


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16", "cp1252"])
def test_a_path_keeps_its_accents(env_file, encoding):
    env_file.write_text(f"{SAVED}DATABASE_URL=sqlite:///Søren/José.db\n", encoding)
    assert load().database_url == "sqlite:///Søren/José.db"


def test_an_emoji_in_a_comment_changes_no_value(env_file):
    env_file.write_text(f"# 👨‍👩‍👧 — “ours” €\n{SAVED}DATABASE_URL=sqlite:///José.db\n", "utf-8")
    assert load().database_url == "sqlite:///José.db"


def test_a_file_that_is_not_text_is_named(env_file):
    env_file.write_bytes(bytes(range(255)))
    with pytest.raises(SettingsError, match="save it as UTF-8"):
        load()


def test_another_programs_broken_line_is_not_logged(env_file, caplog):
    env_file.write_text(f"not a setting\n{SAVED}")
    assert (load().shard_count, caplog.text) == (2, "")


def test_the_environment_wins_unless_it_is_empty(env_file, monkeypatch):
    env_file.write_text(f"{SAVED}LOG_LEVEL=error")
    monkeypatch.setenv("SHARD_COUNT", ' "3" ')
    monkeypatch.setenv("DISCORD_TOKEN", "")
    monkeypatch.setenv("LOG_LEVEL", " ")
    settings = load()
    assert (settings.shard_count, settings.require_token(), settings.log_level) == (3, TOKEN, "ERROR")


def test_a_folder_called_env_is_ignored(env_file):
    env_file.mkdir()
    assert load().discord_token is None


@pytest.mark.parametrize(
    ("text", "ids"), [("0,1", (0, 1)), ("0-3", (0, 1, 2, 3)), ("5, 1 - 2, 1", (1, 2, 5)), ("[2 3]", (2, 3))]
)
def test_shard_ids(env_file, text, ids):
    env_file.write_text(f"SHARD_COUNT=6\nSHARD_IDS={text}")
    assert load().shard_ids == ids


@pytest.mark.parametrize(
    ("typed", "kept"),
    [
        ("https://example.org/help?topic=bot#form", "https://example.org/help?topic=bot#form"),
        ("<HTTPS://example.org>", "https://example.org"),
        ("example.org/AbC", "https://example.org/AbC"),
        ("card_club+bot@example.org", "card_club+bot@example.org"),
        ("mailto:help@example.org", "help@example.org"),
    ],
)
def test_the_address_for_problems(env_file, typed, kept):
    env_file.write_text(f"SUPPORT_CONTACT={typed}")
    assert load().support_contact == kept


@pytest.mark.parametrize("url", ["http://127.0.0.1:1", "http://127.0.0.1:1/", "http://127.0.0.1:1/api/v10/"])
def test_a_proxy_needs_no_path(env_file, url):
    env_file.write_text(f"DISCORD_API_URL={url}")
    assert load().discord_api_url == "http://127.0.0.1:1/api/v10"


@pytest.mark.parametrize(
    ("saved", "said"),
    [
        ("DISCORD_TOKEN=s3cret and more", "DISCORD_TOKEN is not valid"),
        ("DISCORD_TOKEN: s3cret", "Line 1 of .env"),
        ('A=1\n\nDISCORD_TOKEN="s3cret', "Line 3 of .env"),
        ("set DISCORD_TOKEN=s3cret", "write DISCORD_TOKEN=value"),
        ('NOTE="open\nDISCORD_TOKEN="s3cret"', "Line 1 of .env"),
        ("DATABASE_URL=mysql://me:s3cret@127.0.0.1/db", "DATABASE_URL is not valid"),
        ("DATABASE_URL=postgres://me:s3cret@127.0.0.1:port/db", "DATABASE_URL is not valid"),
        (r'DATABASE_URL="sqlite:///C:\bots\new.db"', "write a path with /"),
        ("DISCORD_API_URL=http://me:s3cret@127.0.0.1:99999", "DISCORD_API_URL is not valid"),
        ("DISCORD_GATEWAY_URL=http://127.0.0.1", "wss://host"),
        ("SHARD_COUNT=two", "whole number"),
        ("SHARD_COUNT=0\nSHARD_IDS=0", "whole number"),
        ("SHARD_IDS=1", "there is no shard 1"),
        ("SHARD_COUNT=4\nSHARD_IDS=3-1", "such as 0,1 or 0-3"),
        ("SUPPORT_CONTACT=ask me", "web address or email address"),
        ("SUPPORT_CONTACT=https://me:s3cret@example.org", "web address or email address"),
        (f"SUPPORT_CONTACT=example.org/{'a' * 200}", "at most 200"),
        ("LOG_LEVEL=loud", "one of DEBUG"),
    ],
)
def test_a_bad_value_is_one_line_without_the_secret(env_file, saved, said):
    env_file.write_text(saved)
    with pytest.raises(SettingsError, match=said) as caught:
        load()
    assert "\n" not in str(caught.value)
    assert "s3cret" not in str(caught.value)


def test_settings_never_print_a_secret(env_file):
    env_file.write_text(f"{SAVED}DATABASE_URL=postgres://me:s3cret@127.0.0.1/db")
    assert "s3cret" not in f"{load()} {load()!r}"


def test_a_file_that_notepad_renamed_is_pointed_out(env_file):
    env_file.with_name(".env.txt").write_text(SAVED)
    with pytest.raises(SettingsError, match=r"rename \.env\.txt"):
        load().require_token()
