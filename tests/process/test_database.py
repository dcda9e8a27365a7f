"""A database that is locked or full."""

import sqlite3
from contextlib import closing, contextmanager

import psutil
import pytest

from tests.process import stored
from tests.process.conftest import ONE_LOOP
from tests.process.sitting import Sitting

pytestmark = ONE_LOOP


@contextmanager
def locked(bot):
    with closing(sqlite3.connect(bot.database)) as other:
        other.execute("BEGIN IMMEDIATE")
        yield


@contextmanager
def full(bot):
    """No file of the process can be written to."""
    if not hasattr(psutil, "RLIMIT_FSIZE"):
        pytest.skip("needs a system that can limit another process's files")
    process = psutil.Process(bot.pid)
    before = process.rlimit(psutil.RLIMIT_FSIZE)
    process.rlimit(psutil.RLIMIT_FSIZE, (0, before[1]))
    try:
        yield
    finally:
        process.rlimit(psutil.RLIMIT_FSIZE, before)


@pytest.mark.parametrize("trouble", [locked, full])
async def test_a_move_that_cannot_be_stored_is_taken_back_and_never_shown(bot, game, trouble):
    tap = await game.first_move()
    with trouble(bot):
        assert (await tap()).answered
        await game.table.until(lambda table: "couldn't be saved" in table.text)
    assert trouble.__name__ in game.table.text
    boards = [frame for frame in game.table.history if stored.in_words(frame)]
    assert set(stored.moves_shown(boards, await game.record())) == {0}

    await game.shows(0)
    await game.goes_on()
    assert "couldn't be saved" not in game.table.text


async def test_a_typed_move_that_cannot_be_stored_is_not_reported_as_made(bot, discord):
    game = await Sitting(bot, "spite").begin()
    mover = game.people[(await game.next_tap())[0]]
    move, *_ = (await mover.autocomplete(game.channel, "play", "move")).choices.values()
    discord.faults.round_trip = 0.3  # The refusal comes while the answer is on its way.
    with full(bot):
        reply = await mover.run(game.channel, "play", move=move).reply()
    assert "couldn't be saved" in reply.text
    assert await game.moves() == 0


async def test_leaving_that_cannot_be_stored_is_not_reported_as_done(bot, discord):
    game = await Sitting(bot, "spit").begin()
    question = await game.ann.run(game.channel, "leave").reply()
    discord.faults.round_trip = 0.3
    with full(bot):
        game.ann.click(question, "Leave")
        answer = await game.channel.message(
            lambda each: each.ephemeral and ("You left" in each.text or "couldn't be saved" in each.text)
        )
    assert "couldn't be saved" in answer.text
    assert (await game.record()).outcome is None


async def test_a_game_that_cannot_be_stored_does_not_begin(bot, discord):
    ann, channel = discord.user("Ann"), discord.guild().channel()
    with locked(bot):
        refusal = await ann.run(channel, "spit").reply()
    assert "locked" in refusal.text
    assert (await ann.run(channel, "spit").reply()).has_picture


async def test_a_table_posted_while_nothing_can_be_stored_is_found_again(bot):
    game = await Sitting(bot, "spit").begin()
    elsewhere = game.channel.guild.channel()
    with locked(bot):
        await game.ann.run(elsewhere, "table").reply()
    game.table = await bot.discord.until(
        lambda: next((each for each in (*elsewhere.messages, game.table) if each.has_picture), None)
    )
    await game.sit_down()
    await game.goes_on()
    record = await game.record()
    assert (record.place.channel_id, record.message_id) == (game.table.channel.id, game.table.id)
