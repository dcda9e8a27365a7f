"""A table in words comes with the answer to a click."""

import pytest_asyncio

from tests.process import stored
from tests.process.conftest import ONE_LOOP
from tests.process.sitting import Sitting
from tests.process.test_database import locked

pytestmark = ONE_LOOP


@pytest_asyncio.fixture(loop_scope="session")
async def game(bot, kind):
    game = Sitting(bot, kind)
    game.channel.revoke("attach_files")
    return await game.begin()


async def test_the_answer_carries_the_stored_move_and_its_token_serves_afterwards(discord, game):
    answers = []
    for _ in range(3):  # on a slow machine, an answer may rightly stop waiting for its frame
        seat, button = await game.next_tap()
        click = await game.tap(seat, button)
        answers.append((click.answer, game.panels[seat].frame.route))
    assert (7, "callback") in answers
    await game.goes_on()
    assert not any(frame.route == "channel.edit" for frame in game.table.history)


async def test_the_answer_neither_waits_for_a_slow_database_nor_shows_an_unstored_move(bot, game):
    tap = await game.first_move()
    with locked(bot):
        click = await tap()
        assert click.answer == 6
        assert stored.moves_shown([game.table.frame], await game.record()) == [0]
    await game.shows(1)


async def test_a_refused_answer_is_given_silently_and_the_frame_follows(discord, game):
    tap = await game.first_move()
    discord.faults.error("callback", 50035, channel=game.channel)
    assert (await tap()).answer == 6
    await game.shows(1)


async def test_a_click_is_answered_silently_while_an_edit_is_in_flight(bot, discord):
    game = Sitting(bot, "spit")
    game.channel.revoke("attach_files")
    await game.begin()
    stall = discord.faults.stall("callback", 0.5, channel=game.channel)
    first = game.ann.click(game.table, "Spit!")
    await discord.until(lambda: stall.hits)
    assert (await game.bob.click(game.table, "Spit!")).answer == 6
    await first
    await game.shows(1)
