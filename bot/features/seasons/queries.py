"""A page of this month's season in a server."""

from sqlalchemy import Connection, and_, bindparam

from bot.db.schema import standings
from bot.features.ratings import PAGE_SIZE, Pager, RankingPage
from bot.features.seasons.scoring import Season

_PAGER = Pager(standings, and_(*(standings.c[key] == bindparam(key) for key in Season._fields)))


def read_season(
    connection: Connection, season: Season, page: int, user_id: int, size: int = PAGE_SIZE
) -> RankingPage:
    """The nearest page that exists. Its rows have no `week`."""
    return _PAGER.read(connection, season._asdict(), page, user_id, size)
