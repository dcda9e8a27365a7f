"""A player's clock runs only while they can move."""

import re
from dataclasses import replace

import pytest

from bot.db.errors import StoreError
from tests.diagrams import spit, spite
from tests.players import is_over, spit_taps, take_move
from tests.table.test_endings import behind, either_game
from tests.tables import set_match, time_left

HOUR, DAY = 3600, 24 * 3600


def deadline(screen):
    return int(re.search(r"<t:(\d+):R>", screen.text)[1])


async def losing(club, command, **options):
    """Ann is on turn, and far enough behind to lose on time."""
    table = await club.duel(command, **options)
    await club.arrange(table, behind(command, 5))
    return table


async def test_a_host_that_slept_for_a_day_redraws_countdowns_and_costs_nobody_the_game(club):
    table = await losing(club, "spite challenge", pace="daily")
    before = deadline(table)
    club.clock.jumped += 25 * HOUR
    await club.wait(club.heartbeat + 1)
    assert deadline(table) == pytest.approx(before + 25 * HOUR, abs=1)
    await club.restart()
    assert min(time_left(club.table(table))) == pytest.approx(DAY - club.heartbeat, abs=5)


async def test_a_clock_set_back_between_a_frame_and_a_tap_changes_no_reaction_time(club):
    table = await club.slash(club.ann, "spit", level="rival")
    while not (taps := spit_taps(table)) or not taps[0].startswith("stock"):
        await take_move(club, club.ann, table, taps)
    club.clock.jumped -= 2
    await take_move(club, club.ann, table, taps)
    assert re.search(r"\b0p\d\d\+\d", club.table(table).record.log)


async def test_a_stored_negative_reaction_time_opens_and_rival_still_plays(club):
    table = await club.slash(club.ann, "spit", level="rival")
    await club.tap(club.ann, table, "Spit!")
    live = club.table(table)
    club._as_the_bot(set_match, live, replace(live.match, log="0s+-1200"))
    await club.leave(club.ann, table)
    assert "Reaction times" in (await club.tap(club.ann, table, "Review")).text
    assert not (await club.slash(club.ann, "spit", level="rival")).private


async def test_a_clock_set_back_during_a_daily_turn_changes_no_timeout(club):
    table = await club.duel("spite challenge", pace="daily")
    club.clock.jumped -= 2
    await club.wait(DAY + 1)
    assert "ran out of time" in table.text


async def test_a_clock_set_back_during_a_race_makes_no_flood_and_no_long_lock(club):
    table = await club.slash(club.ann, "spit")
    await club.arrange(table, spit(mine="9♥ | 5♣", centers="8♣ | K♣"))
    for _ in range(30):
        await club.tap(club.ann, table, "center.0", after=0.2)
    await club.tap(club.ann, table, "stock.0.1")
    club.clock.jumped -= 600
    assert await club.tap(club.ann, table, "stock.0.0", after=2) is None
    assert len(club.table(table).match.entries) == 1


@either_game
async def test_clocks_are_held_while_moves_cannot_be_stored(club, monkeypatch, command):
    club.errors_expected = True
    table = await losing(club, command)

    async def locked(_):
        raise StoreError("The database is locked by another program.")

    with monkeypatch.context() as patch:
        patch.setattr(club.store.games, "save", locked)
        answer = await club.slash(club.ann, "play", move="9h" if command == "spit" else "drop 5 1")
        await club.wait(600)
        assert "couldn't be saved" in answer.text
    await club.wait(100)
    assert not is_over(table)
    assert "couldn't be saved" not in table.text
    await club.wait(300)
    assert "Ann ran out of time" in table.text


@either_game
@pytest.mark.parametrize("mishap", ["channel deleted", "bot removed"])
async def test_a_game_that_loses_its_channel_is_held_and_ends_without_counting(club, command, mishap):
    game_id = club.table(await losing(club, command)).id
    if mishap == "channel deleted":
        club.env.backend.delete_channel(club.channel.id)
    else:
        club.env.backend.remove_guild(club.guild.id)
    await club.wait(HOUR / 2)
    await club.restart(down_for=60)
    await club.wait(HOUR / 2)
    assert (await club.store.games.load(game_id)).outcome is None
    await club.wait(HOUR)
    record = await club.store.games.load(game_id)
    assert (record.outcome.counts, record.changes) == (False, (None, None))


@either_game
async def test_a_game_that_lost_its_channel_goes_on_with_full_clocks_once_it_is_posted_again(club, command):
    await losing(club, command)
    lounge = club.guild.create_text_channel("lounge")
    await club.wait(170)
    club.env.backend.delete_channel(club.channel.id)
    await club.wait(HOUR / 2)
    table = await club.slash(club.bob, "table", lounge)
    await club.wait(170)
    assert not is_over(table)
    await club.wait(140)
    assert "Ann ran out of time" in table.text


async def test_deleting_the_table_does_not_escape_a_loss_to_the_computer(club):
    table = await club.slash(club.ann, "spit", level="hard")
    await club.arrange(table, spit(mine="5♦ " * 19 + "Q♥", theirs="J♠ 5♥ 6♥ 7♦", centers="8♣ | 2♣"))
    game_id = club.table(table).id
    club.env.backend.delete_message(table.channel_id, table.id)
    await club.wait(400)
    record = await club.store.games.load(game_id)
    assert (record.outcome.winner, record.outcome.leaver) == (1, 0)


async def test_a_live_turn_is_five_minutes_in_all_with_seconds_back_for_each_play(club):
    table = await club.duel("spite challenge")
    await club.arrange(table, spite(cards="A♠ 2♠ 3♠ 9♦"))
    panel = await club.tap(club.ann, table, "My hand", after=0)
    for slot in range(3):
        await club.tap(club.ann, panel, f"hand.{slot}", after=90)
    await club.wait(40)
    assert not is_over(table)
    await club.wait(6)
    assert "Ann ran out of time" in table.text
