import pytest

from tests.databases import database_url, postgres_url
from tests.stored import Stored

__all__ = ["database_url", "postgres_url"]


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
