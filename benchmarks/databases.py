"""Throwaway databases: SQLite, and PostgreSQL too if TEST_POSTGRES_URL is set."""

import asyncio
import tempfile
from collections.abc import Callable, Coroutine
from typing import Any, TypeVar

from bot.db.database import Database
from tests.databases import SERVER, fresh_postgres

T = TypeVar("T")

KINDS = ["SQLite", "PostgreSQL"] if SERVER else ["SQLite"]


def on_new_database(measure: Callable[[str, int], Coroutine[Any, Any, T]], kind: str, size: int) -> T:
    """Run `measure` with the URL of an empty database, and the size."""
    if kind == "SQLite":
        with tempfile.TemporaryDirectory() as folder:
            return asyncio.run(measure(f"sqlite:///{folder}/benchmark.db", size))
    with fresh_postgres() as url:
        return asyncio.run(measure(url, size))


async def settle(database: Database) -> None:
    """Do the upkeep that a database would have done by itself, had it grown game by game."""
    statement = "PRAGMA wal_checkpoint(TRUNCATE)" if database.file else "VACUUM ANALYZE"
    await database.write(lambda c: c.exec_driver_sql(statement).close())
