"""Stored contests of one kind. Each is a row that changes under a lock."""

import logging
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import cached_property
from typing import Any, Generic, TypeVar

from pydantic import TypeAdapter, ValidationError
from sqlalchemy import ColumnElement, Connection, Table, delete, insert, select, update

from bot.db.database import Database
from bot.db.owner import Owner
from bot.features.contests.contest import BOARD_LINK, Contest, Key
from bot.features.contests.titles import award_titles
from bot.table.records import GameRecord
from bot.table.storage.callbacks import StorageCallbacks

log = logging.getLogger(__name__)

C = TypeVar("C", bound=Contest)


class ContestRows(Generic[C]):
    """Its methods run inside the caller's transaction."""

    def __init__(self, table: Table, kind: type[C]) -> None:
        self.table = table
        self.kind = kind
        self.callbacks = StorageCallbacks(admit=self._admit, finished=self._finished, erase=self._erase)

    @cached_property
    def _json(self) -> TypeAdapter[C]:
        return TypeAdapter(self.kind)

    def read(self, connection: Connection, *conditions: ColumnElement[bool], lock: bool = False) -> list[C]:
        """A damaged one is logged and left out, so that its games can still be saved."""
        query = select(self.table.c.id, self.table.c.state).where(*conditions).order_by(self.table.c.id)
        found = []
        for row in connection.execute(query.with_for_update() if lock else query).all():
            try:
                found.append(self._json.validate_json(row.state))
            except ValidationError:
                log.error("The stored %s %r is damaged. It is skipped.", self.kind.KIND, row.id)
        return found

    def naming(self, connection: Connection, discord_id: int) -> list[C]:
        """Every one that mentions this person or server, and perhaps some others."""
        return self.read(connection, self.table.c.state.contains(str(discord_id)))

    def in_server(self, connection: Connection, guild_id: int) -> list[C]:
        return [each for each in self.naming(connection, guild_id) if each.guild_id == guild_id]

    def add(self, connection: Connection, contest: C) -> None:
        connection.execute(insert(self.table).values(id=contest.id, **self._columns(contest)))

    def change(self, connection: Connection, contest_id: str, change: Callable[[C], C]) -> C | None:
        """Applies the change to the contest as stored, and gives the result; None if it is gone."""
        if not (found := self.read(connection, self.table.c.id == contest_id, lock=True)):
            return None
        before, after = found[0], change(found[0])
        if after == before:
            return before
        after = replace(after, version=before.version + 1)
        connection.execute(update(self.table).filter_by(id=contest_id).values(self._columns(after)))
        if not before.ended:
            award_titles(connection, after)
        return after

    def _columns(self, contest: C) -> dict[str, Any]:
        return {
            "channel_id": None if contest.ended else contest.channel_id,
            "version": contest.version,
            "state": self._json.dump_json(contest).decode(),
        }

    def _admit(self, connection: Connection, game: GameRecord) -> bool:
        """Notes that a match's game has begun. Refuses it if the match is decided, or has another game."""
        if not (origin := self.kind.read_origin(game.origin)):
            return True
        (contest_id, key), begun = origin, replace(game, outcome=None)
        after = self.change(connection, contest_id, lambda each: each.following(key, begun))
        return after is not None and after.counts(key, game)

    def _finished(self, connection: Connection, games: Sequence[GameRecord]) -> list[GameRecord]:
        return [
            self._count(connection, game, *origin) if (origin := self.kind.read_origin(game.origin)) else game
            for game in games
        ]

    def _count(self, connection: Connection, game: GameRecord, contest_id: str, key: Key) -> GameRecord:
        """A game whose match no longer needs it, as after a cancellation, is stored as an ordinary one."""
        found = self.read(connection, self.table.c.id == contest_id, lock=True)
        if not (found and found[0].counts(key, game)):
            return replace(game, origin=None)
        after = self.change(connection, contest_id, lambda each: each.following(key, game))
        assert after
        details = {**game.details, **after.details(game), BOARD_LINK: after.link_to(after.message_id)}
        return replace(game, details=details)

    def _erase(self, connection: Connection, user_id: int, _now: float) -> None:
        for contest in self.naming(connection, user_id):
            self.change(connection, contest.id, lambda each: each.forgetting(user_id))


class StoredContests(Generic[C]):
    """Its methods each run a transaction of their own, and raise `StoreError`."""

    def __init__(self, rows: ContestRows[C], database: Database, owner: Owner) -> None:
        self.rows = rows
        self.database = database
        self._owner = owner

    async def change(self, contest_id: str, change: Callable[[C], C]) -> C | None:
        """Raises `AlreadyRunning` once another process has taken over."""

        def fenced(connection: Connection) -> C | None:
            self._owner.require_current(connection)
            return self.rows.change(connection, contest_id, change)

        return await self.database.transact(fenced)

    async def remove(self, contest_id: str, now: float) -> C | None:
        """Deletes a contest whose end has been announced. Stores and returns the one that follows it."""

        def remove(connection: Connection) -> C | None:
            # From the row, not from memory, which may still name someone who has just been erased.
            this = self.rows.table.c.id == contest_id
            found = self.rows.read(connection, this, lock=True)
            connection.execute(delete(self.rows.table).where(this))
            if successor := found[0].successor(now) if found else None:
                self.rows.add(connection, successor)
            return successor

        return await self.database.transact(remove)

    async def load(self, contest_id: str) -> C | None:
        found = await self.database.read(lambda c: self.rows.read(c, self.rows.table.c.id == contest_id))
        return next(iter(found), None)

    async def ours(self) -> list[C]:
        """Those in the servers of this process's shards."""
        found = await self.database.read(self.rows.read)
        return [each for each in found if self._owner.serves(each.guild_id)]

    async def versions(self, contest_ids: Collection[str]) -> dict[str, int]:
        columns = self.rows.table.c
        query = select(columns.id, columns.version).where(columns.id.in_(contest_ids))
        return await self.database.read(lambda c: {row.id: row.version for row in c.execute(query)})

    async def entered_by(self, user_id: int) -> list[C]:
        """Those that the person is still in, in any server."""
        found = await self.database.read(lambda c: self.rows.naming(c, user_id))
        return [each for each in found if each.is_in(user_id)]
