import pytest

from tests.databases import database_url, postgres_url

__all__ = ["database_url", "postgres_url"]


@pytest.fixture
def file(tmp_path):
    return tmp_path / "games.db"


@pytest.fixture
def sqlite_url(file):
    return f"sqlite:///{file}"
