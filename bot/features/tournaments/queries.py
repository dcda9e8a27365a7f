"""Stored tournaments, each one row that changes under a lock, and the titles that outlast them."""

import logging
from collections.abc import Callable, Collection, Sequence
from dataclasses import replace
from functools import cache, partial
from typing import Any

from pydantic import TypeAdapter, ValidationError
from sqlalchemy import ColumnElement, Connection, Select, delete, func, insert, select, update

from bot.chat.refusal import Refusal
from bot.db.database import Database, upsert
from bot.db.owner import Owner
from bot.db.schema import titles, tournaments
from bot.features.ratings import ratings_of
from bot.features.tournaments.tournament import LINK, Tournament, read_origin
from bot.table.records import GameRecord
from bot.table.storage.rows import storable
from engine.text import msg

log = logging.getLogger(__name__)

PER_SERVER = 10
"""Tournaments at one time, sign-ups included."""

FULL = msg("This server already has {most} tournaments, which is the most.", most=PER_SERVER)

Change = Callable[[Tournament], Tournament]


class StoredTournaments:
    def __init__(self, database: Database, owner: Owner) -> None:
        self._database = database
        self._owner = owner

    async def create(self, tournament: Tournament) -> Tournament:
        """Gives the unfinished tournament of that channel: this one, unless there was one already.

        Raises `Refusal` if the server has no room for another.
        """
        organiser = replace(tournament.organiser, name=storable(tournament.organiser.name))
        row = {"id": tournament.id}
        row |= _columns(replace(tournament, organiser=organiser))

        def create(connection: Connection) -> Tournament | None:
            here = tournaments.c.channel_id == tournament.channel_id
            if not (found := _read(connection, _states(here))):
                others = _read(connection, _states(_may_name(tournament.guild_id)))
                if (
                    sum(each.guild_id == tournament.guild_id and not each.ended for each in others)
                    >= PER_SERVER
                ):
                    return None
                connection.execute(delete(tournaments).where(here))  # a damaged one
                connection.execute(upsert(connection, tournaments).values(row).on_conflict_do_nothing())
                found = _read(connection, _states(here))
            return found[0]

        if stored := await self._database.transact(create):
            return stored
        raise Refusal(FULL)

    async def change(self, tournament_id: str, change: Change) -> Tournament | None:
        """Applies the change to the tournament as stored, and gives the result; None if it is gone.

        Raises `AlreadyRunning` once another process has taken over.
        """

        def fenced(connection: Connection) -> Tournament | None:
            self._owner.require_current(connection)
            return _change(connection, tournament_id, change)

        return await self._database.transact(fenced)

    async def start(self, tournament_id: str) -> Tournament | None:
        """Closes the sign-up, and seeds its entrants by their ratings."""

        def seeded(connection: Connection, tournament: Tournament) -> Tournament:
            user_ids = [each.user_id for each in tournament.entrants if each.user_id]
            return tournament.started(ratings_of(connection, tournament.game, user_ids))

        return await self._database.transact(lambda c: _change(c, tournament_id, partial(seeded, c)))

    async def remove(self, tournament_id: str) -> None:
        """Deletes a tournament whose end has been announced. Only its champion's title stays."""
        await self._database.transact(lambda c: c.execute(delete(tournaments).filter_by(id=tournament_id)))

    async def load(self, tournament_id: str) -> Tournament | None:
        return next(iter(await self._find(tournaments.c.id == tournament_id)), None)

    async def ours(self) -> list[Tournament]:
        """Those in the servers of this process's shards."""
        return [each for each in await self._find() if self._owner.serves(each.guild_id)]

    async def versions(self, tournament_ids: Collection[str]) -> dict[str, int]:
        query = select(tournaments.c.id, tournaments.c.version).where(tournaments.c.id.in_(tournament_ids))
        return await self._database.read(lambda c: {row.id: row.version for row in c.execute(query)})

    async def entered_by(self, user_id: int) -> list[Tournament]:
        """The running tournaments that the person is still in, in any server."""
        return [each for each in await self._find(_may_name(user_id)) if each.next_match(user_id)]

    async def _find(self, *conditions: ColumnElement[bool]) -> list[Tournament]:
        return await self._database.read(lambda c: _read(c, _states(*conditions)))


def admit(connection: Connection, game: GameRecord) -> bool:
    """Notes that a match's game has begun. Refuses it if the match has been decided, or has another game."""
    if not (origin := read_origin(game.origin)):
        return True
    tournament_id, key = origin
    after = _change(connection, tournament_id, lambda each: each.following(key, replace(game, outcome=None)))
    return after is not None and after.counts(key, game)


def advance(connection: Connection, games: Sequence[GameRecord]) -> list[GameRecord]:
    """Takes the results of matches into their brackets."""
    return [
        _advance(connection, game, *origin) if (origin := read_origin(game.origin)) else game
        for game in games
    ]


def _advance(
    connection: Connection, game: GameRecord, tournament_id: str, key: tuple[int, int]
) -> GameRecord:
    """A game whose match no longer needs it, as in a cancelled tournament, is stored as an ordinary one."""
    found = _read(connection, _states(tournaments.c.id == tournament_id).with_for_update())
    if not (found and found[0].counts(key, game)):
        return replace(game, origin=None)
    _change(connection, tournament_id, lambda each: each.following(key, game))
    return replace(game, details={**game.details, LINK: found[0].link_to(found[0].message_id)})


def titles_won(connection: Connection, user_id: int, game: str) -> int:
    return connection.execute(
        select(func.count()).select_from(titles).filter_by(user_id=user_id, game=game)
    ).scalar_one()


def erase(connection: Connection, user_id: int, _now: float) -> None:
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


def _may_name(discord_id: int) -> ColumnElement[bool]:
    """Selects every tournament that mentions this person or server, and perhaps some others."""
    return tournaments.c.state.contains(str(discord_id))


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
