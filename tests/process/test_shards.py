"""Two processes, each with one of two shards, on one PostgreSQL database."""

import asyncio

import pytest
import pytest_asyncio

from tests.databases import SERVER, fresh_postgres
from tests.process import stored
from tests.process.conduct import DEBUG, check_conduct
from tests.process.conftest import ONE_LOOP
from tests.process.endgames import endgame, put
from tests.process.sitting import KINDS, Sitting
from tests.wire import BotProcess, Discord

pytestmark = [ONE_LOOP, pytest.mark.skipif(not SERVER, reason="needs PostgreSQL: set TEST_POSTGRES_URL")]


@pytest_asyncio.fixture(scope="module", loop_scope="session")
async def pair(tmp_path_factory, migrated_postgres):
    """The processes, and games in which one person is a tap from winning, three on each shard."""
    with fresh_postgres(migrated_postgres) as url:
        async with Discord(shard_count=2) as discord:
            env = DEBUG | {"DATABASE_URL": url}
            bots = [
                BotProcess(discord, tmp_path_factory.mktemp("shard"), env=env, shard_ids=[n]) for n in (0, 1)
            ]
            ann = discord.user("Ann")
            games = [
                Sitting(bot, "spite", discord.guild(shard).channel(), (ann, discord.user("Bob")))
                for shard, bot in [*enumerate(bots)] * 3
            ]
            await put(bots[0], [endgame("spite", game.channel, game.people) for game in games])
            try:
                await asyncio.gather(*(bot.start() for bot in bots))
                yield bots, games
            finally:
                await asyncio.gather(*(bot.kill() for bot in bots))


async def test_both_rate_one_player_at_once(pair):
    bots, games = pair
    await asyncio.gather(*(game.post() for game in games))
    taps = [await game.next_tap() for game in games]
    for game, (seat, button) in zip(games, taps, strict=True):
        game.people[seat].click(game.panels[seat], button)
    await asyncio.gather(*(game.result() for game in games))

    changes = sorted([(await game.record()).changes[0] for game in games])
    assert [change.before for change in changes] == [1000, *(change.after for change in changes[:-1])]
    assert await stored.miscounted(bots[0]) == []
    for bot in bots:
        await bot.discord.until(lambda bot=bot: bot.log.count("ended: went_out") == 3)
        await check_conduct(bot)


@pytest.mark.parametrize("kind", KINDS)
async def test_a_user_installed_game_follows_its_clicks_to_the_other_shard(pair, kind):
    bots, _ = pair
    discord = bots[0].discord
    friends = discord.user("Ann"), discord.user("Bob")
    game = await Sitting(bots[0], kind, discord.dm(*friends), friends).begin()
    await game.goes_on()
    for shard in 1, 0:
        game.channel.shard = shard
        await game.move()
        await game.sit_down()
        await game.goes_on()
        assert (await game.record()).shard == shard

    boards = [frame for frame in game.table.history if stored.in_words(frame)]
    shown = stored.moves_shown(boards, await game.record())
    assert shown == sorted(shown)
    for bot in bots:
        await check_conduct(bot)


async def test_forget_me_on_one_shard_ends_a_game_on_the_other(pair, kind):
    bots, _ = pair
    discord = bots[0].discord
    game = await Sitting(bots[1], kind, discord.guild(1).channel()).begin()
    question = await game.ann.run(discord.guild(0).channel(), "forget-me").reply()
    await game.ann.click(question, "Forget me")
    await question.until(lambda message: "forgotten" in message.text)
    assert not (await game.bob.run(game.channel, "spit").reply()).ephemeral
    assert "doesn't count" in await game.result()
    for bot in bots:
        await check_conduct(bot)


async def test_one_try_at_todays_deal_follows_its_player_from_process_to_process(pair):
    bots, _ = pair
    discord = bots[0].discord
    ann, bob = discord.user("Ann"), discord.user("Bob")
    places = [discord.guild(1).channel(), discord.guild(0).channel(), discord.dm(ann, bob)]
    places += [discord.guild(1, bot_present=False).channel(), discord.dm(ann)]
    cards = set()
    for place in places:
        table = await ann.run(place, "today").reply()
        await table.until(lambda message: message.rows)
        cards.add(table.rows[0][0].custom_id)
        assert table.ephemeral
    assert len(cards) == 1

    question = await ann.click(table, "Leave").reply()
    await ann.click(question, question.rows[0][0])
    await table.until(lambda message: "no place" in message.text)
    again = await ann.run(places[0], "today").reply()
    await again.until(lambda message: "no place" in message.text)
    channels = {place.id for place in places}
    assert {each.route for each in discord.requests if each.channel_id in channels} <= {
        "callback",
        "followup",
        "token.edit",
    }
    for bot in bots:
        await check_conduct(bot)


async def test_games_in_the_bots_dm_links_to_a_game_on_the_other_shard(pair):
    bots, _ = pair
    discord = bots[0].discord
    game = await Sitting(bots[1], "spite", discord.guild(1).channel()).begin()
    listing = await game.ann.run(discord.dm(game.ann), "games").reply()
    await listing.until(lambda message: "**Bob**" in message.text)
    assert listing.rows[0][0].url.endswith(f"/{game.channel.id}/{game.table.id}")
