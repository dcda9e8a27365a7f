"""Discord's error answers, and what the players see after each."""

import asyncio

import pytest

from tests.process import stored
from tests.process.conftest import ONE_LOOP
from tests.process.sitting import AGAINST_COMPUTER, Sitting

pytestmark = ONE_LOOP


async def test_10062_a_click_answered_too_late_still_counts_once(discord, game):
    tap = await game.first_move()
    discord.limits.answer_within = 0.1
    discord.faults.stall("callback", 0.2, channel=game.channel)
    assert not (await tap()).answered
    discord.limits.answer_within = 3
    await game.shows(1)
    assert len(await discord.until(lambda: game.refused(10062))) == 1


async def test_10062_a_command_answered_too_late_leaves_no_game_in_the_way(discord):
    ann, channel = discord.user("Ann"), discord.guild().channel()
    discord.limits.answer_within = 0.1
    discord.faults.stall("callback", 0.2, channel=channel)
    ann.run(channel, "spit")
    await discord.until(lambda: discord.counts.late)
    discord.limits.answer_within = 3
    assert (await ann.run(channel, "spit").reply()).has_picture


async def test_40060_a_click_whose_answer_is_repeated_counts_once(discord, game):
    tap = await game.first_move()
    discord.faults.drop("callback", after=True, channel=game.channel)
    click = await tap()
    await game.shows(1)
    await discord.until(lambda: game.refused(40060))
    assert click.followups == []


async def test_40060_a_command_whose_answer_is_repeated_starts_one_game(bot, discord, kind):
    ann, channel = discord.user("Ann"), discord.guild().channel()
    discord.faults.drop("callback", after=True, channel=channel)
    table = await ann.run(channel, AGAINST_COMPUTER[kind]).reply()
    assert table.has_picture
    assert discord.counts.errors[40060] == 1

    changed = table.changed()
    await ann.click(table, table.rows[1][1])
    await changed
    (record,) = [record for record in await stored.games(bot) if record.seat_of(ann.id) == 0]
    assert record.message_id == table.id


@pytest.mark.parametrize("code", [50027, 10015])
async def test_dead_tokens_give_way_to_the_channel_and_an_old_panel_still_works(bot, discord, code):
    game = await Sitting(bot, "spite").begin()
    discord.limits.dead_token_code = code
    discord.expire_tokens()
    await game.goes_on(2)
    assert game.table.frame.route == "channel.edit"
    assert 1 <= len(game.refused(code)) <= 6, "each dead token is tried once at most"


async def test_10008_a_deleted_table_comes_back_anywhere_in_the_server(discord, game):
    tap = await game.first_move()
    stall = discord.faults.stall("token.edit", 0.2, channel=game.channel, times=3)
    await tap()
    await discord.until(lambda: stall.hits)
    game.table.delete()
    await discord.until(lambda: game.refused(10008))
    discord.faults.clear()

    await game.post(game.channel.guild.channel())
    await game.shows(1)
    await game.goes_on()


async def test_a_game_in_a_deleted_thread_can_be_posted_again_and_left(bot, discord, kind):
    channel = discord.guild().channel()
    game = await Sitting(bot, kind, channel.thread()).begin()
    game.channel.delete()
    await game.post(channel.thread())
    await game.goes_on()

    game.channel.delete()
    await game.leave(channel)
    assert (await game.record()).outcome.leaver == 0
    assert (await game.ann.run(channel, AGAINST_COMPUTER[kind]).reply()).has_picture


@pytest.mark.parametrize("missing", ["**View Channel**", "No pings here"])
async def test_50001_without_the_channel_any_click_keeps_the_table_current(bot, discord, missing):
    channel = discord.guild(commands_only=missing == "No pings here").channel()
    channel.revoke("view_channel")
    game = await Sitting(bot, "spite", channel).begin()
    discord.expire_tokens()
    await game.move()
    await game.sit_down()
    await game.goes_on()
    assert game.table.text.count(missing) == 1

    discord.expire_tokens()
    question = await game.ann.click(game.table, "Leave").reply()
    await game.ann.click(question, question.rows[0][0])
    await game.result()
    assert len(game.refused(50001)) <= 2


async def test_50001_the_line_goes_when_the_permission_is_back(game):
    game.channel.revoke("view_channel")
    await game.goes_on()
    assert "View Channel" in game.table.text

    game.channel.grant("view_channel")
    await game.goes_on()
    assert "View Channel" not in game.table.text


async def test_50083_a_table_catches_up_when_its_thread_is_reopened(bot, discord, kind):
    game = await Sitting(bot, kind, discord.guild().channel().thread()).begin()
    tap = await game.first_move()
    discord.faults.stall("callback", 0.1, channel=game.channel)
    click = tap()
    game.channel.archive()
    assert (await click).answered
    await discord.until(lambda: any(request.route == "channel.edit" for request in game.refused(50083)))

    await game.ann.run(game.channel, "help").reply()  # any new message reopens a thread
    await game.sit_down()
    await game.goes_on()


async def test_50013_without_attach_files_play_goes_on_in_words(game):
    game.channel.revoke("attach_files")
    await game.goes_on(2)
    assert not game.table.has_picture
    assert game.table.text.count("**Attach Files**") == 1
    assert len(game.refused(50013)) <= 3, "each message finds out once at most"


async def test_50013_on_a_picture_that_was_thought_allowed(discord, game):
    tap = await game.first_move()
    discord.faults.error("*.edit", 50013, channel=game.channel, uploads=True, seconds=60)
    await tap()
    await game.shows(1)
    assert game.table.text.count("**Attach Files**") == 1


async def test_without_send_messages_play_goes_on_and_one_line_says_so(game):
    game.channel.revoke("send_messages")
    await game.goes_on()
    assert game.table.text.count("**Send Messages**") == 1

    game.channel.grant("send_messages")
    await game.goes_on()
    assert "Send Messages" not in game.table.text


async def test_400001_with_uploads_blocked_play_goes_on_in_words(game):
    game.channel.guild.uploads_blocked = True
    await game.goes_on(2)
    assert not game.table.has_picture
    assert game.table.text.count("blocking uploads") == 1
    assert 1 <= len(game.refused(400001)) <= 3, "each message finds out once at most"


async def test_30046_an_old_table_waits_out_the_limit(bot, discord):
    game = await Sitting(bot, "spite").begin()
    discord.expire_tokens()
    discord.faults.error("channel.edit", 30046, channel=game.channel)
    await game.goes_on(2)
    assert len(game.refused(30046)) == 1


TROUBLE = {
    "a burst of 429s": lambda faults, route, **when: faults.rate_limit(route, 0.1, times=7, **when),
    "502": lambda faults, route, **when: faults.server_error(route, 502, **when),
    "503 after taking effect": lambda faults, route, **when: faults.server_error(
        route, 503, after=True, **when
    ),
    "dropped": lambda faults, route, **when: faults.drop(route, times=2, **when),
}


@pytest.mark.parametrize("route", ["token.edit", "channel.edit"])
async def test_a_frame_gets_through_passing_trouble_with_no_further_tap(bot, discord, route):
    """The kinds of trouble are waited out side by side, each in a channel of its own."""
    games = {
        trouble: await Sitting(bot, "spit" if route == "token.edit" else "spite").begin()
        for trouble in TROUBLE
    }
    taps = await asyncio.gather(*(game.first_move() for game in games.values()))
    discord.expire_tokens()
    faults = {
        trouble: TROUBLE[trouble](discord.faults, route, channel=game.channel)
        for trouble, game in games.items()
    }
    await asyncio.gather(*(tap() for tap in taps))
    for trouble, game in games.items():
        await game.shows(1)
        assert game.table.has_picture, trouble
        assert faults[trouble].hits == faults[trouble].times, trouble


@pytest.mark.parametrize("trouble", ["server_error", "drop"])
async def test_an_answer_that_fails_once_is_given_again(bot, discord, trouble):
    game = await Sitting(bot, "spit").begin()
    tap = await game.first_move()
    fault = getattr(discord.faults, trouble)("callback", channel=game.channel)
    assert (await tap()).answered
    await game.shows(1)
    assert fault.hits == 1
