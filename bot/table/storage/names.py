"""What each player is called in each server, and by their own account, as last seen.

For a list, use `Names.of`; or `name_in` within a query, after `Names.flush`.
"""

import asyncio
import logging
from collections.abc import Collection, Mapping

from sqlalchemy import ColumnElement, Connection, func, select, union

from bot.db.database import Database, upsert
from bot.db.errors import StoreError
from bot.db.schema import EVERYONE, UNFINISHED, games, names, people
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


def add_missing(connection: Connection, new: Mapping[Key, str]) -> None:
    """Stores the names of people who have none yet in those servers."""
    if new:
        connection.execute(upsert(connection, names).on_conflict_do_nothing(), _rows(new))


class Names:
    """Collects names in memory, and writes only those that have changed and belong to a player."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._waiting: dict[Key, tuple[str, float]] = {}
        self._checked: dict[Key, tuple[str, float]] = {}
        self._flushing = asyncio.Lock()

    def see(self, user_id: int, guild_id: int | None, name: str, account_name: str, now: float) -> None:
        """Notes the names that an interaction carried, for the next `flush`."""
        for where, seen in {guild_id or EVERYONE: name, EVERYONE: account_name}.items():
            key = (user_id, where)
            checked, at = self._checked.get(key, (None, now))
            if checked != seen or abs(now - at) > RECHECK_AFTER:
                self._checked.pop(key, None)
                if key in self._waiting or len(self._waiting) < MOST_WAITING:
                    self._waiting[key] = (seen, now)

    async def flush(self) -> None:
        """Stores what has been seen. A failure is only logged: the next interaction brings a name again."""
        async with self._flushing:
            waiting, self._waiting = self._waiting, {}
            if not waiting:
                return
            seen = {key: storable(name) for key, (name, _) in waiting.items()}
            try:
                players, changed = await self._database.snapshot(lambda c: _compare(c, seen))
                if changed:
                    await self._database.transact(lambda c: _write(c, changed))
            except StoreError as error:
                log.warning("Players' names weren't brought up to date. %s", error)
                return
            if len(self._checked) + len(waiting) > MOST_CHECKED:
                self._checked.clear()
            for key in waiting.keys() - self._waiting.keys():
                if key[0] in players:
                    self._checked[key] = waiting[key]

    async def of(self, guild_id: int | None, user_ids: Collection[int]) -> dict[int, str]:
        """The names for one page of a server's list, or for None of everyone's. Only players have one."""
        await self.flush()
        person = people.c.user_id
        query = select(person, name_in(guild_id, person)).where(person.in_(user_ids))
        return await self._database.read(lambda c: dict(c.execute(query).all()))

    async def drop(self, user_id: int) -> None:
        """Clears the person out of memory, once they have been erased from the database."""
        async with self._flushing:
            for held in (self._waiting, self._checked):
                for key in [key for key in held if key[0] == user_id]:
                    del held[key]


def _players(connection: Connection, keys: Collection[Key]) -> set[int]:
    """Those who have begun a game or are waiting for one. Nothing is kept about anyone else."""
    ids = {user_id for user_id, _ in keys}
    played = select(people.c.user_id).where(people.c.user_id.in_(ids))
    waiting = select(games.c.user_0).where(UNFINISHED, games.c.user_0.in_(ids))
    return set(connection.scalars(union(played, waiting)))


def _compare(connection: Connection, seen: Mapping[Key, str]) -> tuple[set[int], dict[Key, str]]:
    """Who is a player, and which of their names differ from the stored ones."""
    players = _players(connection, seen)
    found = connection.execute(select(names).where(names.c.user_id.in_(players)))
    stored = {(row.user_id, row.guild_id): row.name for row in found}
    return players, {key: name for key, name in seen.items() if key[0] in players and stored.get(key) != name}


def _write(connection: Connection, changed: Mapping[Key, str]) -> None:
    players = _players(connection, changed)  # one may have been forgotten since the comparison
    if rows := _rows({key: name for key, name in changed.items() if key[0] in players}):
        new = upsert(connection, names)
        connection.execute(
            new.on_conflict_do_update(index_elements=names.primary_key, set_={"name": new.excluded.name}),
            rows,
        )


def _rows(by_key: Mapping[Key, str]) -> list[dict[str, object]]:
    """In order of key, so that two processes can't deadlock."""
    return [
        {"user_id": user_id, "guild_id": guild_id, "name": storable(name)}
        for (user_id, guild_id), name in sorted(by_key.items())
    ]
