"""A server that has been set up, against Discord's rules for pickers and threads."""

import pytest_asyncio

from tests.process.conftest import ONE_LOOP
from tests.process.sitting import Sitting

pytestmark = ONE_LOOP


@pytest_asyncio.fixture(loop_scope="session")
async def game(bot, discord):
    """Not yet begun, in a game channel with a thread for each table."""
    game, mia = Sitting(bot, "spite"), discord.user("Mia")
    channel = game.channel
    channel.guild.moderators.add(mia)
    panel = await mia.run(channel, "club setup").reply()
    assert (await mia.pick(panel, "club-pick:game_channels", channel)).answered
    await panel.until(lambda panel: panel.frame.pickers["club-pick:game_channels"].get("default_values"))
    await mia.click(panel, custom_id="club-set:threads:on")
    await panel.until(lambda panel: "✓ On" in str(panel.labels))
    assert "⚠️" not in panel.text
    return game


async def test_a_game_in_its_own_thread_survives_the_thread_being_archived(discord, game):
    channel = game.channel
    line = (await game.challenge()).table
    await game.bob.click(line, "Accept")
    await line.until(lambda line: line.labels == [["Go to the table"]])
    game.channel = thread = discord.channels[line.id]
    game.table = await thread.message(lambda message: message.has_picture)
    assert thread.members == set(game.people)
    await game.sit_down()

    tap = await game.first_move()
    thread.archive()
    assert (await tap()).answered
    await game.shows(1)
    assert game.refused(50083)
    assert not thread.archived

    await game.leave(channel)
    await line.until(lambda line: "ended without counting" in line.text)
    assert channel.visible_to(game.bob) == [line]


async def test_a_game_that_ends_on_its_way_into_a_thread_shows_its_result_in_the_channel(discord, game):
    stall = discord.faults.stall("thread.start", 1, channel=game.channel)
    await game.challenge()
    await game.bob.click(game.table, "Accept")
    await discord.until(lambda: stall.hits)
    await game.leave()
    assert "Ann left" in await game.result()
    thread = await discord.until(lambda: discord.channels.get(game.table.id))
    await discord.until(lambda: thread.archived)
    assert thread.messages == []
