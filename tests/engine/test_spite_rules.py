from collections import Counter

import pytest

from engine.cards import JOKER, KING, pile
from engine.game import Ending, IllegalMove, Outcome
from engine.match import Entry, Match
from engine.spite_malice.moves import Drop, Play, Source
from engine.spite_malice.rules import DECK, SpitePosition, height
from tests.diagrams import hand, spite

SIDE, HAND, HOLD = Source.SIDE, Source.HAND, Source.HOLD


def test_a_deck_has_jokers_for_kings():
    ranks = Counter(card.rank for card in DECK)
    assert (len(DECK), ranks[JOKER], ranks[KING]) == (52, 4, 0)


@pytest.mark.parametrize("size", [10, 15, 20])
def test_the_deal(size):
    view = SpitePosition.deal(b"seed", size).observe(None)
    assert [(area.side_size, area.hand_size, area.holds) for area in view.areas] == [(size, 5, ((),) * 4)] * 2
    assert view.hand == ()


def test_the_higher_side_card_starts_a_joker_is_highest_and_a_coin_decides_ties():
    tie_starters, joker_starts = set(), 0
    for seed in range(200):
        position = SpitePosition.deal(bytes([seed]))
        starter, other = (
            position.players[seat].side[-1] for seat in (position.to_move, 1 - position.to_move)
        )
        assert height(starter) >= height(other)
        joker_starts += starter.rank == JOKER and other.rank != JOKER
        if starter.rank == other.rank:
            tie_starters.add(position.to_move)
    assert tie_starters == {0, 1}
    assert joker_starts


def test_cards_come_from_the_hand_the_side_pile_or_a_hold_pile_one_rank_at_a_time():
    position = spite(side="Q♦ 3♥", cards="A♠ 9♦", holds="5♣ 2♦")
    with pytest.raises(IllegalMove, match="3♥ doesn't fit: that center needs A"):
        position.play(0, Play(SIDE, 0, 0))
    for move in (Play(HAND, 0, 0), Play(HOLD, 0, 0), Play(SIDE, 0, 0)):
        position = position.play(0, move)
    assert position.centers[0] == pile("A♠ 2♦ 3♥")
    assert position.players[0].hand == (None, *hand("9♦")[:4])


def test_a_joker_stands_for_what_the_pile_needs():
    position = spite(cards="6♦ 9♦ ★", centers=[4]).play(0, Play(HAND, 2, 0))
    assert position.this_turn[-1].value == 5
    assert Play(HAND, 0, 0) in position.legal_moves(0)


def test_the_queen_completes_a_pile_which_is_shuffled_in_at_once():
    before = spite(cards="Q♠ 9♦", centers=[11])
    after = before.play(0, Play(HAND, 0, 0))
    assert after.centers[0] == ()
    assert sorted(after.draw) == sorted(before.draw + before.centers[0] + pile("Q♠"))
    assert after.draw[: len(before.draw)] != before.draw


def test_playing_out_the_hand_draws_five_and_the_turn_goes_on():
    after = spite(cards="A♠", draw="2♣ ★ 9♦ 3♥ Q♠ 4♦").play(0, Play(HAND, 0, 0))
    assert (after.to_move, after.players[0].hand) == (0, hand("3♥ 4♦ 9♦ Q♠ ★"))


def test_a_drop_ends_the_turn_and_only_then_is_the_other_hand_filled():
    after = spite(cards="5♦").play(0, Drop(0, 2))
    assert (after.to_move, after.players[0].holds[2]) == (1, pile("5♦"))
    assert [area.hand_size for area in after.observe(None).areas] == [0, 5]
    with pytest.raises(IllegalMove, match="isn't your turn"):
        after.play(0, Play(HOLD, 2, 0))


def test_the_last_side_card_wins_at_once():
    assert spite(side="A♦", cards="5♦").play(0, Play(SIDE, 0, 1)).outcome == Outcome(Ending.WENT_OUT, 0)


def test_a_hand_fills_as_far_as_the_draw_pile_allows():
    assert spite(cards="5♦", draw="2♣").play(0, Drop(0, 0)).players[1].hand == hand("2♣ 9♠ 9♠")


def test_an_empty_hand_fills_after_any_center_play():
    after = spite(holds="Q♠", side="5♦", centers=[11], draw="").play(0, Play(HOLD, 0, 0))
    assert after.observe(0).areas[0].hand_size == 5


def test_with_an_empty_hand_one_must_play_what_fits_and_then_passes():
    position = spite(holds="5♦ 3♦", centers=[2], draw="")
    assert position.legal_moves(0) == [Play(HOLD, 0, 0)]
    assert position.play(0, Play(HOLD, 0, 0)).to_move == 1


def test_a_player_with_no_move_is_passed_over():
    after = spite(cards="5♦ 6♦", their_cards="", draw="").play(0, Drop(0, 0))
    assert (after.to_move, after.turn, after.observe(0).last_turn) == (0, 3, ())


@pytest.mark.parametrize(("side", "winner"), [("Q♦", 0), ("Q♦ Q♥", None), ("J♦ Q♦ Q♥", 1)])
def test_when_nobody_can_move_the_fewest_side_cards_win(side, winner):
    after = spite(side=side, cards="5♦", their_cards="", draw="").play(0, Drop(0, 0))
    assert after.outcome == Outcome(Ending.BLOCKED, winner)


def test_turn_400_ends_the_game():
    assert spite(side="Q♦", cards="5♦", turn=399).play(0, Drop(0, 0)).outcome is None
    assert spite(side="Q♦", cards="5♦", turn=400).play(0, Drop(0, 0)).outcome == Outcome(Ending.LIMIT, 0)


def test_undo_takes_back_plays_that_revealed_nothing():
    start = Match.replay(spite(cards="A♠ 9♦", holds="2♦"))
    played = start.play(Entry(0, Play(HAND, 0, 0))).play(Entry(0, Play(HOLD, 0, 0)))
    assert played.undo(0).undo(0) == start


@pytest.mark.parametrize(
    ("cards", "move"),
    [("9♦ 9♥", Play(SIDE, 0, 0)), ("A♠", Play(HAND, 0, 0)), ("9♦ 9♥", Drop(0, 0))],
    ids=["a side card turned", "a hand drawn", "the turn ended"],
)
def test_undo_is_refused_once_something_is_revealed(cards, move):
    played = Match.replay(spite(side="Q♦ A♦", cards=cards)).play(Entry(0, move))
    for seat in (0, 1):
        with pytest.raises(IllegalMove, match="revealed no card"):
            played.undo(seat)
