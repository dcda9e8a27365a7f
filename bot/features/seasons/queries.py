"""A server's season: reading its standings, and striking a game from them."""

from sqlalchemy import Connection, and_, bindparam, literal, select

from bot.db.database import Database
from bot.db.schema import standings
from bot.features.club.queries import not_barred
from bot.features.ratings.paging import GUILD, Pager
from bot.features.ratings.ranking import RankingPage, Standing, page_of
from bot.features.seasons import scoring as season_scoring
from bot.features.seasons.scoring import Season
from bot.table.storage import rows
from bot.table.storage.names import name_in
from engine.season import month_of

_PERSON = standings.c.user_id
_HERE = and_(*(standings.c[key] == bindparam(key) for key in Season._fields))
_PAGER = Pager(standings, _HERE)
_DETAILS = select(
    _PERSON, name_in(GUILD, _PERSON), standings.c.rating, standings.c.games, literal(0).label("week")
).where(_HERE, _PERSON.in_(bindparam("people", expanding=True)), not_barred(GUILD, _PERSON))


class Seasons:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def page(
        self, game: str, guild_id: int, page: int, user_id: int, now: float, size: int = 10
    ) -> RankingPage:
        """The nearest page that exists of this month's season. Its rows have no `week`."""
        season = Season(month_of(now), guild_id, game)
        return await self._database.snapshot(lambda c: _read_page(c, season, page, user_id, size))

    async def counts(self, guild_id: int, game_id: str) -> bool:
        """Whether the game counts in a season of this server whose champion is still to be decided."""
        return await self._database.snapshot(lambda c: _counts(c, guild_id, game_id))

    async def strike(self, guild_id: int, game_id: str) -> bool:
        """Takes a game, named by its whole id, out of the season. Ratings stay as they are.

        Returns False, with nothing changed, unless it `counts`.
        """
        return await self._database.transact(
            lambda c: _counts(c, guild_id, game_id) and season_scoring.remove_game(c, game_id), alone=True
        )


def _counts(connection: Connection, guild_id: int, game_id: str) -> bool:
    found = season_scoring.season_with(connection, rows.storable(game_id))
    return found is not None and found[0].guild_id == guild_id


def _read_page(connection: Connection, season: Season, page: int, user_id: int, size: int) -> RankingPage:
    part = _PAGER.read(connection, season._asdict(), page, size)
    details = connection.execute(_DETAILS, season._asdict() | {"people": [*part.user_ids, user_id]})
    return page_of(part, [Standing(part.ahead[row.rating] + 1, *row) for row in details], user_id)
