"""Closing seasons, and their champions."""

from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, func, insert, select

from bot.db.database import Database
from bot.db.schema import champions, standings
from bot.features.announcements import add_announcement
from bot.features.club import not_barred
from bot.table.storage.names import name_in
from engine.season import CHAMPION_GAMES, month_of, start_of

AT_A_TIME = 50
"""The most servers' months in one transaction, since every save waits for it."""

TOPIC = "season"


class Champion(NamedTuple):
    month: int
    game: str
    user_id: int
    name: str
    rating: int
    games: int


async def close_seasons(database: Database, up_to_month: int, guild_id: int | None = None) -> None:
    """Records the champions of every open month up to that one, in one server or all. It can be repeated."""
    due = select(standings.c.month, standings.c.guild_id).where(standings.c.month <= up_to_month)
    if guild_id:
        due = due.where(standings.c.guild_id == guild_id)
    due = due.distinct().order_by(standings.c.month, standings.c.guild_id).limit(AT_A_TIME)

    def close(connection: Connection) -> None:
        for month, guild in connection.execute(due).all():
            _close(connection, guild, month)

    while await database.read(lambda c: c.execute(due).all()):
        await database.transact(close, alone=True)


def last_month(now: float) -> int:
    return month_of(start_of(month_of(now)) - 1)


def champions_in(connection: Connection, guild_id: int, game: str) -> list[Champion]:
    return _read(connection, guild_id, champions.c.game == game)


def champions_of(connection: Connection, guild_id: int, month: int) -> list[Champion]:
    return _read(connection, guild_id, champions.c.month == month)


def _close(connection: Connection, guild_id: int, month: int) -> None:
    here = (standings.c.month == month) & (standings.c.guild_id == guild_id)
    place = func.rank().over(partition_by=standings.c.game, order_by=standings.c.rating.desc())
    eligible = (
        select(standings, place.label("place"))
        .where(here, standings.c.games >= CHAMPION_GAMES, not_barred(guild_id, standings.c.user_id))
        .subquery()
    )
    best = select(*(eligible.c[name] for name in champions.c.keys())).where(eligible.c.place == 1)  # noqa: SIM118
    winners = [row._asdict() for row in connection.execute(best)]
    # A clock that was set back could fill a closed month's standings again.
    if winners and add_announcement(connection, guild_id, TOPIC, month):
        connection.execute(insert(champions), winners)
    connection.execute(delete(standings).where(here))


def _read(connection: Connection, guild_id: int, which: ColumnElement[bool]) -> list[Champion]:
    c = champions.c
    query = select(c.month, c.game, c.user_id, name_in(guild_id, c.user_id), c.rating, c.games)
    query = query.where(c.guild_id == guild_id, not_barred(guild_id, c.user_id), which).order_by(
        c.month.desc(), c.game, c.user_id
    )
    return [Champion(*row) for row in connection.execute(query)]
