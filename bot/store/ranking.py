"""A page of the ranking."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, func, select

from bot.store.names import name_in
from bot.store.schema import EVERYONE, LISTED, ratings, results

WEEK = 7 * 24 * 3600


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

    # The one pass over the whole list. It gives the total, every place, and the rating a page starts at.
    counts = select(ratings.c.rating, func.count()).where(listed).group_by(ratings.c.rating)
    ahead: dict[int, int] = {}
    total = 0
    for rating, count in connection.execute(counts.order_by(ratings.c.rating.desc())).all():
        ahead[rating] = total
        total += count
    if not total:
        return RankingPage((), None, 0, 1, 0)

    pages = -(-total // size)
    page = min(max(page, 0), pages - 1)
    top = min(rating for rating, count in ahead.items() if count <= page * size)
    on_page = connection.scalars(
        select(ratings.c.user_id)
        .where(listed, ratings.c.rating <= top)
        .order_by(ratings.c.rating.desc(), ratings.c.user_id.desc())
        .offset(page * size - ahead[top])
        .limit(size)
    ).all()

    week = select(func.coalesce(func.sum(results.c.change), 0)).where(
        results.c.user_id == ratings.c.user_id, results.c.game == game, results.c.ended_at > now - WEEK
    )
    details = (
        select(
            ratings.c.user_id,
            name_in(guild_id, ratings.c.user_id),
            ratings.c.rating,
            ratings.c.games,
            week.scalar_subquery(),
        )
        .where(ratings.c.user_id.in_([*on_page, user_id]), ratings.c.game == game)
        .where(ratings.c.guild_id == (guild_id or EVERYONE))
    )
    standings = {
        row.user_id: Standing(ahead[row.rating] + 1, *row) for row in connection.execute(details) if row.games
    }
    return RankingPage(
        tuple(standings[shown] for shown in on_page), standings.get(user_id), page, pages, total
    )
