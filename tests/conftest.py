"""The fixtures that all tests share: a simulated server with the bot in it, and databases."""

import asyncio
import gc
import logging
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import make_url

from bot.chat import registration
from bot.db.migrations import migrate
from bot.games import GAMES
from tests.club import Club
from tests.databases import database_url, fresh_postgres, postgres_url
from tests.stored import Stored

__all__ = ["database_url", "postgres_url"]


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


async def _english_definitions(tree):
    """SimCord shows commands in English only, and translating them takes longer than most tests."""
    return registration.offered(tree, [command.to_dict(tree) for command in tree.get_commands()])


@pytest.fixture
def games():
    return GAMES


@pytest.fixture
async def club(tmp_path, monkeypatch, caplog, migrated_database, games):
    (tmp_path / "club.db").write_bytes(migrated_database)
    monkeypatch.setattr(registration, "definitions", _english_definitions)
    club = Club(f"sqlite:///{tmp_path / 'club.db'}", monkeypatch, games)
    await club.open()
    club.errors_expected = False
    yield club
    await club.close()
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert bool(errors) == club.errors_expected, [record.getMessage() for record in errors]
    club.env.raise_errors()


@pytest.fixture
async def open_store():
    """`Stored.open`, with everything it opened closed after the test."""
    stores = []

    async def opener(*args, **kwargs):
        stores.append(await Stored.open(*args, **kwargs))
        return stores[-1]

    yield opener
    for store in stores:
        await store.close()


@pytest.fixture
async def store(database_url, open_store):
    return await open_store(database_url)


@pytest.fixture
def file(tmp_path):
    return tmp_path / "games.db"


@pytest.fixture
def sqlite_url(file):
    return f"sqlite:///{file}"
