import itertools
import os
import shutil
from pathlib import Path

import pytest

from bot.db import restore as restoring
from bot.db.backup import Backups
from bot.db.check import check
from bot.db.errors import StoreError
from tests.db import files

NOW = 1_800_000_000


@pytest.fixture
async def backup(file, migrated_database):
    """It has one person. The database has had a second since, and its bot was killed."""
    file.write_bytes(migrated_database)
    files.add_people(file, 1)
    backup = await Backups(file).make(NOW)
    files.add_people_and_get_killed(file, 2)
    return backup


async def test_the_old_database_is_kept_whole_and_can_be_restored_in_turn(file, backup):
    aside = await restoring.restore(backup, file, NOW)
    assert sorted(path.name for path in file.parent.iterdir()) == ["games.db", "games.db.backups"]
    assert (files.people(file), Backups(file).newest()) == (1, backup)
    await restoring.check_backup(aside)
    await restoring.restore(aside, file, NOW)
    assert files.people(file) == 2


async def test_a_plain_copy_in_a_read_only_folder_is_restored(file, backup, tmp_path_factory, monkeypatch):
    folder = tmp_path_factory.mktemp("read-only")
    copy = Path(shutil.copy(backup, folder))
    files.query(copy, "PRAGMA journal_mode = WAL")  # as a stopped bot leaves its file
    monkeypatch.setattr(os, "access", lambda path, _: path != folder)  # root ignores a folder's mode
    await restoring.check_backup(copy)
    await restoring.restore(copy, file, NOW)
    assert (files.people(file), list(folder.iterdir())) == (1, [copy])


@pytest.mark.parametrize("failing_step", range(10))
async def test_nothing_is_lost_whichever_step_fails(file, sqlite_url, backup, monkeypatch, failing_step):
    steps = itertools.count()

    def fallible(real):
        def call(*args, **kwargs):
            if next(steps) == failing_step:
                raise OSError(5, "Input/output error")
            return real(*args, **kwargs)

        return call

    with monkeypatch.context() as patch:
        for owner, name in (shutil, "copy"), (shutil, "move"), (Path, "replace"), (os, "fsync"):
            patch.setattr(owner, name, fallible(getattr(owner, name)))
        with pytest.raises(StoreError, match="Input/output error"):
            await restoring.restore(backup, file, NOW)

    if not file.exists():
        with pytest.raises(StoreError, match="missing"):
            await check(sqlite_url)
    await restoring.restore(backup, file, NOW)
    assert files.people(file) == 1
    assert 2 in map(files.people, Backups(file).folder.glob("*-replaced.db"))


@pytest.mark.skipif(os.name == "nt" or os.geteuid() != 0, reason="needs root")
async def test_what_root_makes_belongs_to_the_databases_owner(file, migrated_database):
    file.write_bytes(migrated_database)
    os.chown(file, 4321, 4321)
    backups = Backups(file)
    backup = await backups.make(NOW)
    await restoring.restore(backup, file, NOW)
    assert {path.stat().st_uid for path in (file, backup, backups.folder)} == {4321}
