"""Rate limits, and times when the process can't act. Nobody loses by them."""

import asyncio
import time

from bot.chat.clock import TICK
from engine.game import Ending
from tests.process import stored
from tests.process.conduct import check_conduct
from tests.process.conftest import ONE_LOOP
from tests.process.endgames import endgame, put, with_clock
from tests.process.sitting import Sitting
from tests.wire import Rate

pytestmark = ONE_LOOP


async def test_a_click_overtakes_a_channel_edit_that_was_told_to_wait(bot, discord):
    game = await Sitting(bot, "spit").begin()
    await game.goes_on()
    discord.expire_tokens()
    discord.faults.exhaust("channel.edit", 1.5, channel=game.channel)
    discord.faults.error("token.edit", 50027, channel=game.channel)
    seat, button = await game.next_tap()
    await game.people[seat].click(game.table, button)
    (refusal,) = await discord.until(lambda: game.refused(429))

    await game.tap(1 - seat, game.table.rows[1][0])
    assert game.table.frame.route == "token.edit"
    await asyncio.sleep(refusal.at + 1.8 - time.monotonic())
    assert not any(frame.route == "channel.edit" for frame in game.table.history), (
        "the old frame stays unsent"
    )


async def test_a_click_overtakes_an_edit_that_is_queued_behind_other_tables(bot, discord):
    discord.limits.channel_edits = Rate(1, 60)
    channel = discord.guild().channel()
    first, second = [await Sitting(bot, "spit", channel).begin() for _ in range(2)]
    for game in first, second:
        discord.expire_tokens()
        fault = discord.faults.error("token.edit", 50027, channel=channel)
        refusals = len(game.refused(50027))
        await game.ann.click(game.table, "Spit!")
        await discord.until(lambda game=game, refusals=refusals: len(game.refused(50027)) == refusals + 3)
        assert fault.hits
    await first.table.until(lambda table: table.frame.route == "channel.edit")
    await second.bob.click(second.table, "Spit!")
    await second.shows(1, within=10)
    assert not second.refused(429)


async def test_a_wait_of_an_hour_on_an_edit_is_named_and_holds_the_clocks(bot, discord):
    game = await Sitting(bot, "spit").begin()
    tap = await game.first_move()
    discord.faults.rate_limit("token.edit", 3600, channel=game.channel)
    await tap()
    await bot.logged("Retrying in 3600")
    await game.stores(lambda record: record.held)

    await game.tap(0, game.table.rows[1][0])
    await game.goes_on()
    assert not (await game.record()).held
    assert len(game.refused(429)) == 1


async def test_cloudflares_block_and_a_frozen_process_cost_nobody_time(own_bot):
    bot, discord = own_bot, own_bot.discord
    left, block, freeze = 3, 2, 2 * TICK + 0.2
    hurried = Sitting(bot, "spite")
    record = with_clock(endgame("spite", hurried.channel, hurried.people), 600, left=left)
    await put(bot, [record])
    await bot.start()
    ann, channel = discord.user("Ann"), discord.guild().channel()
    began = time.time()

    discord.faults.block(block)
    ann.run(channel, "help")
    await bot.logged("asks for a wait of 2 s")
    ignored = [ann.run(channel, "spit") for _ in range(5)]
    await bot.logged("is over")
    assert discord.counts.blocked == 1
    assert bot.log.count("status 429") == 1
    assert not any(each.answered for each in ignored)
    assert len(await stored.games(bot)) == 1

    with bot.frozen():
        await asyncio.sleep(freeze)
    await bot.logged("ended: timed_out")
    (over,) = await stored.games(bot)
    assert over.outcome.ending is Ending.TIMED_OUT
    assert over.ended_at - began > left + block + freeze - 1, "less what ran before `began`"

    assert (await ann.run(channel, "spit").reply()).has_picture
    discord.counts.unanswered -= 6
    await check_conduct(bot)
