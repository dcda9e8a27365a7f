import logging

import pytest

from tests.chat.club import Club


@pytest.fixture
async def club(tmp_path, monkeypatch, caplog):
    club = Club(f"sqlite:///{tmp_path / 'club.db'}", monkeypatch)
    await club.open()
    club.errors_expected = False
    yield club
    await club.close()
    errors = [record for record in caplog.get_records("call") if record.levelno >= logging.ERROR]
    assert bool(errors) == club.errors_expected, [record.getMessage() for record in errors]
    club.env.raise_errors()
