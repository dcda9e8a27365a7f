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
def fresh_postgres(template: str = "template1") -> Iterator[str]:
    """The URL of a new database on the test server, which is dropped afterwards."""
    name = f"test_{secrets.token_hex(8)}"
    # A thread of its own, since the caller's may have an event loop.
    with ThreadPoolExecutor(1) as thread:
        thread.submit(asyncio.run, on_server(f"CREATE DATABASE {name} TEMPLATE {template}")).result()
        try:
            yield make_url(SERVER).set(database=name).render_as_string(hide_password=False)
        finally:
            thread.submit(asyncio.run, on_server(f"DROP DATABASE {name} WITH (FORCE)")).result()


@pytest.fixture
def postgres_url(request):
    if not SERVER:
        pytest.skip("needs PostgreSQL: set TEST_POSTGRES_URL to a superuser's URL")
    template = request.getfixturevalue("migrated_postgres") if _opens_a_store(request) else "template1"
    with fresh_postgres(template) as url:
        yield url


@pytest.fixture(params=["sqlite", "postgres"])
def database_url(request, tmp_path):
    if request.param == "postgres":
        return request.getfixturevalue("postgres_url")
    if _opens_a_store(request):
        (tmp_path / "games.db").write_bytes(request.getfixturevalue("migrated_database"))
    return f"sqlite:///{tmp_path / 'games.db'}"


def _opens_a_store(request):
    """The `store` fixture would migrate the database first thing, and a migrated copy is quicker."""
    return "store" in request.fixturenames
