"""The command line, against the wire-level simulator."""

import asyncio
import logging
import os
import signal
import socket
import sqlite3
import sys
import tomllib
import types
from contextlib import closing
from pathlib import Path

import pytest

from bot.cli import account
from bot.cli.main import main
from bot.db.store import Store
from tests.command_line import DATABASE, one_line
from tests.db.files import query
from tests.wire import BotProcess


async def test_a_missing_token_or_a_bad_setting_is_one_line(command, monkeypatch, tmp_path):
    monkeypatch.delenv("DISCORD_TOKEN")
    assert one_line(await command(), 2, "DISCORD_TOKEN is not set")
    monkeypatch.setenv("SHARD_COUNT", "many")
    assert one_line(await command("run", "--or-demo"), 2, "SHARD_COUNT is not valid")
    assert list(tmp_path.iterdir()) == []


async def test_without_a_token_the_demo_can_start_instead(command, monkeypatch):
    calls = []

    async def run_demo(port, open_browser):
        calls.append((port, open_browser))

    monkeypatch.setitem(sys.modules, "bot.cli.demo", types.SimpleNamespace(run_demo=run_demo))
    monkeypatch.delenv("DISCORD_TOKEN")
    status, output = await command("run", "--or-demo")
    assert (status, "Reset Token" in output) == (0, True)
    await command("demo", "--port", "8123", "--no-browser")
    assert calls == [(None, True), (8123, False)]
    monkeypatch.setitem(sys.modules, "simcord", None)
    assert one_line(await command("demo"), 1, "[demo]")


async def test_doctor_prints_the_links_and_changes_nothing(command, discord, tmp_path):
    status, output = await command("doctor")
    least = 1 << 10 | 1 << 11 | 1 << 15 | 1 << 16 | 1 << 17 | 1 << 35 | 1 << 38
    assert (status, output.count("ok  "), "WARN" in output) == (0, 3, False)
    assert f"client_id={discord.bot_user.id}&integration_type=1&scope=applications.commands\n" in output
    assert f"scope=bot+applications.commands&permissions={least}\n" in output
    assert (discord.token in output, discord.counts.logins, list(tmp_path.iterdir())) == (False, 0, [])


async def test_doctor_names_every_fault(command, discord, monkeypatch, tmp_path):
    (tmp_path / "spit-and-spite.db").write_text("Not a database at all." * 100)
    discord.application = {
        "integration_types_config": {"0": {}},
        "interactions_endpoint_url": discord.api_url,
    }
    status, output = await command("doctor")
    assert status == 1
    for words in "FAIL  The file", "Tick User Install", "Clear Interactions Endpoint":
        assert words in output


def test_the_version_is_the_packages(capsys):
    project = tomllib.loads((Path(__file__).parents[2] / "pyproject.toml").read_text())["project"]
    with pytest.raises(SystemExit, match="0"):
        main(["--version"])
    assert capsys.readouterr().out == f"spit-and-spite {project['version']}\n"


async def test_backup(command, tmp_path):
    assert one_line(await command("backup", "copy.db"), 1, "no database")
    store = await Store.open(DATABASE)
    await store.set_commands_digest(1, "kept")
    assert one_line(await command("backup", "copy.db"), 0, "copy.db")
    await store.close()
    with closing(sqlite3.connect(tmp_path / "copy.db")) as copy:
        assert copy.execute("SELECT digest FROM commands").fetchall() == [("kept",)]


async def test_run_with_a_rejected_token(command, monkeypatch, tmp_path):
    monkeypatch.setenv("DISCORD_TOKEN", "not.the.token")
    result = await command()
    assert one_line(result, 2, "rejected DISCORD_TOKEN")
    assert "not.the.token" not in result[1]
    assert f"Made a new, empty database: SQLite at {tmp_path / 'spit-and-spite.db'}" in result[1]


async def test_run_refuses_a_newer_database_untouched(command, discord, tmp_path, migrated_database):
    (file := tmp_path / "spit-and-spite.db").write_bytes(migrated_database)
    query(file, "UPDATE alembic_version SET version_num = '9999'")
    before = file.read_bytes()
    assert one_line(await command(), 1, "newer release")
    assert (file.read_bytes(), discord.requests) == (before, [])


async def test_run_with_discord_out_of_reach(command, discord, monkeypatch):
    discord.faults.server_error("login", 503)
    assert one_line(await command(), 1, "status 503")
    discord.gateway.refusing = True
    assert one_line(await command(), 1, "can't be reached at ws://127.0.0.1")
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        monkeypatch.setenv("DISCORD_GATEWAY_URL", f"ws://127.0.0.1:{unused.getsockname()[1]}")
        assert one_line(await command(), 1, "can't be reached")
    monkeypatch.setattr(account, "PATIENCE", 0.05)
    discord.faults.stall("login", 0.2)
    assert one_line(await command(), 1, "in time")


@pytest.mark.parametrize("route", ["login", "gateway"])
async def test_doctor_names_a_long_rate_limit_and_asks_no_more(command, discord, route):
    discord.faults.rate_limit(route, 3600, seconds=3600)
    status, output = await command("doctor")
    assert (status, "FAIL  Discord asks for a wait of 60 min" in output) == (1, True)
    assert (discord.counts.rate_limited, discord.requests[-1].status) == (1, 429)


async def test_a_long_rate_limit_at_start_is_named_and_waited_out(command, discord, monkeypatch):
    waits = []

    async def sleep(seconds):
        waits.append((seconds, len(discord.requests)))
        if len(waits) == 2:
            discord.token = "reset.meanwhile"  # which ends the run

    monkeypatch.setattr("bot.cli.run.asyncio", types.SimpleNamespace(**vars(asyncio) | {"sleep": sleep}))
    discord.faults.rate_limit("login", 3599, times=2)
    status, output = await command()
    assert (waits, status) == ([(3600, 1), (3600, 2)], 2)
    assert output.count("Discord asks for a wait of 60 min") == 2


async def test_cloudflares_block_is_named_and_not_knocked_on(command, discord, tmp_path, migrated_database):
    (tmp_path / "spit-and-spite.db").write_bytes(migrated_database)
    discord.faults.block(3600)
    status, output = await command("doctor")
    assert (status, "FAIL  Discord asks for a wait of 60 min" in output) == (1, True)
    process = await BotProcess(discord, tmp_path).start(wait=False)
    try:
        await process.logged("wait of 60 min")
        assert (await process.terminate(), discord.counts.blocked) == (0, 2)
    finally:
        await process.kill()


async def test_run_never_uses_up_the_gateway_logins(command, discord):
    discord.counts.logins = 950
    assert one_line(await command(), 1, "Only 50 of today's gateway logins")
    assert discord.counts.logins == 950


async def test_run_refuses_games_that_another_process_keeps(command, discord, monkeypatch):
    monkeypatch.setattr("bot.cli.run.DEPLOY_OVERLAP", 0)
    store = await Store.open(DATABASE)
    assert one_line(await command(), 1, "already running")
    await store.close()
    assert not discord.counts.routes


async def test_no_secret_reaches_the_log(command, discord, monkeypatch, capsys):
    monkeypatch.setenv("LOG_LEVEL", "debug")
    await command("backup", "copy.db")
    log = logging.getLogger("bot.test")
    log.debug("Kept: %s and %s", discord.token, "postgres://me:s3cret@host/db?password=s3cret")
    logging.getLogger("discord.http").warning("PATCH %s", "/webhooks/1/s3cret/messages/@original")
    for name in "discord.gateway", "discord.webhook.async_", "aiosqlite", "sqlalchemy.engine.Engine":
        logging.getLogger(name).debug("s3cret")
    sys.excepthook(ValueError, ValueError("aW50ZXJhY3Rpb246s3cret /interactions/1/s3cret/callback"), None)
    output = capsys.readouterr().out
    assert "Kept: [hidden] and postgres://me:[hidden]@host" in output
    assert "ValueError: [hidden] /interactions/1/[hidden]/callback" in output
    assert "s3cret" not in output


async def test_ctrl_c_cleanly_stops_a_process_that_waits_for_the_old(discord, tmp_path, migrated_database):
    new = BotProcess(discord, tmp_path, env={"LOG_LEVEL": "DEBUG"})
    new.database.write_bytes(migrated_database)
    old = await Store.open(f"sqlite:///{new.database}")
    try:
        await new.start(wait=False)
        await new.logged("Waiting up to 60 s")
        os.kill(new.pid, signal.SIGINT)
        assert (await new.exited(), discord.counts.logins) == (0, 0)
    finally:
        await asyncio.gather(old.close(), new.kill())
    assert new.log.endswith("Stopped.\n")
    assert not any(words in new.log for words in ("Traceback", "voice", discord.token))


async def test_a_signal_ends_a_process_that_hangs(discord, tmp_path):
    script = """
import asyncio, time
from bot.cli import stopping
async def hang():
    stopping.GRACE = 0.05
    stopping.on_signal()
    print("hanging")
    time.sleep(60)
asyncio.run(hang())
"""
    process = await BotProcess(discord, tmp_path, arguments=("-c", script)).start(wait=False)
    try:
        await process.logged("hanging")
        assert (await process.terminate(), "took too long" in process.log) == (1, True)
    finally:
        await process.kill()
