"""The database as a bot with every feature uses it, but with no Discord: for tests and benchmarks."""

from sqlalchemy import BigInteger, literal, select

from bot.app import STORAGE_CALLBACKS
from bot.chat.clock import RealClock
from bot.db.store import Store
from bot.features.announcements import GRACE
from bot.features.announcements.queries import Announcements
from bot.features.club import Clubs
from bot.features.contests.queries import StoredContests
from bot.features.ratings import read_ranking
from bot.features.ratings.stats import read_stats
from bot.features.seasons import Season, close_seasons, last_month, read_season
from bot.features.seasons.scoring import remove_game
from bot.features.tournaments.queries import ROWS
from bot.table.storage.games import StoredGames
from bot.table.storage.names import name_in
from bot.table.storage.people import People
from bot.table.storage.voiding import void_game
from engine.season import month_of


class Stored:
    def __init__(self, store, people=None, games=None, clubs=None):
        self.store, self.database, self.close = store, store.database, store.close
        self.heartbeat, self.sign_off = store.heartbeat, store.sign_off
        self.people = people or People(store.database, RealClock(), STORAGE_CALLBACKS)
        self.names = self.people.names
        self.games = games or StoredGames(store, self.names, STORAGE_CALLBACKS)
        self.clubs = clubs or Clubs(store.database, store.owner)
        self.tournaments = StoredContests(ROWS, store.database, store.owner)
        self.announcements = Announcements(store.database)

    @classmethod
    async def open(cls, *arguments, **options):
        """Takes the arguments of `Store.open`."""
        stored = cls(await Store.open(*arguments, **options))
        await stored.clubs.load()
        return stored

    @classmethod
    def of(cls, app):
        return cls(app.store, app.people, app.stored_games, app.part(Clubs))

    async def read(self, query, *arguments):
        """Runs a function whose first argument is a connection."""
        return await self.database.snapshot(lambda connection: query(connection, *arguments))

    async def write(self, change, *arguments):
        return await self.database.transact(lambda connection: change(connection, *arguments), alone=True)

    async def ranking(self, *arguments, **options):
        return await self.database.snapshot(lambda c: read_ranking(c, *arguments, **options))

    async def stats(self, user_id, game, other_id):
        return await self.read(read_stats, user_id, game, other_id)

    async def season(self, game, guild_id, page, user_id, now, size=10):
        return await self.read(read_season, Season(month_of(now), guild_id, game), page, user_id, size)

    async def strike(self, game_id):
        return await self.write(remove_game, await self.games.load(game_id))

    async def void(self, game_id):
        return await self.write(void_game, game_id, STORAGE_CALLBACKS)

    async def name(self, guild_id, user_id):
        """What a list in that server calls the person."""
        await self.names.flush()
        return await self.database.read(
            lambda c: c.scalar(select(name_in(guild_id, literal(user_id, BigInteger))))
        )

    async def close_seasons(self, now, guild_id=None):
        await close_seasons(self.database, last_month(now - GRACE), guild_id)
