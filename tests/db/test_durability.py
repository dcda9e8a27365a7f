from dataclasses import replace

import pytest

from bot.db.database import Database
from bot.db.errors import StoreError
from tests.samples import ANN, ended, live, save


async def test_a_durable_commit_is_synced_and_the_next_is_not(database_url):
    async with Database(database_url) as database:
        ask, on, off = "PRAGMA synchronous", 2, 1
        if not database.file:
            ask, on, off = "SHOW synchronous_commit", "on", "off"
            await database.write(lambda c: c.exec_driver_sql("SET synchronous_commit = off"))

        def setting(connection):
            return connection.exec_driver_sql(ask).scalar()

        assert await database.transact(setting, durable=True) == on
        assert await database.transact(setting) == off
        if database.file:
            with pytest.raises(StoreError):
                await database.transact(lambda c: c.exec_driver_sql("NOT SQL"), durable=True)
            assert await database.transact(setting) == off


async def test_results_and_erasures_are_synced_and_moves_are_not(store, monkeypatch):
    transact, synced = store.database.transact, []

    async def noting(job, **options):
        synced.append(options.get("durable", False))
        return await transact(job, **options)

    monkeypatch.setattr(store.database, "transact", noting)
    game = await save(store, live())
    await save(store, replace(game, log="0a"))
    assert not any(synced)
    await save(store, ended(game))
    assert synced.count(True) == 1
    await store.people.forget(ANN.user_id, 300)
    assert synced.count(True) == 2
