"""The locks that keep a second process off our games. The system frees them if the process dies."""

import asyncio
import logging
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import filelock
from sqlalchemy import Connection, text
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

from bot.db.database import Advisory, Database
from bot.db.errors import DRIVER_ERRORS, AlreadyRunning, StoreError, explain
from bot.db.sqlite_files import match_owner

log = logging.getLogger(__name__)

RETRY_EVERY = 0.25

LAPSES_AFTER = 45.0
"""Seconds of silence after which PostgreSQL frees a claim. A pooler hides a vanished machine from TCP."""

# PostgreSQL 13 and older lack the setting, and get no row here.
_LAPSE = text("SELECT set_config(name, :ms, false) FROM pg_settings WHERE name = 'idle_session_timeout'")

_OTHER_COUNT = text(
    "SELECT CAST(objid AS bigint) FROM pg_locks WHERE locktype = 'advisory' AND objsubid = 2"
    " AND database = (SELECT oid FROM pg_database WHERE datname = current_database())"
    " AND CAST(classid AS bigint) = :kind AND CAST(objid AS bigint) <> :count"
)


class FileLock:
    """A lock on a file beside a SQLite database, which only one process may use, whatever its shards."""

    def __init__(self, database: Path) -> None:
        self._database = database
        self._lock = filelock.FileLock(f"{database}.lock", blocking=False, thread_local=False)

    async def hold(self) -> None:
        """Takes the lock unless it is ours already. Raises `AlreadyRunning`."""
        try:
            if not self._lock.is_locked:
                self._lock.acquire()
                match_owner(Path(self._lock.lock_file), self._database)
        except filelock.Timeout:
            raise AlreadyRunning("Another copy of the bot is already running on this database.") from None
        except OSError as error:
            raise explain(error) from None

    async def release(self) -> None:
        self._lock.release()


class AdvisoryLocks:
    """One PostgreSQL lock for each shard, held by a connection that does nothing else."""

    def __init__(self, url: str, shard_ids: Sequence[int], shard_count: int) -> None:
        self._engine = AsyncEngine(Database(url).engine)
        self._shard_ids = shard_ids
        self._shard_count = shard_count
        self._connection: AsyncConnection | None = None
        self._busy = asyncio.Lock()
        self._renewing: asyncio.Task[None] | None = None

    async def hold(self) -> None:
        """Takes all the locks or none, unless they are still ours. Raises `AlreadyRunning`."""
        async with self._busy:
            if await self._still_held():
                return
            try:
                self._connection = await self._engine.connect()
                await self._connection.run_sync(self._take)
            except BaseException as error:
                await self._disconnect()
                if isinstance(error, DRIVER_ERRORS):
                    raise explain(error) from None
                raise
            self._renewing = self._renewing or asyncio.create_task(self._renew())

    async def release(self) -> None:
        async with self._busy:
            if self._renewing:
                self._renewing.cancel()
                self._renewing = None
            await self._disconnect()

    async def _renew(self) -> None:
        """Keeps the claim from lapsing while no heartbeat does, as in a long migration or copy."""
        while True:
            await asyncio.sleep(LAPSES_AFTER / 4)
            async with self._busy:
                await self._still_held()

    async def _still_held(self) -> bool:
        if self._connection:
            with suppress(*DRIVER_ERRORS):
                await self._connection.exec_driver_sql("SELECT 1")
                return True
            log.warning("The connection that holds the claim on our shards dropped; claiming them again.")
            await self._disconnect()
        return False

    def _take(self, connection: Connection) -> None:
        run, count = connection.exec_driver_sql, self._shard_count
        connection.execute(_LAPSE, {"ms": str(round(LAPSES_AFTER * 1000))})
        # One claimant at a time, or two could each take half of the shards and both give up.
        run(f"SELECT pg_advisory_lock({Advisory.CLAIMING}, 0)")
        if other := connection.scalar(_OTHER_COUNT, {"kind": Advisory.SHARD_COUNT.value, "count": count}):
            raise AlreadyRunning(
                f"Another copy of the bot is running on this database with a shard count of {other}, "
                f"not {count}."
            )
        for shard in self._shard_ids:
            if not run(f"SELECT pg_try_advisory_lock({Advisory.SHARD}, {shard:d})").scalar():
                raise AlreadyRunning(
                    f"Another copy of the bot is already running shard {shard} on this database."
                )
        run(f"SELECT pg_advisory_lock_shared({Advisory.SHARD_COUNT}, {count:d})")
        run(f"SELECT pg_advisory_unlock({Advisory.CLAIMING}, 0)")

    async def _disconnect(self) -> None:
        connection, self._connection = self._connection, None
        if connection:
            if not connection.invalidated:
                # Closing frees the locks too, but only once the server has noticed.
                with suppress(*DRIVER_ERRORS):
                    await connection.exec_driver_sql("SELECT pg_advisory_unlock_all()")
            await connection.invalidate()
            await connection.close()


Lock = FileLock | AdvisoryLocks


def for_shards(url: str, shard_ids: Sequence[int], shard_count: int) -> Lock:
    """The lock that suits the database, not yet held."""
    file = Database(url).file
    return FileLock(file) if file else AdvisoryLocks(url, shard_ids, shard_count)


@asynccontextmanager
async def stopped(url: str) -> AsyncIterator[None]:
    """Keeps every bot off the database, whatever its shards. Raises `StoreError` if one is running."""
    lock, name = for_shards(url, (0,), 1), Database(url).name
    try:
        await lock.hold()
    except AlreadyRunning:
        raise AlreadyRunning(f"The bot is running on {name}. Stop it first.") from None
    except StoreError as error:
        raise StoreError(f"{name} can't be used. {error}") from None
    try:
        yield
    finally:
        await lock.release()


async def acquire(lock: Lock, wait: float) -> None:
    """Takes the lock, trying for `wait` seconds before it raises `AlreadyRunning`."""
    for attempt in range(round(wait / RETRY_EVERY)):
        try:
            return await lock.hold()
        except AlreadyRunning as error:
            if attempt == 0:
                log.warning("%s Waiting up to %g s for it to stop.", error, wait)
        await asyncio.sleep(RETRY_EVERY)
    return await lock.hold()
