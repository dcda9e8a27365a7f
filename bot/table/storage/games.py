"""Stored games: saving them, taking them over, and finding them again."""

import asyncio
from collections.abc import Collection, Sequence
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, bindparam, select, update

from bot.db.errors import StoreError
from bot.db.schema import ADOPTABLE, UNFINISHED, UNSHOWN, games, results, unfinished_of
from bot.db.store import Store
from bot.table.records import GameRecord, Stage
from bot.table.storage import rows, saving
from bot.table.storage.callbacks import StorageCallbacks
from bot.table.storage.names import Names, store_names
from bot.table.storage.voiding import find_games

MOST_UNSHOWN = 2000
"""Results that one start shows. Any more show at the next start, or at a tap on their table."""


class StoredGames:
    def __init__(self, store: Store, names: Names, callbacks: Sequence[StorageCallbacks]) -> None:
        self._database = store.database
        self._owner = store.owner
        self._saves = store.health.saves
        self._names = names
        self._callbacks = callbacks
        self._known: dict[str, object] = {}
        self._changing = asyncio.Lock()
        """Held while games are written, so that `_known` changes in step with the database."""

    async def resume(self, now: float) -> list[GameRecord]:
        """Claims every unfinished game of our shards, with `clock_at` moved forward by the downtime.

        A damaged game is logged and left out.
        """
        async with self._changing:
            return self._receive(
                await self._database.transact(lambda c: self._owner.resume(c, now), alone=True)
            )

    async def save(self, records: Sequence[GameRecord]) -> dict[str, GameRecord | None]:
        """Writes all of the games or none. Saving the same again is harmless, also after an error.

        A game that is over gets its result and ratings exactly once, and never changes afterwards. Returns
        each game as stored, or None, with nothing written, if another process owns it or `forget` ended it.
        """
        batch = _distinct(records)
        if not batch:
            return {}
        try:
            async with self._changing:
                saved = await self._save_moves(batch) or await self._save_all(batch)
        except StoreError as error:
            self._saves.failed(str(error))
            raise
        self._saves.succeeded()
        return saved

    async def adopt(self, guild_id: int | None, channel_id: int, shard: int, now: float) -> list[GameRecord]:
        """Takes from other processes the user-installed games of a server, or of a channel outside any."""
        here: ColumnElement[bool] = games.c.guild_id == guild_id
        if guild_id is None:
            here &= games.c.channel_id == channel_id
        return await self._adopt(ADOPTABLE & here, shard, now)

    async def adopt_person(self, user_id: int, shard: int, now: float) -> list[GameRecord]:
        """Takes from other processes every unfinished game that names the person."""
        return await self._adopt(unfinished_of(user_id), shard, now)

    async def adopt_game(self, game_id: str, shard: int, now: float) -> list[GameRecord]:
        """Takes that game, if it is unfinished and another process has it."""
        return await self._adopt(UNFINISHED & (games.c.id == game_id), shard, now)

    async def _adopt(self, wanted: ColumnElement[bool], shard: int, now: float) -> list[GameRecord]:
        if self._owner.has_every_shard:
            return []
        theirs = select(games.c.id).where(wanted, games.c.owner != self._owner.token)
        if not await self._database.read(lambda c: c.scalars(theirs).all()):
            return []
        async with self._changing:
            # Asked again, as another click may have adopted them meanwhile. They are then taken by id, so
            # that a second try after a lost answer still returns them.
            which = games.c.id.in_(await self._database.read(lambda c: c.scalars(theirs).all()))
            taken = await self._database.transact(
                lambda c: self._owner.take(c, which, shard, now), alone=True
            )
            return self._receive(taken)

    async def lost(self, game_ids: Collection[str] | None = None) -> set[str]:
        """Which of these unfinished games, or of all of ours, another process has taken, ended or deleted."""
        if self._owner.has_every_shard:
            return set()
        ours = select(games.c.id).where(UNFINISHED, games.c.owner == self._owner.token)
        if game_ids is not None:
            ours = ours.where(games.c.id.in_(game_ids))
        async with self._changing:
            kept = await self._database.read(lambda c: set(c.scalars(ours)))
            return (self._known.keys() if game_ids is None else self._known.keys() & game_ids) - kept

    async def unshown(self, *, voided: bool = False) -> list[GameRecord]:
        """Our shards' finished games whose table may not show the result yet."""
        ours = (games.c.shard % self._owner.shard_count).in_(self._owner.shard_ids)
        query = select(games).where(UNSHOWN, ours).filter_by(voided=voided)
        query = query.order_by(games.c.shard).limit(MOST_UNSHOWN)
        return rows.readable(await self._database.read(lambda c: c.execute(query).all()))

    async def mark_shown(self, game_ids: Collection[str]) -> None:
        statement = update(games).where(games.c.id == bindparam("game_id")).values(unshown=False)
        if parameters := [{"game_id": game_id} for game_id in sorted(game_ids)]:
            await self._database.transact(lambda c: c.execute(statement, parameters))

    async def load(self, game_id: str) -> GameRecord | None:
        return await self._find(games.c.id == rows.storable(game_id))

    async def starting_with(self, id_start: str) -> list[GameRecord]:
        """A few games whose ids begin with these lower-case hexadecimal digits."""
        return await self._database.read(lambda c: find_games(c, id_start))

    async def latest(self, user_id: int, game: str, level: str) -> GameRecord | None:
        """The person's newest ended game against a computer level, whether it counted or not."""
        newest = (
            select(results.c.game_id)
            .filter_by(user_id=user_id, game=game, level=level)
            .order_by(results.c.ended_at.desc(), results.c.id.desc())
            .limit(1)
        )
        return await self._find(games.c.id == newest.scalar_subquery())

    async def _save_moves(self, batch: Sequence[GameRecord]) -> saving.Saved | None:
        """None unless it is a few games of ours in which only moves were made."""
        if (
            len(batch) <= saving.FEW
            and all(self._known.get(record.id) == rows.setup(record) for record in batch)
            and await self._database.write(lambda c: saving.save_moves(c, self._owner, batch))
        ):
            return {record.id: record for record in batch}
        return None

    async def _save_all(self, batch: Sequence[GameRecord]) -> saving.Saved:
        known = {record.id: self._known[record.id] for record in batch if record.id in self._known}
        # A save that fails may have committed all the same, so until it answers we can't say what is stored.
        self._known.update(dict.fromkeys(known))
        seen = self._names.waiting_for({user_id for record in batch for user_id in record.user_ids})

        def write(connection: Connection) -> saving.Saved:
            saved = saving.save_all(connection, self._owner, batch, known, self._callbacks)
            # With the game, so that no list can show a player under their name from another server.
            store_names(connection, seen)
            return saved

        saved = await self._database.transact(write, durable=any(each.stage is Stage.OVER for each in batch))
        for game_id, record in saved.items():
            if record and record.stage in (Stage.OPEN, Stage.LIVE):
                self._known[game_id] = rows.setup(record)
            elif record:
                self._known.pop(game_id, None)
        return saved

    async def _find(self, which: ColumnElement[bool]) -> GameRecord | None:
        row = await self._database.read(lambda c: c.execute(select(games).where(which)).first())
        return rows.decode(row) if row else None

    def _receive(self, taken: Sequence[Row[Any]]) -> list[GameRecord]:
        records = rows.readable(taken)
        self._known.update((record.id, rows.setup(record)) for record in records)
        return sorted(records, key=lambda record: record.started_at)


def _distinct(records: Sequence[GameRecord]) -> list[GameRecord]:
    """One record for each game: its first ending, or else its last state."""
    batch: dict[str, GameRecord] = {}
    for record in records:
        if record.stage is Stage.OVER and (record.outcome is None or record.ended_at is None):
            raise ValueError(f"Game {record.id} is over, but lacks an outcome or the time it ended.")
        if record.id not in batch or batch[record.id].stage is not Stage.OVER:
            batch[record.id] = record
    return list(batch.values())
