"""A page of this month's season in a server."""

from sqlalchemy import Connection, and_, bindparam, literal, select

from bot.db.schema import standings
from bot.features.club import not_barred
from bot.features.ratings import GUILD, PAGE_SIZE, Pager, RankingPage, Standing, page_of
from bot.features.seasons.scoring import Season
from bot.table.storage.names import name_in

_PERSON = standings.c.user_id
_HERE = and_(*(standings.c[key] == bindparam(key) for key in Season._fields))
_PAGER = Pager(standings, _HERE)
_DETAILS = select(
    _PERSON, name_in(GUILD, _PERSON), standings.c.rating, standings.c.games, literal(0).label("week")
).where(_HERE, _PERSON.in_(bindparam("people", expanding=True)), not_barred(GUILD, _PERSON))


def read_season(
    connection: Connection, season: Season, page: int, user_id: int, size: int = PAGE_SIZE
) -> RankingPage:
    """The nearest page that exists. Its rows have no `week`."""
    part = _PAGER.read(connection, season._asdict(), page, size)
    details = connection.execute(_DETAILS, season._asdict() | {"people": [*part.user_ids, user_id]})
    return page_of(part, [Standing(part.ahead[row.rating] + 1, *row) for row in details], user_id)
