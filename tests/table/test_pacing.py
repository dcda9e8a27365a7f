"""When the computer moves, on virtual time."""

import asyncio
import statistics
from dataclasses import replace
from functools import partial

import pytest

from bot.games.spit import GAME
from bot.games.spit.levels import FASTEST, NUDGE, rival_pace
from bot.table import computer
from engine.cards import pile
from engine.game import Ending, Outcome
from engine.match import Match
from engine.spit.moves import Play, Slap, Spit
from engine.spit.rules import Layout, SpitPosition
from engine.spit.view import Phase
from tests.scripted import blind, virtual_time
from tests.scripted.attentive import Attentive
from tests.scripted.virtual_table import Link, new_record, play
from tests.tables import set_match, unstored_table

PACE = 2.0


@pytest.fixture
def steady(monkeypatch):
    monkeypatch.setattr(computer, "SPREAD", 0)


def race(person, opponent):
    """Centers 8♣ and K♣, under these two stocks."""
    layouts = [Layout(tuple(map(pile, stock.split("|"))), pile("4♦ 4♠")) for stock in (person, opponent)]
    return SpitPosition(b"pacing", tuple(layouts), (pile("J♦ 8♣"), pile("K♣")), phase=Phase.RACE)


def computer_moves(position, frames, person=(), seed="pacing"):
    """When the computer moves and how, given when frames are delivered and when the person moves."""

    async def watch(loop):
        table = unstored_table(GAME, new_record(seed, PACE), loop)
        set_match(table, Match.replay(position))
        reached = {}
        table.watchers.append(lambda _: reached.setdefault(len(table.match.entries), round(loop.now(), 2)))
        for at in frames:
            loop.call_at(at, lambda: table.shown(table.match.position))
        for at, move in person:
            loop.call_at(at, table.move, 0, move)
        await asyncio.sleep(100)
        entries = enumerate(table.match.entries, start=1)
        return [(reached[count], entry.move) for count, entry in entries if entry.seat == 1]

    return virtual_time.run(watch)


def test_its_time_starts_with_the_delivered_frame(steady):
    position = race("5♣||||", "5♦ 9♥||||")
    assert computer_moves(position, frames=[]) == []
    assert computer_moves(position, frames=[30]) == [(32, Play(0, 0))]


def test_it_stands_still_while_the_frame_of_a_persons_move_is_stalled(steady):
    position = race("5♣ A♦||||", "5♦ 9♥||||")
    assert computer_moves(position, frames=[0, 20], person=[(1.5, Play(0, 1))]) == [(20.5, Play(0, 0))]


def test_it_starts_afresh_when_its_move_is_spoiled(steady):
    position = race("5♣ 7♦||||", "9♥|6♥|||")
    assert computer_moves(position, frames=[0, 2], person=[(1.5, Play(0, 0))]) == [(4, Play(1, 0))]


@pytest.mark.parametrize("person", ["5♣||||", "7♦||||"], ids=["stuck", "beaten to the pile"])
def test_it_waits_for_its_own_frame_when_the_person_must(steady, person):
    moves = computer_moves(race(person, "10♥ 9♥||||"), frames=[0, 2.8])
    assert [at for at, _ in moves] == [2, 4.8]


@pytest.mark.parametrize(("delivered", "second_move"), [(2.8, 4), (30, 30.8)], ids=["lag", "stall"])
def test_it_thinks_on_while_the_person_can_but_never_outruns_a_frame(steady, delivered, second_move):
    moves = computer_moves(race("A♦||||", "10♥ 9♥||||"), frames=[0, delivered])
    assert [at for at, _ in moves] == [2, second_move]


def test_it_has_no_head_start_at_the_slap(steady):
    assert computer_moves(race("A♦||||", "9♥||||"), frames=[0, 10]) == [(2, Play(0, 0)), (12, Slap(1))]


def test_it_never_taps_spit():
    position = race("5♣||||", "5♦||||")
    assert position.legal_moves(1) == [Spit()]
    assert computer_moves(position, frames=[0, 10]) == []


def test_its_reaction_times_vary_around_its_pace():
    position = race("5♣||||", "5♦ 9♥||||")
    times = [computer_moves(position, frames=[0], seed=str(seed))[0][0] for seed in range(200)]
    fast, median, slow = statistics.quantiles(times, n=4)
    assert fast < 0.8 * PACE < 0.9 * PACE < median < 1.1 * PACE < 1.25 * PACE < slow


def test_a_whole_game_through_every_kind_of_lag_ends_and_repeats():
    game = partial(play, partial(Attentive, think=1), 3.5, Link(0.4, upload=0.8, burst=3), "lag")
    record = game()
    assert record.outcome == Outcome(Ending.WENT_OUT, 0)
    assert game() == record


def test_sweeping_the_row_wins_nothing():
    record = play(partial(blind.Blind, habit=blind.sweep, slap=2), 3.5, Link(0.4), "sweep")
    assert record.outcome.winner != 0


@pytest.mark.parametrize("think", [1, 4])
def test_rival_takes_the_pace_of_a_player_far_from_its_own(think):
    last = play(partial(Attentive, think=think), 2.5, Link(), "rival")
    assert rival_pace(last) == pytest.approx(think, rel=0.25)


@pytest.mark.parametrize(
    ("pace", "winner", "expected"),
    [(2, 0, 2 / NUDGE), (2, 1, 2 * NUDGE), (2, None, 2), (FASTEST, 0, FASTEST)],
)
def test_rival_otherwise_follows_the_result(pace, winner, expected):
    last = replace(new_record("rival", pace), outcome=Outcome(Ending.LEFT, winner))
    assert rival_pace(last) == pytest.approx(expected)
