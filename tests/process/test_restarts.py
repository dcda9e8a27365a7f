"""Stopping, crashing, being replaced, and being cut off."""

import asyncio
import math
import time

import pytest

from bot.table.records import Stage
from engine.game import Ending
from tests.db.files import query
from tests.process import stored
from tests.process.conduct import DEBUG, check_conduct
from tests.process.conftest import ONE_LOOP
from tests.process.endgames import endgame, put, with_clock
from tests.process.fault_run import fault_run
from tests.process.sitting import KINDS, Sitting
from tests.scripted.wire_players import is_over
from tests.stored import Stored
from tests.wire import BotProcess

pytestmark = ONE_LOOP


async def in_play(bot, kind):
    game = await Sitting(bot, kind).begin()
    await game.goes_on(2)
    return game


@pytest.mark.parametrize("signal", ["SIGTERM", "SIGKILL"])
async def test_games_and_challenges_go_on_after_a_restart(own_bot, signal):
    bot, discord = await own_bot.start(), own_bot.discord
    spit, spite = await asyncio.gather(*(in_play(bot, kind) for kind in KINDS))
    challenges = [await Sitting(bot, kind).challenge() for kind in KINDS]
    open_seat = Sitting(bot, "spite")
    open_seat.table = await open_seat.ann.run(open_seat.channel, "spite challenge").reply()
    before = [await game.record() for game in (spit, spite, open_seat)]
    await bot.logged("Backed up to")
    unshown = await Sitting(bot, "spit").begin()
    discord.faults.server_error("*.edit", channel=unshown.channel, times=math.inf)
    question = await unshown.ann.run(unshown.channel, "leave").reply()
    unshown.ann.click(question, question.rows[0][0])
    await unshown.stores(lambda record: record.outcome)

    if signal == "SIGTERM":
        assert await bot.terminate(within=30) == 0
        assert bot.log.endswith("Stopped.\n")
        assert not list(bot.folder.glob("*.db-*")), "a clean stop leaves one whole file"
    else:
        await bot.kill()
    assert not is_over(unshown.table)
    discord.faults.clear()
    await bot.start()

    await unshown.result()  # which was stored but not shown, and needs no tap
    await spit.table.until(lambda table: "Paused" in table.text)
    await spit.tap(0, spit.table.rows[2][0])
    await spit.table.until(lambda table: "Bob: tap" in table.text and "Ann and" not in table.text)
    await spit.tap(1, spit.table.rows[0][0])
    await spit.table.until(lambda table: "Paused" not in table.text)
    assert [(await game.record()).log for game in (spit, spite)] == [record.log for record in before[:2]]

    await open_seat.bob.run(open_seat.channel.guild.channel(), "join", code=before[2].code).reply()
    await asyncio.gather(open_seat.sit_down(), *(game.accept() for game in challenges))
    await asyncio.gather(*(game.goes_on() for game in (spit, spite, open_seat, *challenges)))
    assert discord.counts.routes["sync"] == 1, "commands that haven't changed aren't synced again"
    assert " ERROR " not in bot.log
    await check_conduct(bot)


async def test_a_second_process_waits_and_then_takes_over(own_bot):
    old, discord = own_bot, own_bot.discord
    new = BotProcess(discord, old.folder, env=DEBUG | {"SUPPORT_CONTACT": "__help__@example.org"})
    await old.start()
    try:
        await new.start(wait=False)
        game = await in_play(old, "spite")
        await new.logged("Waiting up to")
        await game.goes_on()
        assert discord.counts.logins == 1

        discord.faults.upload = 0.2  # It stops with an edit in flight.
        await game.move()
        assert await old.terminate(within=30) == 0
        discord.faults.upload = 0
        await new.ready()
        await game.shows(await game.moves())
        await game.goes_on(2)
        page = await game.ann.run(game.channel, "help").reply()
        assert page.text.endswith(r"Report a problem: \_\_help\_\_@example.org")
        assert min(new.cpu_time, new.rss) > 0
        assert await new.terminate() == 0
        assert query(new.database, "SELECT owner FROM shards") == [(None,)], "so `status` says Down at once"
    finally:
        await new.kill()
    assert discord.counts.answered_twice == 0
    await check_conduct(old)
    await check_conduct(new)


async def test_clocks_stand_still_while_the_gateway_is_cut_off(own_bot):
    bot, discord, limit = own_bot, own_bot.discord, 2
    hurried = Sitting(bot, "spite")
    record = endgame("spite", hurried.channel, hurried.people)
    await put(bot, [with_clock(record, limit)])
    await bot.start()
    await bot.logged("has connected to Gateway")

    discord.faults.round_trip = limit * 0.6  # Resuming takes two.
    discord.gateway.drop()
    await discord.until(lambda: discord.counts.resumes, 30)
    resumed, discord.faults.round_trip = time.time(), 0
    game = await Sitting(bot, "spit").begin()

    await bot.logged("ended: timed_out")
    (record,) = [each for each in await stored.games(bot) if each.stage is Stage.OVER]
    assert record.outcome.ending is Ending.TIMED_OUT
    assert record.ended_at > resumed + limit * 0.9

    tap = await game.first_move()
    discord.gateway.drop()
    assert (await tap()).answered, "a click that was sent during the outage comes with the resume"
    await game.shows(1)
    await check_conduct(bot)


async def test_changed_commands_are_synced_and_a_reset_token_ends_it_in_one_line(own_bot):
    bot, discord = own_bot, own_bot.discord
    store = await Stored.open(stored.url_of(bot))
    await store.store.set_commands_digest(discord.bot_user.id, "an older release's")
    await store.close()
    await bot.start()
    assert discord.counts.routes["sync"] == 1

    assert (await discord.user("Ann").run(discord.guild().channel(), "help").reply()).text
    discord.gateway.close(4004)
    assert await bot.exited() == 2
    assert "rejected DISCORD_TOKEN" in bot.log.splitlines()[-1]
    assert discord.counts.logins == 1
    await check_conduct(bot)


async def test_a_short_fault_run(tmp_path):
    report = await fault_run(tmp_path, kills=2, tables=6, uptime=1.5)
    assert report.lost + report.stuck + report.miscounted + report.errors == []
    assert report.positions_checked > 0
    assert report.finished > 0
