"""Reading ratings. They are written only by `Games.save` and by `voiding`."""

from bot.db.database import Database
from bot.features.ratings.ranking import RankingPage, Standing, read_page
from bot.features.ratings.stats import Lately, Stats, Tally, read_lately, read_stats

__all__ = ["RankingPage", "Ratings", "Standing", "Stats", "Tally"]


class Ratings:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def page(
        self, game: str, guild_id: int | None, page: int, user_id: int, now: float, size: int = 10
    ) -> RankingPage:
        """The nearest page that exists of those who have played in a server, or of everyone for None."""
        return await self._database.snapshot(lambda c: read_page(c, game, guild_id, page, user_id, now, size))

    async def stats(self, user_id: int, game: str, other_id: int | None) -> Stats:
        """The person's record, with their tally against `other_id`."""
        return await self._database.snapshot(lambda c: read_stats(c, user_id, game, other_id))

    async def lately(self, user_id: int, game: str) -> Lately:
        """The person's games in progress, in every process, and their last few."""
        return await self._database.snapshot(lambda c: read_lately(c, user_id, game))
