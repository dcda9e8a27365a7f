"""A page of the ranking."""

from sqlalchemy import Connection, bindparam, exists, func, select

from bot.db.schema import EVERYONE, LISTED, ratings, results
from bot.features.ratings.paging import GUILD, PAGE_SIZE, Pager, RankingPage

WEEK = 7 * 24 * 3600
AWAY_AFTER = 30 * 24 * 3600
"""Seconds without a rated game after which a player is marked as away."""

_HERE = (ratings.c.guild_id == GUILD) & (ratings.c.game == bindparam("game"))
_THEIRS = (results.c.user_id == ratings.c.user_id) & (results.c.game == ratings.c.game)
_PAGER = Pager(
    ratings,
    _HERE,
    select(func.coalesce(func.sum(results.c.change), 0))
    .where(_THEIRS, results.c.ended_at > bindparam("week_ago"))
    .scalar_subquery(),
    ~exists().where(_THEIRS, results.c.ended_at > bindparam("away_before"), results.c.change.is_not(None)),
    only=LISTED,
)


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
    since = {"week_ago": now - WEEK, "away_before": now - AWAY_AFTER}
    return _PAGER.read(connection, which | since, page, user_id, size)
