"""Stored tournaments, each one row that changes under a lock, and the titles that outlast them."""

import logging
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any

from pydantic import TypeAdapter, ValidationError
from sqlalchemy import ColumnElement, Connection, Select, delete, func, insert, select, update

from bot.db.database import Database, upsert
from bot.db.owner import Owner
from bot.db.schema import EVERYONE, ratings, titles, tournaments
from bot.features.tournaments.tournament import Tournament, read_origin
from bot.table.records import GameRecord
from bot.table.storage.rows import storable
from engine import rating

log = logging.getLogger(__name__)

Change = Callable[[Tournament], Tournament]


class Tournaments:
    def __init__(self, database: Database, owner: Owner) -> None:
        self._database = database
        self._owner = owner

    def shard_of(self, guild_id: int) -> int:
        return (guild_id >> 22) % self._owner.shard_count

    async def create(self, tournament: Tournament) -> Tournament:
        """Gives the unfinished tournament of that channel: this one, unless there was one already."""
        organiser = replace(tournament.organiser, name=storable(tournament.organiser.name))
        row = {"id": tournament.id}
        row |= _columns(replace(tournament, organiser=organiser))

        def create(connection: Connection) -> Tournament:
            here = tournaments.c.channel_id == tournament.channel_id
            if not (found := _read(connection, _states(here))):
                connection.execute(delete(tournaments).where(here))  # a damaged one
                connection.execute(upsert(connection, tournaments).values(row).on_conflict_do_nothing())
                found = _read(connection, _states(here))
            return found[0]

        return await self._database.transact(create)

    async def change(self, tournament_id: str, change: Change) -> Tournament | None:
        """Applies the change to the tournament as stored, and gives the result; None if it is gone.

        Raises `AlreadyRunning` once another process has taken over.
        """

        def fenced(connection: Connection) -> Tournament | None:
            self._owner.insist(connection)
            return _change(connection, tournament_id, change)

        return await self._database.transact(fenced)

    async def start(self, tournament_id: str) -> Tournament | None:
        """Closes the sign-up, and seeds its entrants by their ratings."""

        def seeded(connection: Connection, tournament: Tournament) -> Tournament:
            points = {each.user_id: rating.START for each in tournament.entrants}
            query = select(ratings.c.user_id, ratings.c.rating).where(ratings.c.user_id.in_(points))
            rated = connection.execute(query.filter_by(game=tournament.game, guild_id=EVERYONE))
            return tournament.started(points | {row.user_id: row.rating for row in rated})

        return await self._database.transact(lambda c: _change(c, tournament_id, partial(seeded, c)))

    async def remove(self, tournament_id: str) -> None:
        """Deletes a tournament whose end has been announced. Only its champion's title stays."""
        await self._database.transact(lambda c: c.execute(delete(tournaments).filter_by(id=tournament_id)))

    async def load(self, tournament_id: str) -> Tournament | None:
        return next(iter(await self._find(tournaments.c.id == tournament_id)), None)

    async def ours(self) -> list[Tournament]:
        """Those in the servers of this process's shards."""
        return [each for each in await self._find() if self.shard_of(each.guild_id) in self._owner.shard_ids]

    async def versions(self, tournament_ids: Collection[str]) -> dict[str, int]:
        query = select(tournaments.c.id, tournaments.c.version).where(tournaments.c.id.in_(tournament_ids))
        return await self._database.read(lambda c: {row.id: row.version for row in c.execute(query)})

    async def entered_by(self, user_id: int) -> list[Tournament]:
        """The running tournaments that the person is still in, in any server."""
        return [each for each in await self._find(_may_name(user_id)) if each.next_match(user_id)]

    async def titles(self, user_id: int) -> dict[str, int]:
        """How many tournaments the person has won, by game."""
        query = select(titles.c.game, func.count()).filter_by(user_id=user_id).group_by(titles.c.game)
        return await self._database.read(lambda c: {row[0]: row[1] for row in c.execute(query)})

    async def _find(self, *conditions: ColumnElement[bool]) -> list[Tournament]:
        return await self._database.read(lambda c: _read(c, _states(*conditions)))


def follow(connection: Connection, games: Sequence[GameRecord]) -> None:
    """Notes the matches that these games begin, and advances their results, in the games' transaction."""
    # Every process locks tournaments in order of id, so none can deadlock.
    matches = [(origin, game) for game in games if (origin := read_origin(game.origin))]
    for (tournament_id, key), game in sorted(matches, key=lambda each: each[0]):
        _change(connection, tournament_id, partial(Tournament.following, key=key, game=game))


def forget(connection: Connection, user_id: int) -> None:
    """Takes the person out of every tournament, and erases their name, id and titles."""
    for tournament in _read(connection, _states(_may_name(user_id))):
        _change(connection, tournament.id, lambda each: each.forgetting(user_id))
    connection.execute(delete(titles).filter_by(user_id=user_id))


def _change(connection: Connection, tournament_id: str, change: Change) -> Tournament | None:
    if not (found := _read(connection, _states(tournaments.c.id == tournament_id).with_for_update())):
        return None
    before, after = found[0], change(found[0])
    if after == before:
        return before
    after = replace(after, version=before.version + 1)
    connection.execute(update(tournaments).filter_by(id=tournament_id).values(_columns(after)))
    if after.champion and not before.champion:
        title = {"user_id": after.champion.user_id, "game": after.game, "tournament_id": after.id}
        connection.execute(insert(titles).values(title))
    return after


@cache
def _json() -> TypeAdapter[Tournament]:
    return TypeAdapter(Tournament)


def _columns(tournament: Tournament) -> dict[str, Any]:
    return {
        "channel_id": None if tournament.ended else tournament.channel_id,
        "version": tournament.version,
        "state": _json().dump_json(tournament).decode(),
    }


def _may_name(user_id: int) -> ColumnElement[bool]:
    return tournaments.c.state.contains(str(user_id))


def _states(*conditions: ColumnElement[bool]) -> Select[Any]:
    return select(tournaments.c.id, tournaments.c.state).where(*conditions).order_by(tournaments.c.id)


def _read(connection: Connection, query: Select[Any]) -> list[Tournament]:
    """A damaged one is logged and left out, so that its games can still be saved."""
    found = []
    for row in connection.execute(query).all():
        try:
            found.append(_json().validate_json(row.state))
        except ValidationError:
            log.error("The stored tournament %r is damaged. It is skipped.", row.id)
    return found
