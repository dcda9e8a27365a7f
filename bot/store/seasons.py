"""A server's season: reading its standings, and striking a game from them."""

from sqlalchemy import Connection, select

from bot.store import rows, season_scoring
from bot.store.clubs import not_barred
from bot.store.database import Database
from bot.store.names import name_in
from bot.store.paging import read_slice
from bot.store.ranking import RankingPage, Standing
from bot.store.schema import standings
from bot.store.season_scoring import Season
from engine.season import month_of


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
    part = read_slice(connection, standings, season.rows, season.guild_id, page, size)
    person = standings.c.user_id
    details = select(person, name_in(season.guild_id, person), standings.c.rating, standings.c.games).where(
        season.rows, person.in_([*part.user_ids, user_id]), not_barred(season.guild_id, person)
    )
    found = {
        shown: Standing(part.ahead[rating] + 1, shown, name, rating, games, week=0)
        for shown, name, rating, games in connection.execute(details)
    }
    shown_rows = tuple(found[shown] for shown in part.user_ids)
    return RankingPage(shown_rows, found.get(user_id), part.page, part.pages, part.total)
