"""Automatic backups, and the refusal of a damaged or missing file."""

import asyncio
import logging
import os
import shutil
from pathlib import Path
from unittest.mock import Mock

import pytest
from alembic import op

from bot.db.backup import DAY, Backups
from bot.db.check import check
from bot.db.errors import Damaged, StoreError
from bot.db.health import Health
from bot.db.migrations import migrate, stored_version
from bot.db.sqlite_files import size
from bot.db.store import Store
from bot.db.upkeep import Upkeep
from tests.db import files

NOW = 1_800_000_000


@pytest.fixture
def backups(file, migrated_database):
    file.write_bytes(migrated_database)
    return Backups(file)


async def test_one_a_day_and_an_erased_person_is_gone_within_eight(file, backups):
    upkeep = Upkeep(file, Health())
    files.add_people(file, 1)
    await upkeep.look(NOW)
    files.query(file, "DELETE FROM people")
    for half_days in range(1, 15):
        assert files.people(min(backups.files())) == 1
        await upkeep.look(NOW + half_days * DAY / 2)
    assert [files.people(each) for each in backups.files()] == [0] * 7
    assert [path.stat().st_mode & 0o077 for path in (backups.folder, backups.newest())] == [0, 0]


async def test_only_the_bots_own_files_expire(file, backups):
    killed, mine = Path(f"{backups.new_path(NOW + 8 * DAY)}.partial"), backups.folder / "mine.db"
    for path in killed, mine, backups.new_path(NOW, "-replaced"):
        path.touch()
        os.utime(path, (NOW, NOW))
    await Upkeep(file, Health()).look(NOW + 9 * DAY)
    assert set(backups.folder.iterdir()) == {mine, backups.newest()}


async def test_a_failed_backup_is_reported_keeps_the_last_and_is_tried_again(
    file, backups, caplog, monkeypatch
):
    health = Health()
    upkeep, last = Upkeep(file, health), await backups.make(NOW)
    with monkeypatch.context() as patch:
        patch.setattr(os, "fsync", Mock(side_effect=OSError(28, "No space left on device")))
        await upkeep.look(NOW + 30 * DAY)
    assert health.at_heartbeat().startswith("The daily backup failed.")
    assert (list(backups.finished()), "backup failed" in caplog.text) == ([last], True)
    await upkeep.look(NOW + 30 * DAY)
    assert (health.at_heartbeat(), last.exists(), len(backups.files())) == (None, False, 1)


async def test_a_backup_from_a_clock_that_was_ahead_holds_up_no_other(file, backups):
    await backups.make(NOW + 365 * DAY)
    assert backups.is_due(NOW)


async def test_a_backup_that_is_stopped_leaves_nothing(file, backups):
    files.add_people(file, 1, 200_000)
    making = asyncio.create_task(backups.make(NOW))
    while not any(map(size, backups.files())):  # noqa: ASYNC110
        await asyncio.sleep(0)
    making.cancel()
    await asyncio.wait([making])
    assert backups.files() == {}


async def test_no_migration_runs_without_its_backup(file, sqlite_url, monkeypatch):
    files.released(file)
    backups = Backups(file)
    backups.folder.write_text("in the way")
    with pytest.raises(StoreError, match="wasn't upgraded, because its backup failed"):
        await migrate(sqlite_url)
    assert await stored_version(sqlite_url) == 2
    backups.folder.unlink()

    with monkeypatch.context() as patch:
        patch.setattr(op, "add_column", lambda *args, **kwargs: op.execute("NOT SQL"))
        with pytest.raises(StoreError):
            await migrate(sqlite_url)
    await migrate(sqlite_url)
    [only] = backups.files()
    assert (await stored_version(f"sqlite:///{only}"), files.people(only)) == (2, files.people(file))


async def test_the_log_names_a_new_database_once(file, sqlite_url, caplog):
    caplog.set_level(logging.WARNING)
    for _ in range(2):
        await migrate(sqlite_url)
    assert caplog.messages == [f"Made a new, empty database: SQLite at {file}"]


def copied_over_a_killed_bot(file, backup):
    files.add_people_and_get_killed(file, 1, 500)
    shutil.copy(backup, file)


@pytest.mark.parametrize(
    "accident",
    [
        copied_over_a_killed_bot,
        lambda file, _: files.damage(file),
        lambda file, _: os.truncate(file, file.stat().st_size // 2),
        lambda file, _: file.write_bytes(b"\0" * 8192),
        lambda file, _: file.write_bytes(b""),
        lambda file, _: file.unlink(),
    ],
)
async def test_a_damaged_or_missing_file_is_refused_untouched(file, sqlite_url, backups, accident):
    await backups.make(NOW)
    newest = await backups.make(NOW + DAY)
    accident(file, newest)
    before = file.exists() and file.read_bytes()
    for attempt in Store.open, check:
        with pytest.raises(StoreError, match=f'(damaged|missing).*restore "{newest}"'):
            await attempt(sqlite_url)
    assert (file.exists() and file.read_bytes()) == before


async def test_damage_in_a_large_file_stops_the_bot_and_later_starts(file, sqlite_url, backups, monkeypatch):
    monkeypatch.setattr("bot.db.damage.VERIFIED_AT_START", 0)
    good = await backups.make(NOW)
    files.damage(file)
    await (await Store.open(sqlite_url)).close()
    with pytest.raises(Damaged):
        await check(sqlite_url)
    for now in NOW + 1, NOW + 30 * DAY:
        with pytest.raises(Damaged, match=good.name):
            await Upkeep(file, Health()).look(now)
    with pytest.raises(Damaged, match=good.name):
        await Store.open(sqlite_url)
    assert list(backups.files()) == [good]
