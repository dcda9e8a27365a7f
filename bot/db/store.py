"""Opening and closing the store."""

from collections.abc import Sequence
from typing import Self

from sqlalchemy import select

from bot.db import locks
from bot.db.database import Database, upsert
from bot.db.migrations import migrate
from bot.db.owner import Owner
from bot.db.schema import commands
from bot.features.announcements.queries import Announcements
from bot.features.club.queries import Clubs
from bot.features.daily.queries import Deals
from bot.features.ratings.queries import Ratings
from bot.features.seasons.champions import Champions
from bot.features.seasons.queries import Seasons
from bot.features.threads.queries import Threads
from bot.features.tournaments.queries import Tournaments
from bot.table.storage.games import Games
from bot.table.storage.people import People


class Store:
    """All that the bot keeps. Trouble with the database is always raised as a `StoreError`."""

    def __init__(self, database: Database, owner: Owner, lock: locks.Lock) -> None:
        self._database = database
        self._lock = lock
        self.games = Games(database, owner, lock)
        self.ratings = Ratings(database)
        self.seasons = Seasons(database)
        self.champions = Champions(database)
        self.announcements = Announcements(database)
        self.deals = Deals(database)
        self.people = People(database)
        self.tournaments = Tournaments(database, owner)
        self.names = self.people.names
        self.clubs = Clubs(database, owner)
        self.threads = Threads(database, owner)

    @classmethod
    async def open(
        cls, url: str, shard_ids: Sequence[int] = (0,), shard_count: int = 1, *, wait: float = 0
    ) -> Self:
        """Claims the shards for this process alone, and creates or migrates the tables.

        Raises `AlreadyRunning` if another process still has the shards after `wait` seconds, and
        `NewerDatabase` before anything is written.
        """
        owner = Owner(tuple(sorted(set(shard_ids))), shard_count)
        if not shard_ids or not all(0 <= shard < shard_count for shard in shard_ids):
            raise ValueError(f"The shard ids must be one or more numbers from 0 to {shard_count - 1}.")
        database = Database(url)
        lock = locks.for_shards(url, owner.shard_ids, shard_count)
        store = cls(database, owner, lock)
        try:
            await locks.acquire(lock, wait)
            await migrate(url)
            await database.transact(owner.register, alone=True)
            await store.clubs.load()
        except BaseException:
            await store.close()
            raise
        return store

    async def close(self) -> None:
        """Finishes the work in progress and gives up the claim. Closing twice is harmless."""
        try:
            await self._database.close()
        finally:
            await self._lock.release()

    async def commands_digest(self, application_id: int) -> str | None:
        """The digest of the slash commands as they were last synced."""
        query = select(commands.c.digest).filter_by(application_id=application_id)
        return await self._database.read(lambda c: c.scalars(query).first())

    async def set_commands_digest(self, application_id: int, digest: str) -> None:
        await self._database.write(
            lambda c: c.execute(
                upsert(c, commands)
                .values(application_id=application_id, digest=digest)
                .on_conflict_do_update(index_elements=commands.primary_key, set_={"digest": digest})
            )
        )
