"""What each player is called in each server, and by their own account, as last seen.

A list gets its names from `name_in`, after `Names.flush`.
"""

import asyncio
import logging
from collections.abc import Collection, Mapping, Sequence
from functools import cache

from cachetools import TTLCache
from sqlalchemy import ColumnElement, Connection, Executable, func, select, union

from bot.chat.clock import Clock, steady
from bot.db.database import Database, upsert, upsert_in
from bot.db.errors import StoreError
from bot.db.schema import EVERYONE, names, people, seated
from bot.table.records import GameRecord
from bot.table.storage.rows import storable

log = logging.getLogger(__name__)

MOST_WAITING = 5000
"""Names that may wait for a `flush`. Any more are left until their owner is next seen."""

MOST_CHECKED = 20_000
RECHECK_AFTER = 300
"""Seconds for which a name is trusted to be stored still. Another process may change or erase it."""

Key = tuple[int, int]
"""A person's id, and a server's or `EVERYONE`."""

_PLAYED = people.alias("played")


def name_in(guild_id: int | ColumnElement[int] | None, user_id: ColumnElement[int]) -> ColumnElement[str]:
    """The person's name in that server; failing that or for None, their account's; else their last game's."""
    seen = (
        select(names.c.name).where(names.c.user_id == user_id, names.c.guild_id == where)
        for where in ([EVERYONE] if guild_id is None else [guild_id, EVERYONE])
    )
    played = select(_PLAYED.c.name).where(_PLAYED.c.user_id == user_id)
    return func.coalesce(
        *(each.correlate_except(names, _PLAYED).scalar_subquery() for each in (*seen, played))
    )


def note_players(connection: Connection, records: Sequence[GameRecord]) -> None:
    """Stores the people in these games as players, with their names there if none has been seen yet.

    On PostgreSQL this also locks their `people` rows, which guard all their other rows, until the commit.
    Every process locks in order of id, so none can deadlock.
    """
    latest, played_as = {}, {}
    for record in sorted(records, key=lambda record: record.started_at):
        for player in record.players:
            if (user_id := player.user_id) is not None:
                latest[user_id] = {
                    "user_id": user_id,
                    "name": storable(player.name),
                    "named_at": record.started_at,
                }
                played_as[user_id, record.place.guild_id or EVERYONE] = player.name
    if latest:
        connection.execute(_naming(connection.dialect.name), [latest[user_id] for user_id in sorted(latest)])
        connection.execute(upsert(connection, names).on_conflict_do_nothing(), _rows(played_as))


@cache
def _naming(dialect: str) -> Executable:
    statement = upsert_in(dialect, people)
    new = statement.excluded
    return statement.on_conflict_do_update(
        index_elements=people.primary_key,
        set_={"name": new.name, "named_at": new.named_at},
        where=new.named_at >= people.c.named_at,
    )


class Names:
    """Collects names in memory, and writes only those that have changed and belong to a player."""

    def __init__(self, database: Database, clock: Clock) -> None:
        self._database = database
        self._waiting: dict[Key, str] = {}
        self._stored = TTLCache[Key, str](MOST_CHECKED, RECHECK_AFTER, steady(clock).now)
        self._flushing = asyncio.Lock()

    def see(self, user_id: int, guild_id: int | None, name: str, account_name: str) -> None:
        """Notes the names that an interaction carried, for the next `flush`."""
        for where, seen in {guild_id or EVERYONE: name, EVERYONE: account_name}.items():
            key = (user_id, where)
            if self._stored.get(key) != seen:
                self._stored.pop(key, None)
                if key in self._waiting or len(self._waiting) < MOST_WAITING:
                    self._waiting[key] = seen

    def waiting_for(self, user_ids: Collection[int]) -> dict[Key, str]:
        """These people's names that may not be stored yet."""
        return {key: name for key, name in self._waiting.items() if key[0] in user_ids}

    async def flush(self) -> None:
        """Stores what has been seen. A failure is only logged: the next interaction brings a name again."""
        async with self._flushing:
            if not (seen := dict(self._waiting)):
                return
            try:
                players = await self._database.transact(lambda c: store_names(c, seen))
            except StoreError as error:
                log.warning("Players' names weren't brought up to date. %s", error)
                players = set()
            for key, name in seen.items() & self._waiting.items():
                del self._waiting[key]
                if key[0] in players:
                    self._stored[key] = name

    async def drop(self, user_id: int) -> None:
        """Clears the person out of memory, once they have been erased from the database."""
        async with self._flushing:
            for held in (self._waiting, self._stored):
                for key in [key for key in held if key[0] == user_id]:
                    held.pop(key, None)


def store_names(connection: Connection, seen: Mapping[Key, str]) -> set[int]:
    """Stores the names of those who have begun a game or offered one, and returns their ids."""
    if not (user_ids := {user_id for user_id, _ in seen}):
        return set()
    played = select(people.c.user_id).where(people.c.user_id.in_(user_ids))
    offering = select(seated.c.user_id).where(seated.c.user_id.in_(user_ids), seated.c.seat == 0)
    players = set(connection.scalars(union(played, offering)))
    if rows := _rows({key: name for key, name in seen.items() if key[0] in players}):
        new = upsert(connection, names)
        changed = names.c.name != new.excluded.name
        connection.execute(
            new.on_conflict_do_update(
                index_elements=names.primary_key, set_={"name": new.excluded.name}, where=changed
            ),
            rows,
        )
    return players


def _rows(by_key: Mapping[Key, str]) -> list[dict[str, object]]:
    """In order of key, so that two processes can't deadlock."""
    return [
        {"user_id": user_id, "guild_id": guild_id, "name": storable(name)}
        for (user_id, guild_id), name in sorted(by_key.items())
    ]
