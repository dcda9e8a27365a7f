import logging

import pytest

from bot.chat import registration
from bot.games import GAMES
from tests.chat.club import Club


async def _english_definitions(tree):
    """SimCord shows commands in English only, and translating them takes longer than most tests."""
    return registration.definitions(tree)


@pytest.fixture
def games():
    return GAMES


@pytest.fixture
async def club(tmp_path, monkeypatch, caplog, migrated_database, games):
    (tmp_path / "club.db").write_bytes(migrated_database)
    monkeypatch.setattr(registration, "translated_definitions", _english_definitions)
    club = Club(f"sqlite:///{tmp_path / 'club.db'}", monkeypatch, games)
    await club.open()
    club.errors_expected = False
    yield club
    await club.close()
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert bool(errors) == club.errors_expected, [record.getMessage() for record in errors]
    club.env.raise_errors()
