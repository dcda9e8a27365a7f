"""Runs the store's SQL: transactions, one writer at a time, reconnection and safe errors.

A job is a plain function of a `Connection`. It may run twice, as it is tried again if the connection drops.
With SQLite it runs whole in a thread, and runs to its end even if its caller is cancelled.
"""

import asyncio
from collections.abc import Callable, Sequence
from concurrent.futures import Executor, ThreadPoolExecutor
from enum import IntEnum
from functools import partial
from typing import Self, TypeVar

from sqlalchemy import ColumnElement, Connection, Table, literal_column, true
from sqlalchemy.dialects import postgresql, sqlite
from sqlalchemy.exc import DBAPIError
from sqlalchemy.util import greenlet_spawn

from bot.db import engines
from bot.db.errors import DRIVER_ERRORS, StoreError, explain
from bot.db.url import parse, sqlite_file
from engine.text import msg

T = TypeVar("T")
Job = Callable[[Connection], T]

_SYNCHRONOUS_COMMIT = (
    "SELECT set_config('synchronous_commit', 'on', true) WHERE current_setting('synchronous_commit') = 'off'"
)


class Advisory(IntEnum):
    """The first key of each PostgreSQL advisory lock. An old and a new release must agree on them."""

    WRITING = 0x53504900
    CLAIMING = 0x53504901
    SHARD = 0x53504902
    SHARD_COUNT = 0x53504903


class Database:
    """Every method raises `StoreError` for any trouble with the database.

    `statement_timeout` is the seconds that a PostgreSQL statement may take. Without `threads`, SQLite's jobs
    block the event loop, but may use another database's `engine`.
    """

    def __init__(
        self, url: str, *, statement_timeout: float = 10, read_only: bool = False, threads: bool = True
    ) -> None:
        try:
            parsed = parse(url)
        except ValueError as error:
            raise StoreError(str(error)) from None
        try:
            self.file = sqlite_file(parsed)
            self.engine = engines.create(parsed, statement_timeout=statement_timeout, read_only=read_only)
        except OSError as error:
            raise explain(error) from None
        server = f"{parsed.host or ''}{f':{parsed.port}' if parsed.port else ''}/{parsed.database or ''}"
        self.name = f"SQLite at {self.file}" if self.file else f"PostgreSQL at {server}"
        """Which database this is, for the operator. It has no password."""
        self.begin_snapshot = "BEGIN" if self.file else "BEGIN ISOLATION LEVEL REPEATABLE READ"
        # Callers queue here, in order and without timers, and never in the pool or SQLite's busy handler.
        self._writer = asyncio.Lock()
        self._readers = asyncio.Semaphore(engines.CONNECTIONS - 1)
        self._threads = threads and self.file is not None
        self._writing_thread = ThreadPoolExecutor(1, "database-writer")
        self._reading_threads = ThreadPoolExecutor(engines.CONNECTIONS - 1, "database-reader")
        self._closed = False

    async def __aenter__(self) -> Self:
        return self

    async def __aexit__(self, *_: object) -> None:
        await self.close()

    async def read(self, job: Job[T]) -> T:
        """Runs a job of one query."""
        async with self._readers:
            return await self._run(self._reading_threads, job)

    async def snapshot(self, job: Job[T]) -> T:
        """Runs a job whose queries all see the same moment."""
        async with self._readers:
            return await self._run(self._reading_threads, job, [self.begin_snapshot], ["COMMIT"])

    async def write(self, job: Job[T]) -> T:
        """Runs a job outside any transaction: each statement commits by itself."""
        async with self._writer:
            return await self._run(self._writing_thread, job)

    async def transact(self, job: Job[T], *, alone: bool = False, durable: bool = False) -> T:
        """Runs a job wholly or not at all; if `alone`, while no other process is in a transaction.

        If `durable`, it returns once the commit is on the disk, where it survives a power cut.
        """
        lock = f"SELECT pg_advisory_xact_lock{'' if alone else '_shared'}({Advisory.WRITING}, 0)"
        before = ["BEGIN IMMEDIATE"] if self.file else ["BEGIN ISOLATION LEVEL READ COMMITTED", lock]
        after = ["COMMIT"]
        if durable and self.file:
            before.insert(0, "PRAGMA synchronous = FULL")
            after.append("PRAGMA synchronous = NORMAL")
        elif durable:
            before.append(_SYNCHRONOUS_COMMIT)
        async with self._writer:
            return await self._run(self._writing_thread, job, before, after)

    async def close(self) -> None:
        """Lets the jobs already asked for finish, and refuses later ones."""
        async with self._writer:
            for _ in range(engines.CONNECTIONS - 1):
                await self._readers.acquire()
            self._closed = True
            for _ in range(engines.CONNECTIONS - 1):
                self._readers.release()
            for threads in self._writing_thread, self._reading_threads:
                await asyncio.to_thread(threads.shutdown)
            await greenlet_spawn(self.engine.dispose)

    async def _run(
        self, threads: Executor, job: Job[T], before: Sequence[str] = (), after: Sequence[str] = ()
    ) -> T:
        if self._closed:
            raise StoreError(msg("The database has been closed."))
        work = partial(self._run_with_retry, job, before, after)
        if self._threads:
            return await asyncio.get_running_loop().run_in_executor(threads, work)
        return await greenlet_spawn(work)

    def _run_with_retry(self, job: Job[T], before: Sequence[str], after: Sequence[str]) -> T:
        try:
            try:
                return _run_job(self.engine.connect(), job, before, after)
            except DBAPIError as error:
                if not error.connection_invalidated:
                    raise
            return _run_job(self.engine.connect(), job, before, after)
        except DRIVER_ERRORS as error:
            raise explain(error) from None


def _run_job(connection: Connection, job: Job[T], before: Sequence[str], after: Sequence[str]) -> T:
    with connection:
        try:
            for statement in before:
                connection.exec_driver_sql(statement)
            result = job(connection)
            for statement in after:
                connection.exec_driver_sql(statement)
        except BaseException:
            # Dropping the connection is the one rollback that works whatever state a failure left it in.
            connection.invalidate()
            raise
        return result


def taking_turns(dialect: str) -> ColumnElement[bool]:
    """A condition, always true, with which a lone statement waits for transactions that run `alone`."""
    if dialect == "sqlite":
        return true()
    return literal_column(f"(SELECT pg_advisory_xact_lock_shared({Advisory.WRITING}, 0))").is_not(None)


def upsert(connection: Connection, table: Table) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that can take an ON CONFLICT clause."""
    return upsert_in(connection.dialect.name, table)


def upsert_in(dialect: str, table: Table) -> sqlite.Insert | postgresql.Insert:
    """Like `upsert`, for a statement that is built once, without a connection."""
    return sqlite.insert(table) if dialect == "sqlite" else postgresql.insert(table)
