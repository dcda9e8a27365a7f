"""Downtime, lost messages and failures, on the simulated clock."""

import gc
import weakref

import pytest

from bot.games.spit.controls import SpitControls
from tests import tables
from tests.diagrams import spit
from tests.players import is_over, spite_taps, take_move
from tests.samples import sql

HOUR = 3600


def time_left(club, table):
    return min(tables.time_left(club.table(table)))


async def test_downtime_longer_than_the_clock_costs_nobody_time(club):
    table = await club.duel("spite challenge")
    challenge = await club.slash(club.cat, "spite challenge")
    await club.wait(100)
    before, countdown = time_left(club, table), table.text
    for _ in range(2):
        await club.restart(down_for=HOUR)
    assert time_left(club, table) == pytest.approx(before - 2, abs=0.5)
    assert table.text != countdown
    assert "Join" in challenge.labels[0]
    await club.wait(before)
    assert "ran out of time" in table.text


async def test_spit_comes_back_paused_until_both_tap(club):
    table = await club.duel("spit")
    await club.restart(down_for=HOUR)
    await club.wait(600)
    await club.tap(club.ann, table, "Spit!")
    await club.wait(0.1)
    assert "⏸️" in table.text
    assert "Bob: tap" in table.text
    await club.tap(club.bob, table, "Spit!")
    await club.wait(0.1)
    assert "🟠 Ready" in table.text


async def test_a_paused_race_that_nobody_returns_to_ends_without_counting(club):
    table = await club.slash(club.ann, "spit")
    await club.restart()
    await club.wait(HOUR + 1)
    assert "It doesn't count" in table.text


async def test_the_computer_finishes_its_turn_after_a_restart(club):
    table = await club.slash(club.ann, "spite computer")
    while "Your turn" not in table.text:
        await club.wait(1)
    for name in ("Drop…", "hand.0", "hold.0"):
        await club.tap(club.ann, table, name)
    await club.restart(down_for=HOUR)
    await club.wait(30)
    assert "Your turn" in table.text


async def test_table_moves_the_game_and_leaves_a_signpost(club):
    old = await club.slash(club.ann, "spit")
    new = await club.slash(club.ann, "table", club.guild.create_text_channel("lounge"))
    assert "has moved" in old.text
    assert str(new.id) in old.rows[0][0]["url"]
    await club.tap(club.ann, new, "Spit!")
    assert "The center shows" in new.text
    assert not (await club.slash(club.ann, "spit")).private


async def test_a_race_whose_table_is_deleted_ends_by_itself(club):
    table = await club.slash(club.ann, "spit")
    await club.tap(club.ann, table, "Spit!")
    club.env.backend.delete_message(table.channel_id, table.id)
    await club.wait(400)
    assert "no game" in (await club.slash(club.ann, "leave")).text


async def test_an_exception_in_one_game_is_answered_and_touches_no_other(club, monkeypatch):
    club.errors_expected = True
    anns, bobs = [await club.slash(who, "spit") for who in (club.ann, club.bob)]
    with monkeypatch.context() as patch:
        patch.setattr(SpitControls, "tap", lambda *_: 1 / 0)
        assert "Something went wrong" in (await club.tap(club.ann, anns, "Spit!")).text
    for who, table in ((club.bob, bobs), (club.ann, anns)):
        await club.tap(who, table, "Spit!")
        assert "The center shows" in table.text


async def test_a_picture_that_cannot_be_drawn_leaves_a_table_in_words(club, monkeypatch):
    club.errors_expected = True
    monkeypatch.setattr("bot.games.spit.board.picture", lambda *_, **__: 1 / 0)
    table = await club.slash(club.ann, "spit")
    assert table.alts == []
    assert "Stock: 4, 10, 4, J, K" in table.text
    assert not is_over(table)


async def test_a_finished_game_leaves_nothing_behind(club):
    table = await club.duel("spite challenge")
    await club.tap(club.ann, table, "My hand")
    await club.leave(club.ann, table)
    assert club.client.app.sessions == club.client.app.lobby.tables == {}
    assert club.client.persistent_views == []


async def test_a_quiet_game_gives_back_its_memory_and_goes_on(club):
    table = await club.duel("spite challenge", pace="daily")
    panels = {who: await club.tap(who, table, "My hand") for who in (club.ann, club.bob)}
    screens = club.client.app.sessions[club.table(table).id]
    panel, before = weakref.ref(screens.panel(0, panels[club.ann].id)), club.table(table).match
    await club.wait(HOUR)
    gc.collect()
    assert panel() is None
    assert club.table(table).match is not before
    for who, hand in panels.items():
        await take_move(club, who, hand, spite_taps(hand))
    assert "Cards dealt" not in table.text


async def test_a_race_ends_even_if_its_table_goes_while_a_spit_is_waiting(club):
    table = await club.slash(club.ann, "spit")
    await club.arrange(table, spit(mine="5♣", theirs="3♠ J♠", centers="8♣ | 8♦"))
    await club.tap(club.ann, table, "Spit!", after=0)
    club.env.backend.delete_message(table.channel_id, table.id)
    await club.wait(400)
    assert "no game" in (await club.slash(club.ann, "leave")).text


@pytest.mark.parametrize(
    "damage", ["seats = '['", "clocks = '[[], []]'", "game = 'chess'", "log = 'nonsense'", "winner = 7"]
)
async def test_a_damaged_finished_game_in_a_thread_costs_that_game_alone(club, damage):
    await club.set_up(threads=True)
    await club.duel("spite challenge")
    await club.wait(5)
    question = await club.slash(club.ann, "leave")
    await club.tap(club.ann, question, question.labels[0][0])
    await club.set_up(threads=False)
    other = await club.duel("spite challenge", club.cat, club.bob)
    await club.restart()
    await sql(club.url, f"UPDATE games SET {damage}, unshown = true WHERE own_thread AND stage = 'over'")
    assert await sql(club.url, "SELECT count(*) FROM games WHERE unshown") == [(1,)]
    club.errors_expected = "chess" not in damage
    await club.restart()
    assert club.table(other).in_play
