"""What reaches a player who isn't looking at the channel."""

import pytest

from tests.process.conftest import ONE_LOOP
from tests.process.sitting import Sitting

pytestmark = ONE_LOOP

TITLES = {"spit": "Spit", "spite": "Spite & Malice"}


async def test_a_challenge_notifies_with_text_and_then_becomes_the_table(bot, kind):
    game = await Sitting(bot, kind).challenge()
    (notification,) = game.bob.notifications
    assert "Ann" in notification
    assert TITLES[kind] in notification

    await game.accept()
    assert game.table.has_picture
    assert not game.table.frame.content


async def test_a_turn_ping_says_who_is_waiting_and_in_which_game(discord, arranged):
    game = arranged["reminder", "spite"]
    (notification,) = await discord.until(lambda: game.ann.notifications)
    assert "your move in Spite & Malice against **Bob**" in notification
    assert (await game.ann.click(game.ann.pings[0], "My hand").reply()).has_picture


async def test_a_challenger_is_told_when_discord_makes_the_challenge_private(bot, discord, kind):
    game = Sitting(bot, kind, discord.guild(bot_present=False).channel())
    game.channel.deny(game.ann, "use_external_apps")
    await game.challenge()
    await game.table.until(lambda message: "**Use External Apps**" in message.text)
    assert game.table.ephemeral
    assert not game.table.rows

    game.channel.deny(game.ann)
    await game.begin()
    game.channel.deny(game.bob, "use_external_apps")
    assert "**Use External Apps**" in (await game.bob.run(game.channel, "table").reply()).text
    await game.goes_on()


@pytest.mark.parametrize("member", [True, False])
async def test_a_challenger_is_told_when_the_target_cannot_see_the_channel(bot, kind, member):
    game = Sitting(bot, kind)
    if member:
        game.channel.deny(game.bob, "view_channel")
    else:
        game.channel.guild.outsiders.add(game.bob)
    await game.challenge()
    assert game.table.ephemeral
    assert "**Bob** can't see this channel" in game.table.text
