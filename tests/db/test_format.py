import asyncio
import os
import shutil
from pathlib import Path

import pytest
from alembic import op
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from bot.db.backup import Backups
from bot.db.check import check
from bot.db.database import Database
from bot.db.errors import NewerDatabase, StoreError
from bot.db.migrations import migrate, stored_version
from bot.db.schema import VERSION, metadata
from tests.samples import ended, live, save, sql


async def test_the_migrations_build_the_schema(database_url):
    indexes = "SELECT indexdef FROM pg_indexes WHERE schemaname = 'public' AND tablename <> 'alembic_version'"
    if database_url.startswith("sqlite"):
        indexes = "SELECT sql FROM sqlite_master WHERE type = 'index' AND sql IS NOT NULL"
    await migrate(database_url)
    assert await stored_version(database_url) == VERSION
    migrated = set(await sql(database_url, indexes))  # Alembic doesn't compare their WHERE clauses.
    database = Database(database_url)
    assert await database.read(lambda c: compare_metadata(MigrationContext.configure(c), metadata)) == []
    await database.transact(metadata.drop_all)
    await database.transact(metadata.create_all)
    await database.close()
    assert set(await sql(database_url, indexes)) == migrated


async def test_a_migration_that_fails_leaves_nothing(database_url, open_store, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(op, "create_index", lambda *args, **kwargs: op.execute("NOT SQL"))
        with pytest.raises(StoreError):
            await open_store(database_url)
    assert await (await open_store(database_url)).games.resume(0) == []


async def test_another_programs_database_is_refused(database_url, open_store):
    await sql(database_url, "CREATE TABLE games (title TEXT)")
    with pytest.raises(StoreError, match="another program"):
        await open_store(database_url)


async def test_a_newer_database_is_refused(store, database_url, open_store):
    await store.close()
    await sql(database_url, "UPDATE alembic_version SET version_num = '9999'")
    owners = await sql(database_url, "SELECT * FROM shards")
    for attempt in (open_store, check):
        with pytest.raises(NewerDatabase, match="newer release"):
            await attempt(database_url)
    assert await sql(database_url, "SELECT * FROM shards") == owners


async def test_a_newer_file_is_untouched_even_with_the_log_of_a_crash(sqlite_url, file, open_store):
    await open_store(sqlite_url)
    await sql(sqlite_url, "UPDATE alembic_version SET version_num = '9999'")
    copies = [Path(shutil.copy(f"{file}{end}", file.with_name(f"copy.db{end}"))) for end in ("", "-wal")]
    before = [copy.read_bytes() for copy in copies]
    with pytest.raises(NewerDatabase):
        await open_store(f"sqlite:///{copies[0]}")
    assert [copy.read_bytes() for copy in copies] == before


async def test_check_works_before_and_beside_a_bot(database_url, file, open_store):
    assert "empty" in await check(database_url)
    assert not file.exists()
    store = await open_store(database_url)
    await store.games.save([live(), ended(live())])
    assert (await check(database_url)).endswith(f"format {VERSION}, players: 2, unfinished games: 1.")


async def test_a_backup_taken_during_play_is_whole(sqlite_url, file, open_store):
    store = await open_store(sqlite_url)
    target = file.with_name("it's a copy #2.db")
    await save(store, ended(live()))
    copying = asyncio.create_task(Backups(file).write_to(target))
    while not copying.done():
        await save(store, ended(live()))
    await copying
    copy = await open_store(f"sqlite:///{target}")
    [(games,)] = await sql(f"sqlite:///{target}", "SELECT count(*) FROM games")
    assert [row.games for row in (await copy.ranking("snap", None, 0, 1, 300)).rows] == [games, games]


@pytest.mark.skipif(os.name == "nt", reason="Windows has no such file modes")
async def test_a_new_file_is_its_owners_alone(sqlite_url, file, open_store):
    await open_store(sqlite_url)
    assert file.stat().st_mode & 0o077 == 0
