"""`backup`, `restore` and `copy`, as an operator meets them."""

import io
import shutil
from types import SimpleNamespace

import pytest

from bot.db.backup import Backups
from bot.db.migrations import stored_version
from bot.db.store import Store
from tests.command_line import DATABASE, one_line
from tests.db import files
from tests.wire import BotProcess


@pytest.fixture
def file(tmp_path, migrated_database):
    (file := tmp_path / "spit-and-spite.db").write_bytes(migrated_database)
    return file


async def test_backup_picks_a_fresh_name_and_status_shows_it(command, file):
    for _ in range(2):
        assert one_line(await command("backup"), 0, f"Backed up to {file}.backups")
    assert len(Backups(file).finished()) == 2
    assert "Last backup: 0 s ago" in (await command("status"))[1]


async def test_backups_that_are_refused(command, file, monkeypatch):
    target = file.with_name("copy.db")
    assert one_line(await command("backup", "missing/copy.db"), 1, "folder")
    target.write_text("precious")
    assert one_line(await command("backup", "copy.db"), 1, "already exists")
    assert target.read_text() == "precious"
    files.damage(file)
    assert one_line(await command("backup", "other.db"), 1, "damaged")
    assert not list(file.parent.glob("other*"))
    monkeypatch.setenv("DATABASE_URL", "postgres://127.0.0.1/games")
    assert one_line(await command("backup"), 1, "pg_dump")
    assert one_line(await command("restore", "copy.db"), 1, "pg_restore")


async def test_restore_needs_a_stopped_bot_and_a_yes(command, file, monkeypatch):
    name = "Zoë's copy #2 (50%)?.db"
    await command("backup", name)
    files.add_people(file, 1)
    store = await Store.open(DATABASE)
    assert one_line(await command("restore", name, "--yes"), 1, "Stop it first")
    await store.close()
    for answer, said, left in ("", "--yes", 1), ("\n", "Nothing was changed", 1), ("y\n", "Restored", 0):
        monkeypatch.setattr("sys.stdin", io.StringIO(answer))
        status, output = await command("restore", name)
        assert (status, said in output, files.people(file)) == (left, True, left)


async def test_restore_refuses_what_is_not_a_sound_backup(command, file, tmp_path):
    (tmp_path / "text").write_text("a shopping list\n" * 20)
    (tmp_path / "empty").touch()
    files.query(tmp_path / "foreign", "CREATE TABLE recipes (name)")
    files.damage(shutil.copy(file, tmp_path / "damaged"))
    files.query(shutil.copy(file, tmp_path / "newer"), "UPDATE alembic_version SET version_num = '9999'")
    before = file.read_bytes()
    for name, said in {
        "absent": "no file",
        "text": "not a SQLite database",
        "empty": "not a backup",
        "foreign": "not a backup",
        "damaged": "is damaged",
        "newer": "newer release",
    }.items():
        assert one_line(await command("restore", name, "--yes"), 1, said)
    assert file.read_bytes() == before


async def test_restore_mends_what_doctor_refuses(command, file):
    await command("backup")
    backup = Backups(file).newest()
    files.add_people_and_get_killed(file, 1, 500)
    shutil.copy(backup, file)
    status, output = await command("doctor")
    assert (status, f'restore "{backup}"' in output) == (1, True)
    for arguments in ["run"], ["status"], ["void", "0a1b2c3d"], ["backup"]:
        assert one_line(await command(*arguments), 1, "its old -wal file")
    assert (await command("restore", str(backup), "--yes"))[0] == 0
    assert "ok    SQLite" in (await command("doctor"))[1]


async def test_copy_shows_each_count_and_no_password(command, file, database_url):
    files.add_people(file, 1, 3)
    status, output = await command("copy", database_url.replace("postgres@", "postgres:s3cret@"))
    assert (status, "people: 3 of 3\n" in output, "s3cret" in output) == (0, True, False)


async def test_copy_refuses_a_url_that_is_wrong(command, file):
    assert one_line(await command("copy", "cards.db"), 1, "must look like")
    assert one_line(await command("copy", f"sqlite:///{file}"), 1, "the database in DATABASE_URL")


async def test_ctrl_c_ends_a_copy_and_leaves_the_target_empty(discord, file, database_url):
    script = f"""
import signal
from bot.cli import main, storage_commands
storage_commands.say = lambda line: line.startswith("people") and signal.raise_signal(signal.SIGINT)
main.main(["copy", {database_url!r}])
"""
    files.add_people(file, 1, 3)
    process = await BotProcess(discord, file.parent, arguments=("-c", script)).start(wait=False)
    try:
        assert one_line((await process.exited(), process.log.strip()), 1, "run it again")
    finally:
        await process.kill()
    assert await stored_version(database_url) == 0


async def test_a_backup_into_a_folder_picks_a_name(command, file, monkeypatch):
    (folder := file.with_name("kept")).mkdir()
    monkeypatch.setenv("HOME", str(file.parent))
    assert one_line(await command("backup", "~/kept"), 0, str(folder / "spit-and-spite-20"))
    assert [files.people(each) for each in folder.iterdir()] == [0]


async def test_a_backup_never_takes_the_room_that_games_need(command, file, monkeypatch):
    monkeypatch.setattr(shutil, "disk_usage", lambda _: SimpleNamespace(free=file.stat().st_size + 1000))
    assert one_line(await command("backup"), 1, f"{file}.backups needs 8 MB free")
    assert Backups(file).files() == {}
