"""A person's settings, and erasing them."""

import logging
from collections.abc import Iterable, Sequence
from dataclasses import asdict, replace
from typing import Any

from sqlalchemy import Connection, bindparam, delete, select, update

from bot.chat.clock import Clock
from bot.db.database import Database, upsert
from bot.db.errors import StoreError
from bot.db.schema import UNFINISHED, games, names, people, preferences, results, seated, unfinished_of
from bot.table.records import GameRecord, Preferences, Stage
from bot.table.storage import rows
from bot.table.storage.callbacks import StorageCallbacks
from bot.table.storage.names import Names
from bot.table.storage.saving import settle
from engine.cards import with_item
from engine.game import Ending, Outcome

log = logging.getLogger(__name__)

IDS_PER_QUERY = 5000
"""Both databases refuse a statement with over about 32,000 parameters."""

REWRITE_UP_TO = 16 * 2**20
"""The largest SQLite file, in bytes, that `scrub` rewrites. Every game's next move waits meanwhile."""

_OF = select(preferences).where(preferences.c.user_id.in_(bindparam("ids", expanding=True)))


class People:
    def __init__(self, database: Database, clock: Clock, callbacks: Sequence[StorageCallbacks]) -> None:
        self._database = database
        self._callbacks = callbacks
        self.names = Names(database, clock)

    async def preferences(self, user_id: int) -> Preferences:
        """The defaults, for someone who has set none."""
        return (await self.many_preferences([user_id])).get(user_id, Preferences())

    async def many_preferences(self, user_ids: Iterable[int]) -> dict[int, Preferences]:
        """The preferences of those who have set any."""
        ids = list(user_ids)

        def read(connection: Connection) -> dict[int, Preferences]:
            return {
                user_id: Preferences(*values)
                for start in range(0, len(ids), IDS_PER_QUERY)
                for user_id, *values in connection.execute(_OF, {"ids": ids[start : start + IDS_PER_QUERY]})
            }

        return await self._database.read(read)

    async def set_preferences(self, user_id: int, prefs: Preferences) -> None:
        values = asdict(prefs)
        await self._database.write(
            lambda c: c.execute(
                upsert(c, preferences)
                .values(user_id=user_id, **values)
                .on_conflict_do_update(index_elements=preferences.primary_key, set_=values)
            )
        )

    async def forget(self, user_id: int, now: float) -> None:
        """Removes the person from everything stored. Their opponents' games and ratings stay whole.

        Challenges by or to them are deleted and their live games abandoned; saving one of these again
        writes nothing. So call `Table.erase` first, after which a group's game no longer names them.
        """

        def erase(connection: Connection) -> None:
            _end_games(connection, user_id, now, self._callbacks)
            for each in self._callbacks:
                each.erase(connection, user_id, now)
            _erase(connection, user_id)

        await self._database.transact(erase, alone=True, durable=True)
        await self.names.drop(user_id)

    async def scrub(self) -> None:
        """Clears forgotten people's bytes out of SQLite's files. A failure is only logged."""
        if self._database.file:
            try:
                await self._database.write(_scrub)
            except StoreError as error:
                log.warning(
                    "A person was forgotten, but old bytes may stay in the database's files. %s", error
                )

    async def expire(self, now: float) -> None:
        """Deletes what features keep only for a while. Call it about hourly."""
        await self._database.transact(lambda c: [each.expire(c, now) for each in self._callbacks])


def _end_games(
    connection: Connection, user_id: int, now: float, callbacks: Sequence[StorageCallbacks]
) -> None:
    theirs = connection.execute(select(games).where(unfinished_of(user_id))).all()
    outcome = Outcome(Ending.ABANDONED, None, counts=False)
    ended = [
        replace(each, stage=Stage.OVER, outcome=outcome, ended_at=now, running=(False,) * len(each.running))
        for each in rows.readable(theirs)
        if each.stage is Stage.LIVE
    ]
    for record in settle(connection, ended, callbacks):
        connection.execute(update(games).filter_by(id=record.id).values(**rows.finished(record), owner=None))
    connection.execute(delete(games).where(unfinished_of(user_id), UNFINISHED))
    connection.execute(delete(seated).where(seated.c.game_id.in_([row.id for row in theirs])))


def _erase(connection: Connection, user_id: int) -> None:
    played = games.c.id.in_(select(results.c.game_id).filter_by(user_id=user_id))
    found = connection.execute(select(games).where(played)).all()
    records = rows.readable(found)
    if damaged := {row.id for row in found} - {record.id for record in records}:
        connection.execute(delete(games).where(games.c.id.in_(damaged)))
    if records:
        connection.execute(
            update(games).where(games.c.id == bindparam("game_id")),
            [_without(record, user_id) for record in records],
        )
    own = results.alias()
    opponents = select(own.c.opponent_id).filter_by(user_id=user_id)
    connection.execute(
        update(results)
        .where(results.c.user_id.in_(opponents), results.c.opponent_id == user_id)
        .values(opponent_id=None)
    )
    for table in (results, names, people, preferences):
        connection.execute(delete(table).filter_by(user_id=user_id))


def _without(record: GameRecord, user_id: int) -> dict[str, Any]:
    """The columns of a finished game that change when this player is erased."""
    seat = record.seat_of(user_id) or 0
    anonymous = replace(
        record,
        players=with_item(record.players, seat, record.players[seat].erased),
        changes=with_item(record.changes, seat, None),
        details={
            name: with_item(tuple(value), seat, None) if isinstance(value, list) else value
            for name, value in record.details.items()
        },
    )
    channel_id = record.place.channel_id if record.place.guild_id else 0  # a DM's id says whose it is
    return rows.seats(anonymous) | {"game_id": record.id, "channel_id": channel_id}


def _scrub(connection: Connection) -> None:
    """Clears the copies of erased rows out of SQLite's files."""
    run = connection.exec_driver_sql
    # secure_delete zeroes a deleted row, but not a copy left in spare space when the row once moved.
    if run("PRAGMA page_count").scalar_one() * run("PRAGMA page_size").scalar_one() <= REWRITE_UP_TO:
        run("VACUUM")
    if run("PRAGMA wal_checkpoint(TRUNCATE)").scalar():
        raise StoreError("Another program is reading the database.")
