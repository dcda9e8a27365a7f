"""What spares the tests work that none of them is about."""

import asyncio
import gc
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import make_url

from bot.db.migrations import migrate
from tests.databases import fresh_postgres


def pytest_collection_finish():
    """Keep the garbage collector from scanning the imported modules again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def migrated_database(tmp_path_factory):
    """The bytes of an empty SQLite database of the current format."""
    file = tmp_path_factory.mktemp("migrated") / "empty.db"
    _migrate(f"sqlite:///{file}")
    return file.read_bytes()


@pytest.fixture(scope="session")
def migrated_postgres():
    """The name of an empty PostgreSQL database of the current format."""
    with fresh_postgres() as url:
        _migrate(url)
        yield make_url(url).database


def _migrate(url):
    """In a thread of its own, since the caller's may have an event loop."""
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, migrate(url)).result()
