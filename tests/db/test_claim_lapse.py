"""A claim on PostgreSQL lasts while its process does, even where TCP can't tell that it has vanished."""

import asyncio

import pytest

from bot.db import locks
from bot.db.errors import AlreadyRunning
from tests.db.test_pooler import pgbouncer, pytestmark

__all__ = ["pytestmark"]


async def test_behind_a_session_pooler_only_a_silent_claim_lapses(postgres_url, tmp_path, monkeypatch):
    monkeypatch.setattr(locks, "LAPSES_AFTER", 0.6)
    async with pgbouncer(postgres_url, tmp_path, "pool_mode = session") as url:
        old, new = (locks.for_shards(url, (0,), 1) for _ in range(2))
        try:
            await old.hold()
            await asyncio.sleep(0.8)
            with pytest.raises(AlreadyRunning):
                await new.hold()
            old._renewing.cancel()  # Its socket stays open, as a vanished machine's does.
            await locks.acquire(new, wait=5)
            with pytest.raises(AlreadyRunning):
                await old.hold()
        finally:
            await old.release()
            await new.release()
