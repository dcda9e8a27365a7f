"""Starting a process takes seconds, so tests that don't stop it share one, each in its own server.

That needs one event loop for them all: each module sets `pytestmark = ONE_LOOP`.
"""

import pytest
import pytest_asyncio

from tests.process.conduct import DEBUG, check_conduct
from tests.process.endgames import before_a_slap, endgame, put, with_clock
from tests.process.sitting import KINDS, Sitting
from tests.wire import BotProcess, Discord, Limits
from tests.wire.counts import Counts

ONE_LOOP = pytest.mark.asyncio(loop_scope="session")


@pytest_asyncio.fixture(scope="package", loop_scope="session")
async def shared(tmp_path_factory, migrated_database):
    async with Discord() as discord:
        bot = BotProcess(discord, tmp_path_factory.mktemp("shared"), env=DEBUG)
        bot.database.write_bytes(migrated_database)
        arranged = {("slap", "spit"): Sitting(bot, "spit")}
        records = [before_a_slap(game.channel, game.people) for game in arranged.values()]
        for use in "double click", "last frame":
            for kind in KINDS:
                game = arranged[use, kind] = Sitting(bot, kind)
                records.append(endgame(kind, game.channel, game.people))
        game = arranged["reminder", "spite"] = Sitting(bot, "spite")
        records.append(with_clock(endgame("spite", game.channel, game.people), 10_000, left=2_001))
        await put(bot, records)
        async with bot:
            yield bot, arranged


@pytest_asyncio.fixture(loop_scope="session")
async def bot(shared):
    bot, _ = shared
    discord, log_from = bot.discord, len(bot.log)
    discord.counts = Counts()
    yield bot
    discord.faults.clear()
    discord.faults.round_trip = discord.faults.jitter = discord.faults.upload = 0
    discord.limits = Limits()
    await check_conduct(bot, log_from)


@pytest.fixture
def discord(bot):
    return bot.discord


@pytest.fixture
def arranged(shared, bot):
    """Part-played games on the shared bot, by use and kind. Each serves one test."""
    return shared[1]


@pytest.fixture(params=KINDS)
def kind(request):
    return request.param


@pytest_asyncio.fixture(loop_scope="session")
async def game(bot, kind):
    return await Sitting(bot, kind).begin()


@pytest_asyncio.fixture(loop_scope="session")
async def own_bot(tmp_path, migrated_database):
    """A bot with a simulator and a database to itself, not started yet."""
    async with Discord() as discord:
        bot = BotProcess(discord, tmp_path, env=DEBUG)
        bot.database.write_bytes(migrated_database)
        try:
            yield bot
        finally:
            await bot.kill()
