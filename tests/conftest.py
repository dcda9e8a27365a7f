"""What spares the tests work that none of them is about."""

import asyncio
import gc

import pytest

from bot.store.migrations import migrate


def pytest_collection_finish():
    """Keep the garbage collector from scanning the imported modules again and again."""
    gc.freeze()
    gc.set_threshold(20_000)


@pytest.fixture(scope="session")
def migrated_database(tmp_path_factory):
    """The bytes of an empty SQLite database of the current format."""
    file = tmp_path_factory.mktemp("migrated") / "empty.db"
    loop = asyncio.new_event_loop()
    loop.run_until_complete(migrate(f"sqlite:///{file}"))
    loop.close()
    return file.read_bytes()
