"""Spite & Malice for three to six, and for partners."""

import hashlib
import random
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import chain

import pytest

from engine.cards import pile
from engine.game import Ending, IllegalMove, MoveError, Outcome
from engine.match import Entry, Match
from engine.spit.rules import SpitPosition
from engine.spite_malice.computer import Level, choose
from engine.spite_malice.moves import ALL_MOVES, SIDE_SOURCES, Drop, Play, Source, read_move
from engine.spite_malice.rules import DECK, Cards, SpitePosition, height
from tests.diagrams import built_to, hand, piles
from tests.engine import spite_oracle
from tests.engine.spite_games import every_group, played_out, with_hidden_cards_mixed


def player(side="Q♦ Q♦ Q♦ Q♦ Q♦ Q♦", cards="", holds=""):
    return Cards(pile(side), hand(cards), piles(holds, 4))


def table(*players, seats=4, centers=(), draw="J♠ " * 30, **fields):
    """Seat 0 to move. Seats that aren't given have six Queens to play."""
    players = (*players, *[player()] * seats)[:seats]
    return SpitePosition(b"group", players, pile(draw), 0, built_to(*centers), **fields)


def after(position, *moves):
    for move in moves:
        position = position.play(position.to_move, read_move(move))
    return position


@cache
def random_game(seats, partners):
    """Random moves, leaning to the first listed so that the game gets somewhere."""
    chance = random.Random(seats)

    def move(view):
        return view.legal_moves()[0] if chance.random() < 0.7 else chance.choice(view.legal_moves())

    return played_out(SpitePosition.deal(b"random", 10, seats, partners), move)


@every_group
def test_the_highest_side_card_starts_and_any_seat_can(seats, partners):
    deals = [SpitePosition.deal(bytes([seed]), 5, seats, partners) for seed in range(40)]
    for deal in deals:
        tops = [height(cards.side[-1]) for cards in deal.players]
        assert tops[deal.to_move] == max(tops)
        assert [(area.side_size, area.hand_size) for area in deal.observe(None).areas] == [(5, 5)] * seats
    assert {deal.to_move for deal in deals} == set(range(seats))


def test_stored_games_keep_their_deals_and_notation():
    logs = " ".join(random_game(*kind).log for kind in ((3, False), (4, True), (6, False)))
    assert hashlib.sha256(logs.encode()).hexdigest()[:16] == "d3af8694ce03b28e"


@pytest.mark.parametrize(
    ("game", "options", "reason"),
    [
        (SpitePosition, (10, 1), "2 to 6 seats"),
        (SpitePosition, (10, 7), "2 to 6 seats"),
        (SpitePosition, (10, 6, True), "four seats"),
        (SpitePosition, (5, 2), "side pile"),
        (SpitPosition, (1500, 3), "for two"),
        (SpitPosition, (1500, 2, True), "for two"),
    ],
)
def test_a_table_that_the_rules_lack_is_refused(game, options, reason):
    with pytest.raises(ValueError, match=reason):
        game.deal(b"", *options)


@pytest.mark.parametrize(
    ("opening", "log"), [(SpitPosition.deal(b""), "2s"), (table(), "5d00"), (table(), "6d00")]
)
def test_a_log_that_names_a_missing_seat_is_refused(opening, log):
    with pytest.raises(MoveError):
        Match.replay(opening, log)


@every_group
def test_games_keep_every_card_follow_the_rules_and_replay(seats, partners):
    match = random_game(seats, partners)
    *positions, end = match.positions()
    for position in positions:
        own = (chain(cards.side, filter(None, cards.hand), *cards.holds) for cards in position.players)
        assert Counter(chain(position.draw, *position.centers, *own)) == Counter(DECK * seats)
        assert set(map(str, position.legal_moves(position.to_move))) == spite_oracle.allowed(position)
    for position in positions[::7]:
        for move in set(ALL_MOVES) - set(position.legal_moves(position.to_move)):
            with pytest.raises(IllegalMove):
                position.play(position.to_move, move)
    assert end.outcome.places == spite_oracle.places(end)
    assert match.entries[-1].seat in end.outcome.winners
    assert Match.replay(match.opening, match.log) == match


@every_group
def test_even_a_game_in_which_everybody_stalls_ends(seats, partners):
    end = played_out(
        SpitePosition.deal(b"", 20, seats, partners), lambda view: view.legal_moves()[-1]
    ).position
    assert end.outcome.ending is not Ending.WENT_OUT
    assert end.outcome.places == spite_oracle.places(end)


@every_group
def test_no_view_shows_a_hidden_card_not_even_a_partners(seats, partners):
    chance = random.Random(0)
    for position in list(random_game(seats, partners).positions())[::9]:
        for viewer in (*range(seats), None):
            mixed = with_hidden_cards_mixed(position, viewer, chance)
            assert mixed.players != position.players
            assert mixed.observe(viewer) == position.observe(viewer)


@every_group
@pytest.mark.parametrize("level", Level)
def test_the_computer_takes_over_anywhere_and_hidden_cards_never_change_its_move(seats, partners, level):
    chance = random.Random(0)
    for position in list(random_game(seats, partners).positions())[:-1:3]:
        seat, legal = position.to_move, position.legal_moves(position.to_move)
        move = choose(position.observe(seat), level)
        assert move in legal
        assert choose(with_hidden_cards_mixed(position, seat, chance).observe(seat), level) == move
        if any(isinstance(each, Play) and each.source in SIDE_SOURCES for each in legal):
            assert move.source in SIDE_SOURCES


def test_a_view_tells_the_last_round():
    view = after(table(player(cards="5♦")), *["d00"] * 6).observe(None)
    assert (view.to_move, view.next_seat) == (2, 3)
    assert [turn.seat for turn in view.last_round] == [2, 3, 0, 1]


def test_a_player_with_no_move_is_passed_over_and_the_view_says_so():
    position = after(table(player(cards="5♦"), player(), player(cards="5♦"), draw=""), "d00")
    assert [(turn.seat, len(turn.steps)) for turn in position.observe(2).last_round] == [(0, 1), (1, 0)]


def test_the_others_are_placed_by_side_cards_left():
    position = table(player("A♦"), player("Q♦ Q♦"), player(), player("Q♦ Q♦"))
    assert after(position, "s00").outcome == Outcome(Ending.WENT_OUT, 0, places=(1, 2, 4, 2))


@pytest.mark.parametrize(
    ("partners", "sides", "winners", "places"),
    [
        (False, (2, 1, 3, 1), (), (3, 1, 4, 1)),
        (False, (2, 4, 3, 1), (3,), (2, 4, 3, 1)),
        (True, (1, 2, 5, 3), (1, 3), (2, 1, 2, 1)),
        (True, (1, 2, 4, 3), (), (1, 1, 1, 1)),
    ],
)
def test_after_200_turns_each_the_fewest_side_cards_win(partners, sides, winners, places):
    position = table(*(player("Q♦ " * size, "5♦") for size in sides), partners=partners, turn=800)
    assert after(replace(position, turn=799), "d00").outcome is None
    outcome = after(position, "d00").outcome
    assert (outcome.ending, outcome.winners, outcome.places) == (Ending.LIMIT, winners, places)


def test_a_team_wins_when_both_side_piles_are_empty_and_plays_on_until_then():
    position = after(
        table(player("A♦", "3♦"), player(), player("4♦", holds="2♦"), partners=True), "s00", "q00"
    )
    assert position.outcome is None
    assert position.observe(1).teams == ((0, 2), (1, 3))
    position = after(position, "h00")
    assert all(position.players[0].hand)
    assert after(position, "p00").outcome == Outcome(Ending.WENT_OUT, 0, places=(1, 2, 1, 2))


def test_with_an_empty_hand_one_must_play_a_partners_card_that_fits():
    position = after(
        table(player(cards="5♦"), player(), player(), player(holds="A♦"), draw="", partners=True), "d00"
    )
    assert position.to_move == 1
    assert choose(position.observe(1), Level.CLEVER) == Play(Source.PARTNER_HOLD, 0, 0)


def test_a_partners_hold_card_can_be_taken_back_but_not_their_side_card():
    start = Match.replay(table(player(cards="9♦"), player(), player("Q♦ A♦", holds="A♥"), partners=True))
    assert start.play(Entry(0, read_move("q00"))).undo(0) == start
    with pytest.raises(IllegalMove, match="revealed no card"):
        start.play(Entry(0, read_move("p00"))).undo(0)


@pytest.mark.parametrize("level", Level)
def test_a_partner_digs_through_both_players_piles_for_the_win(level):
    position = table(player("", "2♦ 9♦", "3♦"), player(), player("5♦", holds="4♠ A♠"), partners=True)
    match = played_out(position, lambda view: choose(view, level))
    assert (match.position.turn, match.position.outcome.winners) == (1, (0, 2))


@pytest.mark.parametrize(
    ("level", "seat", "side", "plays"),
    [
        *[(level, seat, "6♠", False) for level in (Level.CLEVER, Level.RUTHLESS) for seat in (1, 3)],
        *[(level, 3, "Q♠", True) for level in (Level.CLEVER, Level.RUTHLESS)],
        (Level.CLEVER, 3, "Q♠ " * 9 + "6♠", True),
    ],
)
def test_the_computer_readies_no_center_for_a_rival_who_is_about_to_win(level, seat, side, plays):
    players = [player("Q♦ 3♦", "5♥ J♦ Q♦"), *[player("Q♦ 3♦ " * 3)] * 3]
    players[seat] = player(side)
    move = choose(table(*players, centers=(4, 7, 7)).observe(0), level)
    assert isinstance(move, Play if plays else Drop)


@pytest.mark.parametrize(("side", "dropped"), [("Q♦ 10♦", 6), ("Q♦ 7♦", 9)])
def test_ruthless_in_a_group_keeps_the_card_that_leads_to_its_side_card_in_hand(side, dropped):
    view = table(player(side, "6♥ 9♥"), *[player("Q♦ 3♦ " * 3)] * 3).observe(0)
    assert view.hand[choose(view, Level.RUTHLESS).slot].rank == dropped
