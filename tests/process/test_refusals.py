"""Refusals that have no remedy of their own. None leaves a player guessing, or in a game they can't see."""

import math

import pytest

from tests.process.conftest import ONE_LOOP
from tests.process.sitting import AGAINST_COMPUTER, Sitting

pytestmark = ONE_LOOP


async def told(channel, user, words):
    return await channel.message(lambda message: message.owner is user and words in message.text)


async def test_a_table_whose_picture_is_refused_is_shown_in_words(discord, kind):
    ann, channel = discord.user("Ann"), discord.guild().channel()
    fault = discord.faults.error(
        "*", 50035, field="attachments.0", uploads=True, times=math.inf, channel=channel
    )
    table = await ann.run(channel, AGAINST_COMPUTER[kind]).reply()
    assert table.rows
    assert "Discord refused" in table.text
    assert fault.hits == 1


async def test_a_replay_whose_picture_is_refused_says_so(bot, discord):
    game = await Sitting(bot, "spit").begin()
    await game.leave()
    await game.result()
    discord.faults.error("*", 40005, uploads=True, channel=game.channel)
    assert "Discord refused" in (await game.ann.click(game.table, "Replay").reply()).text


@pytest.mark.parametrize("code", [50035, 50013, 50001, 50083, 10008, 160005, 200000])
async def test_a_new_game_that_cannot_be_shown_is_called_off(discord, code):
    ann, channel = discord.user("Ann"), discord.guild().channel()
    discord.faults.error("*.edit", code, times=math.inf, channel=channel)
    ann.run(channel, "spit")
    await told(channel, ann, "called it off")
    assert not any(message.thinking for message in channel.messages)

    discord.faults.clear()
    assert (await ann.run(channel, "spit").reply()).has_picture


async def test_a_try_at_todays_deal_that_cannot_be_shown_is_kept(discord):
    ann, channel = discord.user("Ann"), discord.guild().channel()
    discord.faults.error("*.edit", 50035, times=math.inf, channel=channel)
    ann.run(channel, "today")
    await told(channel, ann, "Your try is kept")
    table = await ann.run(discord.dm(ann), "today").reply()
    await table.until(lambda message: any(button.label == "Leave" for button in message.buttons))


async def test_both_are_told_when_an_accepted_challenge_cannot_be_shown(bot, discord, kind):
    game = await Sitting(bot, kind).challenge()
    discord.faults.error("*.edit", 50035, times=math.inf, channel=game.channel)
    await game.bob.click(game.table, "Accept")
    for user in game.people:
        await told(game.channel, user, "called it off")
    assert not (await game.record()).outcome.counts


@pytest.mark.parametrize("cured", [True, False])
async def test_a_game_under_way_is_held_and_called_off_only_if_a_second_try_fails(discord, game, cured):
    tap = await game.first_move()
    discord.faults.error("*.edit", 50035, times=math.inf, channel=game.channel)
    mover = (await tap()).user
    await told(game.channel, mover, "clocks are stopped")
    await discord.until(lambda: any(request.route == "channel.edit" for request in game.refused(50035)))

    if cured:
        discord.faults.clear()
        await game.post()
        await game.goes_on()
        assert not (await game.record()).held
    else:
        mover.run(game.channel, "table")
        await told(game.channel, mover, "called it off")
        assert not (await game.record()).outcome.counts


@pytest.mark.parametrize("command", ["learn", "ranking"])
async def test_any_other_reply_that_cannot_be_filled_in_ends_in_a_private_word(discord, command):
    ann, channel = discord.user("Ann"), discord.guild().channel()
    discord.faults.error("*.edit", 50035, times=math.inf, channel=channel)
    ann.run(channel, command, game="spit")
    await told(channel, ann, "Please try again")
    assert not any(message.thinking for message in channel.messages)
