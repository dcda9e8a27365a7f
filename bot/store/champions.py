"""Closing seasons, their champions, and which of those are still to be announced."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, func, insert, literal_column, select, update

from bot.store.clubs import not_barred
from bot.store.database import Database, upsert
from bot.store.names import name_in
from bot.store.schema import UNANNOUNCED, champions, crownings, standings
from engine.season import CHAMPION_GAMES, month_of

GRACE = 30
"""Seconds past midnight that a season stays open, for results that are on their way to the database."""

AT_A_TIME = 50
"""The most servers' months in one transaction, since every save waits for it; or in one `unannounced`."""

MONTHS_A_PAGE = 6


class Champion(NamedTuple):
    month: int
    game: str
    user_id: int
    name: str
    rating: int
    games: int


class Crowning(NamedTuple):
    """A server's month that had a champion."""

    guild_id: int
    month: int
    tried_at: float | None
    """When an announcement set out whose fate is unknown."""


class ChampionsPage(NamedTuple):
    rows: Sequence[Champion]
    page: int
    pages: int


class Champions:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def crown(self, now: float, guild_id: int | None = None) -> bool:
        """Closes up to `AT_A_TIME` months that are over, in one server or any. Returns whether it found one.

        Any process may call it at any time: a month's champions are recorded once.
        """
        due = select(standings.c.month, standings.c.guild_id).where(standings.c.month < month_of(now - GRACE))
        if guild_id:
            due = due.where(standings.c.guild_id == guild_id)
        due = due.distinct().order_by(standings.c.month, standings.c.guild_id).limit(AT_A_TIME)

        def close(connection: Connection) -> None:
            for month, guild in connection.execute(due).all():
                _close(connection, guild, month)

        if not await self._database.read(lambda c: c.execute(due).all()):
            return False
        await self._database.transact(close, alone=True)
        return True

    async def page(self, game: str, guild_id: int, page: int) -> ChampionsPage:
        """The nearest page that exists of a game's champions, newest first."""

        def read(connection: Connection) -> ChampionsPage:
            of_game = champions.c.game == game
            listed = select(champions.c.month).where(_listed_in(guild_id), of_game).distinct()
            months = connection.scalars(listed.order_by(champions.c.month.desc())).all()
            pages = max(-(-len(months) // MONTHS_A_PAGE), 1)
            nearest = min(max(page, 0), pages - 1)
            shown = months[nearest * MONTHS_A_PAGE :][:MONTHS_A_PAGE]
            found = _read(connection, guild_id, of_game & champions.c.month.in_(shown))
            return ChampionsPage(found, nearest, pages)

        return await self._database.snapshot(read)

    async def of_month(self, guild_id: int, month: int) -> Sequence[Champion]:
        return await self._database.read(lambda c: _read(c, guild_id, champions.c.month == month))

    async def unannounced(self, shard_ids: Collection[int], shard_count: int) -> list[Crowning]:
        """Up to `AT_A_TIME` of these shards' crownings, with those that were tried before at the end."""
        shard = crownings.c.guild_id.bitwise_rshift(literal_column("22")) % shard_count
        query = select(*(crownings.c[name] for name in Crowning._fields)).where(
            UNANNOUNCED, shard.in_(shard_ids)
        )
        query = query.order_by(crownings.c.tried_at.nulls_first(), crownings.c.month).limit(AT_A_TIME)
        return await self._database.read(lambda c: [Crowning(*row) for row in c.execute(query)])

    async def claim(self, crowning: Crowning, now: float) -> bool:
        """Notes that its announcement sets out. Returns False if another has since it was read."""
        unchanged = crownings.c.tried_at.is_not_distinct_from(crowning.tried_at)
        claiming = update(crownings).where(_row_of(crowning), UNANNOUNCED, unchanged).values(tried_at=now)
        return await self._database.transact(lambda c: c.execute(claiming).rowcount == 1)

    async def mark_announced(self, crowning: Crowning) -> None:
        marking = update(crownings).where(_row_of(crowning)).values(announced=True)
        await self._database.transact(lambda c: c.execute(marking))


def _close(connection: Connection, guild_id: int, month: int) -> None:
    here = (standings.c.month == month) & (standings.c.guild_id == guild_id)
    place = func.rank().over(partition_by=standings.c.game, order_by=standings.c.rating.desc())
    eligible = (
        select(standings, place.label("place"))
        .where(here, standings.c.games >= CHAMPION_GAMES, not_barred(guild_id, standings.c.user_id))
        .subquery()
    )
    best = select(*(eligible.c[name] for name in champions.c.keys())).where(eligible.c.place == 1)  # noqa: SIM118
    if winners := [row._asdict() for row in connection.execute(best)]:
        # A clock that was set back could fill a closed month's standings again.
        first_time = upsert(connection, crownings).values(guild_id=guild_id, month=month)
        if connection.execute(first_time.on_conflict_do_nothing().returning(crownings.c.month)).first():
            connection.execute(insert(champions), winners)
    connection.execute(delete(standings).where(here))


def _listed_in(guild_id: int) -> ColumnElement[bool]:
    return (champions.c.guild_id == guild_id) & not_barred(guild_id, champions.c.user_id)


def _read(connection: Connection, guild_id: int, which: ColumnElement[bool]) -> list[Champion]:
    c = champions.c
    query = select(c.month, c.game, c.user_id, name_in(guild_id, c.user_id), c.rating, c.games)
    query = query.where(_listed_in(guild_id), which).order_by(c.month.desc(), c.game, c.user_id)
    return [Champion(*row) for row in connection.execute(query)]


def _row_of(crowning: Crowning) -> ColumnElement[bool]:
    return (crownings.c.guild_id == crowning.guild_id) & (crownings.c.month == crowning.month)
