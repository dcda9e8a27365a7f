"""A server that has been set up, against Discord's rules for pickers and threads."""

import pytest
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
    assert (game.ann.pings, game.bob.pings) == ([], [line])
    await game.sit_down()

    tap = await game.first_move()
    click = tap()
    thread.archive()
    assert (await click).answered
    await game.shows(1)
    assert game.refused(50083)
    assert not thread.archived

    await game.leave(channel)
    await line.until(lambda line: "ended without counting" in line.text)
    assert channel.visible_to(game.bob) == [line]

    await discord.until(lambda: thread.hides_after == 60)
    await game.result()
    thread.archive()
    assert (await game.bob.click(game.table, "Review")).status == "stale"
    assert (await game.bob.click(line, "Review").reply()).ephemeral
    offer = await game.bob.click(line, "Rematch").reply()
    await game.ann.click(line, "Rematch")
    await offer.until(lambda offer: offer.labels == [["Go to the table"]])
    assert "ended without counting" in line.text


async def test_a_player_who_is_called_to_a_new_thread_is_notified_once(discord, game):
    seat = await game.ann.run(game.channel, "spite challenge").reply()
    await game.bob.click(seat, "Join")
    await discord.until(lambda: any("has joined" in each for each in game.ann.notifications))
    assert (len(game.ann.pings), game.bob.pings) == (1, [])


@pytest.mark.parametrize("hidden", [True, False])
async def test_while_threads_are_rate_limited_games_are_played_in_the_channel_with_whole_clocks(
    discord, game, hidden
):
    if hidden:
        limit = discord.faults.limit_threads(channel=game.channel)
    else:
        limit = discord.faults.exhaust("thread.start", 240, channel=game.channel)
    await game.begin()
    await game.stores(lambda record: not record.held)
    record = await game.record()
    assert record.place.channel_id == game.channel.id
    assert record.clock_at - record.started_at > 2.5
    assert min(record.time_left) > record.time_limit - 1

    second = await Sitting(game.bot, "spit", game.channel).begin()
    assert not any("against" in frame.text for frame in second.table.history)
    assert limit.hits == 1


async def test_the_ping_for_an_open_seat_is_not_edited_away(bot, discord):
    channel, mia = discord.guild().channel(), discord.user("Mia")
    channel.guild.moderators.add(mia)
    panel = await mia.run(channel, "club setup").reply()
    await mia.pick(panel, "club-pick:seat_role", 12345)
    await panel.changed()
    seat = await mia.run(channel, "spite challenge").reply()
    without_ping = await discord.user("Bob").run(channel, "spit", open_seat=True).reply()
    await without_ping.until(lambda message: f"/{message.id}" in message.text)
    assert (seat.pings, seat.wasted_pings) == ({"role"}, set())


async def test_a_forum_needs_the_permission_to_write_in_threads(bot, discord):
    forum, mia = discord.guild().forum(), discord.user("Mia")
    forum.guild.moderators.add(mia)
    forum.revoke("send_messages", "send_messages_in_threads")
    panel = await mia.run(forum.thread(), "club setup").reply()
    assert "missing **Send Messages in Threads**." in panel.text

    forum.grant("send_messages_in_threads")
    assert "⚠️" not in (await mia.run(forum.thread(), "club setup").reply()).text
    forum.revoke("attach_files")
    assert "missing **Attach Files**." in (await mia.run(forum.thread(), "club setup").reply()).text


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
