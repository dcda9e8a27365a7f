import pytest

from bot.db.database import Database
from bot.db.errors import StoreError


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
