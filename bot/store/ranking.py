"""A page of the ranking."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, exists, func, select

from bot.store.clubs import not_barred
from bot.store.names import name_in
from bot.store.paging import read_slice
from bot.store.schema import EVERYONE, LISTED, ratings, results

WEEK = 7 * 24 * 3600
AWAY_AFTER = 30 * 24 * 3600
"""Seconds without a rated game after which a player is marked as away."""


@dataclass(frozen=True, slots=True)
class Standing:
    place: int
    """Equal ratings share a place: 1, 2, 2, 4."""
    user_id: int
    name: str
    rating: int
    games: int
    """Rated games played."""
    week: int
    """The rating's change over the last 7 days."""
    away: bool = False


@dataclass(frozen=True, slots=True)
class RankingPage:
    rows: Sequence[Standing]
    own: Standing | None
    """The caller's row, on whichever page; None if they aren't on this list."""
    page: int
    """Counted from 0."""
    pages: int
    """At least 1, even for an empty list."""
    total: int


def read_page(
    connection: Connection, game: str, guild_id: int | None, page: int, user_id: int, now: float, size: int
) -> RankingPage:
    listed = LISTED & (ratings.c.guild_id == (guild_id or EVERYONE)) & (ratings.c.game == game)

    part = read_slice(connection, ratings, listed, guild_id, page, size)
    if not part.total:
        return RankingPage((), None, 0, 1, 0)

    theirs = (results.c.user_id == ratings.c.user_id) & (results.c.game == game)
    week = select(func.coalesce(func.sum(results.c.change), 0)).where(theirs, results.c.ended_at > now - WEEK)
    active = exists().where(theirs, results.c.ended_at > now - AWAY_AFTER, results.c.change.is_not(None))
    columns = (ratings.c.user_id, name_in(guild_id, ratings.c.user_id), ratings.c.rating, ratings.c.games)
    details = (
        select(*columns, week.scalar_subquery(), ~active)
        .where(ratings.c.user_id.in_([*part.user_ids, user_id]), ratings.c.game == game)
        .where(ratings.c.guild_id == (guild_id or EVERYONE))
    )
    if guild_id:
        details = details.where(not_barred(guild_id, ratings.c.user_id))
    standings = {
        row.user_id: Standing(part.ahead[row.rating] + 1, *row)
        for row in connection.execute(details)
        if row.games
    }
    shown = tuple(standings[each] for each in part.user_ids)
    return RankingPage(shown, standings.get(user_id), part.page, part.pages, part.total)
