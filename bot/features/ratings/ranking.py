"""A page of the ranking."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, bindparam, exists, func, select

from bot.db.schema import EVERYONE, LISTED, ratings, results
from bot.features.club import not_barred
from bot.features.ratings.paging import GUILD, Pager, Slice
from bot.table.storage.names import name_in

PAGE_SIZE = 10
WEEK = 7 * 24 * 3600
AWAY_AFTER = 30 * 24 * 3600
"""Seconds without a rated game after which a player is marked as away."""

_HERE = (ratings.c.guild_id == GUILD) & (ratings.c.game == bindparam("game"))
_PAGER = Pager(ratings, LISTED & _HERE)
_THEIRS = (results.c.user_id == ratings.c.user_id) & (results.c.game == ratings.c.game)
_DETAILS = select(
    ratings.c.user_id,
    name_in(GUILD, ratings.c.user_id),
    ratings.c.rating,
    ratings.c.games,
    select(func.coalesce(func.sum(results.c.change), 0))
    .where(_THEIRS, results.c.ended_at > bindparam("week_ago"))
    .scalar_subquery(),
    ~exists().where(_THEIRS, results.c.ended_at > bindparam("away_before"), results.c.change.is_not(None)),
).where(
    _HERE, ratings.c.user_id.in_(bindparam("people", expanding=True)), not_barred(GUILD, ratings.c.user_id)
)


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


def read_ranking(
    connection: Connection,
    game: str,
    guild_id: int | None,
    page: int,
    user_id: int,
    now: float,
    size: int = PAGE_SIZE,
) -> RankingPage:
    """The nearest page that exists of those who have played in a server, or of everyone for None."""
    which = {"guild_id": guild_id or EVERYONE, "game": game}
    part = _PAGER.read(connection, which, page, size)
    since = {"week_ago": now - WEEK, "away_before": now - AWAY_AFTER}
    details = connection.execute(_DETAILS, which | since | {"people": [*part.user_ids, user_id]})
    return page_of(
        part, [Standing(part.ahead[row.rating] + 1, *row) for row in details if row.games], user_id
    )


def page_of(part: Slice, standings: Iterable[Standing], user_id: int) -> RankingPage:
    """Sorts the standings of those on a page, and of its reader, into the page."""
    by_id = {standing.user_id: standing for standing in standings}
    shown = tuple(by_id[each] for each in part.user_ids)
    return RankingPage(shown, by_id.get(user_id), part.page, part.pages, part.total)
