"""Finished games whose threads the bot has yet to archive, so that a restart leaves none open."""

from collections.abc import Collection

from sqlalchemy import select, update

from bot.db.database import Database
from bot.db.owner import Owner
from bot.db.schema import THREAD_OPEN, games
from bot.table.records import GameRecord
from bot.table.storage import rows

MOST_OPEN = 500
"""Threads that one start sees to. Any more wait for the next start."""


class Threads:
    def __init__(self, database: Database, owner: Owner) -> None:
        self._database = database
        self._owner = owner

    async def left_open(self) -> list[GameRecord]:
        """Those of our shards, in the order in which they ended."""
        ours = (games.c.shard % self._owner.shard_count).in_(self._owner.shard_ids)
        query = select(games).where(THREAD_OPEN, ours).order_by(games.c.ended_at).limit(MOST_OPEN)
        return [rows.decode(row) for row in await self._database.read(lambda c: c.execute(query).all())]

    async def mark_closed(self, game_ids: Collection[str]) -> None:
        closing = update(games).where(games.c.id.in_(game_ids)).values(thread_open=False)
        await self._database.transact(lambda c: c.execute(closing))
