"""Opening and closing the store."""

from collections.abc import Collection, Sequence
from typing import Self

from sqlalchemy import select

from bot.db import locks
from bot.db.database import Database, upsert
from bot.db.errors import AlreadyRunning, StoreError
from bot.db.health import Health
from bot.db.migrations import migrate
from bot.db.owner import Owner
from bot.db.schema import commands
from engine.text import msg


class Store:
    """The database, claimed for this process's shards. Trouble with it is raised as a `StoreError`."""

    def __init__(self, database: Database, owner: Owner, lock: locks.Lock) -> None:
        self.database = database
        self.owner = owner
        self.health = Health()
        self._lock = lock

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
        except BaseException:
            await store.close()
            raise
        return store

    async def close(self) -> None:
        """Finishes the work in progress and gives up the claim. Closing twice is harmless."""
        try:
            await self.database.close()
        finally:
            await self._lock.release()

    async def heartbeat(self, now: float, shards: Collection[int]) -> None:
        """Notes that these shards' clocks have run until `now`, and renews a claim whose connection dropped.

        Resume the games first, and after an outage save the paused clocks first, or the gap counts as play.
        Raises `AlreadyRunning` once another process has taken over; this one should then stop.
        """
        trouble = self.health.at_heartbeat()
        try:
            await self.database.transact(lambda c: self.owner.beat(c, now, list(shards), trouble))
        except AlreadyRunning:
            await self._lock.release()
            raise
        try:
            await self._lock.hold()
        except AlreadyRunning:
            # Nobody else has registered, so the holder may be our own dropped session. The next beat tells.
            raise StoreError(msg("The database server hasn't yet let the bot renew its claim.")) from None

    async def sign_off(self) -> None:
        """Notes that this process has stopped, for `status`. Call it after the last save."""
        await self.database.transact(self.owner.sign_off)

    async def commands_digest(self, application_id: int) -> str | None:
        """The digest of the slash commands as they were last synced."""
        query = select(commands.c.digest).filter_by(application_id=application_id)
        return await self.database.read(lambda c: c.scalars(query).first())

    async def set_commands_digest(self, application_id: int, digest: str) -> None:
        await self.database.write(
            lambda c: c.execute(
                upsert(c, commands)
                .values(application_id=application_id, digest=digest)
                .on_conflict_do_update(index_elements=commands.primary_key, set_={"digest": digest})
            )
        )
