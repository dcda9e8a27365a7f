import hashlib
import random

import pytest

from engine.cards import pile
from engine.game import Ending
from engine.spite_malice import search
from engine.spite_malice.computer import Level, choose
from engine.spite_malice.moves import Drop, Play, Source
from engine.spite_malice.rules import Cards, SpitePosition
from engine.spite_malice.scoring import Scorer
from tests.engine.spite_games import played_out, with_hidden_cards_mixed

every_level = pytest.mark.parametrize("level", Level)


def cards(side, hand, holds):
    piles = [pile(hold) for hold in holds.split("|")]
    return Cards(pile(side), (*pile(hand), *[None] * 5)[:5], (*piles, *[()] * 4)[:4])


def table(centers, side, hand, holds="", their_side="Q♠ Q♣", their_holds="", draw="J♠ J♣ J♦ J♥ " * 4):
    """Seat 0 to move. Centers are given by height; piles go from bottom to top, hold piles split by |."""
    run = pile("A♣ 2♣ 3♣ 4♣ 5♣ 6♣ 7♣ 8♣ 9♣ 10♣ J♣")
    players = (cards(side, hand, holds), cards(their_side, "10♠ 10♠", their_holds))
    return SpitePosition(b"test", players, pile(draw), 0, tuple(run[:height] for height in centers))


def turn_of(position, level):
    """The cards that the level plays to the centers, and the position when its turn is over."""
    played, turn = [], position.turn
    while position.turn == turn and not position.outcome:
        view = position.observe(0)
        move = choose(view, level)
        if isinstance(move, Play):
            played.append(str(view.card_at(move.source, move.index)))
        position = position.play(0, move)
    return " ".join(played), position


def game(seed, levels, size=10):
    return played_out(SpitePosition.deal(bytes([seed]), size), lambda view: choose(view, levels[view.seat]))


@pytest.mark.parametrize(
    ("level", "digest"),
    [("average", "f4366664f0910a66"), ("clever", "c524617cd60aae64"), ("ruthless", "32d447fc084128a1")],
)
def test_games_for_two_keep_their_deals_logs_and_computer_moves(level, digest):
    games = hashlib.sha256()
    for seed in range(6):
        opening = SpitePosition.deal(b"%d" % seed, (10, 15, 20)[seed % 3])
        match = played_out(opening, lambda view: choose(view, Level(level)))
        games.update(
            f"{match.log} {match.position.outcome.ending} {match.position.outcome.winner}\n".encode()
        )
    assert games.hexdigest()[:16] == digest


@every_level
def test_hidden_cards_never_change_a_move(level):
    match, chance = game(1, (level, level)), random.Random(1)
    for position, entry in zip(match.positions(), match.entries, strict=False):
        mixed = with_hidden_cards_mixed(position, entry.seat, chance)
        assert mixed.draw != position.draw
        assert choose(mixed.observe(entry.seat), level) == entry.move


@every_level
def test_games_end_in_good_time_and_no_side_card_that_fits_is_passed_over(level):
    for seed in range(8):
        match = game(seed, (level, level))
        assert match.position.outcome.ending is Ending.WENT_OUT
        assert match.position.turn < 120
        for position, entry in zip(match.positions(), match.entries, strict=False):
            first = position.legal_moves(entry.seat)[0]
            if isinstance(first, Play) and first.source is Source.SIDE:
                assert entry.move.source is Source.SIDE


@every_level
def test_the_side_card_is_played_even_when_that_hands_over_the_game(level):
    position = table((4, 0, 0), side="9♥ 5♦", hand="9♣ 9♦", their_side="6♠")
    assert choose(position.observe(0), level) == Play(Source.SIDE, 0, 0)


@every_level
def test_digs_through_hand_and_holds_for_the_side_card(level):
    position = table((2, 0, 0), side="9♥ 6♦", hand="4♥ 9♣ 9♦", holds="5♠ 3♠")
    assert turn_of(position, level)[0] == "3♠ 4♥ 5♠ 6♦"


@every_level
def test_a_joker_is_neither_spent_for_nothing_nor_dropped(level):
    played, after = turn_of(table((0, 0, 0), side="9♥ 8♦", hand="5♣ 9♦ ★"), level)
    assert played == ""
    assert pile("★")[0] in after.players[0].hand


@every_level
def test_a_joker_is_spent_on_the_side_card(level):
    assert turn_of(table((3, 0, 0), side="9♥ 5♦", hand="9♣ 10♦ ★"), level)[0] == "★ 5♦"


@every_level
def test_sees_the_win_beyond_its_last_hand_card(level):
    position = table((3, 7, 0), side="6♦", hand="★", holds="5♠")
    assert turn_of(position, level)[1].outcome.winner == 0


@every_level
def test_an_empty_hand_with_nothing_to_draw_plays_on(level):
    position = table((4, 0, 0), side="9♥ 9♦", hand="", holds="5♠", their_side="6♠", draw="")
    assert turn_of(position, level)[0] == "5♠"


def test_plays_that_can_wait_come_after_the_side_card():
    position = table((0, 6, 6), side="Q♥ 8♦", hand="A♥ 2♥ 5♣ 5♦", holds="7♠", their_side="6♠ 6♣")
    assert turn_of(position, Level.RUTHLESS)[0].startswith("7♠ 8♦")


@pytest.mark.parametrize(("level", "played"), [("average", "5♥"), ("clever", ""), ("ruthless", "")])
def test_only_average_readies_a_center_for_the_other_side_card(level, played):
    position = table((4, 7, 7), side="9♥ 3♦", hand="5♥ J♦ Q♦", their_side="2♠ 6♠")
    assert turn_of(position, Level(level))[0] == played


def test_ruthless_counts_the_opponents_hold_piles():
    position = table((2, 8, 8), side="9♥ 2♦", hand="3♥ J♦ Q♦", their_side="2♠ 8♠", their_holds="7♦ 6♦ 5♦ 4♦")
    assert turn_of(position, Level.RUTHLESS)[0] == ""


def test_ruthless_spends_a_joker_to_block():
    position = table((5, 7, 7), side="9♥ 4♦", hand="J♦ Q♦ ★", their_side="6♠")
    assert turn_of(position, Level.RUTHLESS)[0] == "★"


@pytest.mark.parametrize("level", [Level.AVERAGE, Level.CLEVER])
def test_hold_piles_are_built_downward(level):
    position = table((0, 0, 0), side="9♥ 5♦", hand="8♥", holds="3♠ | 4♠ | 9♠ | 2♠")
    assert choose(position.observe(0), level) == Drop(0, 2)


@pytest.mark.parametrize(("hand", "draw"), [("A♥ 5♥ ★ ★ ★", "J♠"), ("", "")])
def test_the_search_stops_at_its_bound(monkeypatch, hand, draw):
    run = "Q♦ J♦ 10♦ 9♦ 8♦ 7♦ 6♦ 5♦ 4♦ 3♦ 2♦"
    holds = f"{run} ★ | {run} A♦ ★ | {run} ★ ★ | {run} A♦ ★"
    position = table((0, 1, 2), side="9♥ Q♥", hand=hand, holds=holds, draw=draw)
    looked_at = set()
    estimate = Scorer.estimate
    monkeypatch.setattr(Scorer, "estimate", lambda self, table: looked_at.add(table) or estimate(self, table))
    assert choose(position.observe(0), Level.RUTHLESS) in position.legal_moves(0)
    assert search.MAX_TABLES * 0.9 < len(looked_at) <= search.MAX_TABLES


@pytest.mark.parametrize("seat", [1, None])
def test_only_the_seat_to_move_can_ask(seat):
    with pytest.raises(ValueError, match="whose turn it is"):
        choose(table((0, 0, 0), side="9♥", hand="5♣").observe(seat), Level.CLEVER)
