"""Fixtures that give a test an empty database. Import both into a `conftest.py` or a test module."""

import asyncio
import os
import secrets
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import asyncpg
import pytest
from sqlalchemy import make_url

SERVER = os.environ.get("TEST_POSTGRES_URL", "")


async def on_server(statement: str) -> None:
    connection = await asyncpg.connect(SERVER)
    try:
        await connection.execute(statement)
    finally:
        await connection.close()


@contextmanager
def fresh_postgres() -> Iterator[str]:
    """The URL of a new database on the test server, which is dropped afterwards."""
    name = f"test_{secrets.token_hex(8)}"
    # A thread of its own, since the caller's may have an event loop.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, on_server(f"CREATE DATABASE {name}")).result()
        try:
            yield make_url(SERVER).set(database=name).render_as_string(hide_password=False)
        finally:
            thread.submit(asyncio.run, on_server(f"DROP DATABASE {name} WITH (FORCE)")).result()


@pytest.fixture
def postgres_url():
    if not SERVER:
        pytest.skip("needs PostgreSQL: set TEST_POSTGRES_URL to a superuser's URL")
    with fresh_postgres() as url:
        yield url


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request, tmp_path):
    if request.param == "postgres":
        return request.getfixturevalue("postgres_url")
    return f"sqlite:///{tmp_path / 'games.db'}"
