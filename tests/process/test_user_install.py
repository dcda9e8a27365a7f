"""Two friends in their own DM, where the bot has nothing but interaction tokens."""

import pytest
import pytest_asyncio

from tests.process.conftest import ONE_LOOP
from tests.process.sitting import Sitting

pytestmark = ONE_LOOP


@pytest_asyncio.fixture(loop_scope="session")
async def game(bot, discord, kind):
    friends = discord.user("Ann"), discord.user("Bob")
    game = await Sitting(bot, kind, discord.dm(*friends), friends).begin()
    yield game
    routes = {request.route for request in discord.requests if request.channel_id == game.channel.id}
    assert routes <= {"callback", "followup", "token.edit"}


async def test_a_game_is_played_to_its_end_and_says_what_it_cannot_do(game):
    assert "No pings here" in game.table.text
    await game.goes_on(3)
    await game.leave()
    assert "Ann left" in await game.result()


async def test_after_a_quiet_quarter_of_an_hour_taps_bring_the_table_up_to_date(discord, game):
    discord.expire_tokens()
    await game.move()
    await game.sit_down()
    await game.goes_on()


@pytest.mark.parametrize("place", ["dm", "server"])
async def test_the_friends_rematch_is_played_by_tokens_too(bot, discord, place):
    friends = ann, bob = discord.user("Ann"), discord.user("Bob")
    channel = discord.dm(*friends) if place == "dm" else discord.guild(bot_present=False).channel()
    game = await Sitting(bot, "spite", channel, friends).begin()
    await game.leave()
    await game.result()

    rematch = Sitting(bot, "spite", channel, (bob, ann))
    rematch.table = await bob.click(game.table, "Rematch").reply()
    await rematch.accept()
    discord.expire_tokens()
    await rematch.move()
    await rematch.sit_down()
    await rematch.goes_on()
    assert not rematch.refused(50001)


async def test_a_seat_taken_by_its_code_becomes_the_table_at_the_next_tap(discord):
    ann, bob = discord.user("Ann"), discord.user("Bob")
    channel = discord.dm(ann, bob)
    seat = await ann.run(channel, "spit", open_seat=True).reply()
    await discord.until(lambda: str(seat.id) in seat.text)
    discord.expire_tokens()
    await bob.run(channel, "join", code=seat.text.split("`")[1]).reply()
    await bob.click(seat, "Join")
    await seat.until(lambda table: any(button.label == "Leave" for row in table.rows for button in row))
