import pytest

from bot.db import copying, schema
from bot.db.database import Database
from bot.db.errors import StoreError
from bot.db.migrations import stored_version
from bot.db.store import Store
from tests.db import files


def quiet(_line):
    pass


async def contents(url):
    def read(connection):
        return {
            name: set(connection.execute(table.select())) for name, table in schema.metadata.tables.items()
        }

    async with Database(url) as database:
        return await database.snapshot(read)


async def test_a_released_club_goes_to_postgresql_and_back_unchanged(
    file, sqlite_url, postgres_url, monkeypatch
):
    monkeypatch.setattr(copying, "BATCH", 3)
    files.released(file)
    await (await Store.open(postgres_url)).close()  # as a host does that deploys before the copy is made
    await copying.copy(sqlite_url, postgres_url, quiet)
    back = f"sqlite:///{file.with_name('back.db')}"
    await copying.copy(postgres_url, back, quiet)
    original = await contents(sqlite_url)
    assert all(original[name] for name in ("games", "results", "tournaments", "bars", "hash_keys", "tries"))
    assert await contents(postgres_url) == original == await contents(back)
    assert file.with_name("back.db").stat().st_mode & 0o077 == 0


@pytest.fixture
def source(tmp_path, migrated_database):
    (source := tmp_path / "source.db").write_bytes(migrated_database)
    files.add_people(source, 1, 5)
    return f"sqlite:///{source}"


async def test_a_copy_that_fails_leaves_nothing_and_a_second_is_refused(source, database_url):
    def fail_near_the_end(line):
        if line.startswith("tries"):
            raise StoreError("The disk is full.")

    with pytest.raises(StoreError, match="full"):
        await copying.copy(source, database_url, fail_near_the_end)
    assert await stored_version(database_url) == 0
    await copying.copy(source, database_url, quiet)
    with pytest.raises(StoreError, match="isn't empty: its table people"):
        await copying.copy(source, database_url, quiet)
    assert await contents(database_url) == await contents(source)


async def test_rows_that_go_missing_are_noticed(source, sqlite_url, monkeypatch):
    monkeypatch.setattr(copying, "_batches", lambda *_: [])
    with pytest.raises(StoreError, match="Only 0 of the 5 rows of people"):
        await copying.copy(source, sqlite_url, quiet)


async def test_no_bot_may_run_at_either_end(source, database_url):
    store = await Store.open(database_url, (2,), 4)
    try:
        for ends in (source, database_url), (database_url, source):
            with pytest.raises(StoreError, match="Stop it first"):
                await copying.copy(*ends, quiet)
    finally:
        await store.close()


async def test_a_refused_copy_changes_neither_file(file, sqlite_url):
    target = file.with_name("backup.db")
    for each in file, target:
        files.released(each)
    with pytest.raises(StoreError, match="isn't empty"):
        await copying.copy(sqlite_url, f"sqlite:///{target}", quiet)
    assert file.read_bytes() == target.read_bytes() == files.FORMAT_2.read_bytes()
