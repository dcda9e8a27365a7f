"""Reviews of whole turns, checked against the rules and against a brute-force second opinion."""

import re
from functools import cache

import pytest

from engine.cards import JOKER, RANK_LABELS
from engine.match import Match
from engine.spite_malice.moves import Source
from engine.spite_malice.review import review
from engine.spite_malice.rules import SpitePosition
from engine.spite_malice.wording import named
from tests.engine.spite_oracle import careless_game, needlessly_opened, open_to, plays, side_cards, turns
from tests.engine.test_spite_computer import table

LOST_AT_TURN_19 = (
    "0d23 1h00 1s00 1d40 0d12 1h01 1d40 0d12 1d41 0d21 1h01 1d41 0d23 1d11 0h00 0s00 0h10 0s00 0d43 1d11 "
    "0h10 0d01 1h20 1s00 1h30 1h41 1h01 1d11 0h10 0h20 0h40 0s00 0o11 0d32 1h00 1o11 1h11 1s01 1s02 1h21 "
    "1s01 1h40 1s00 1s02 1s02 1o10 1d30 0h10 0h30 0h40 0s00 0s02 0d23 1h12 1h40 1o12 1o12 1h22 1o00 1h00 "
    "1s00 1d32 0h10 0h41 0s01 0h01 0d33 1s00"
)


def test_a_needless_play_before_a_side_card_is_named():
    match = Match.replay(SpitePosition.deal(b"172", 10), LOST_AT_TURN_19)
    (moment,) = review(match, 0)
    assert (moment.turn, moment.view.this_turn) == (19, ())
    assert moment.played == "You played 3, J, your Q♣, then A, and ended your turn by dropping the 10♥."
    assert moment.better == (
        "Your 3♣ left a center ready for your opponent's side card, the 4♠. It was their last side card. "
        "Playing J, your Q♣, then A would have kept it out of reach of their open cards."
    )


def test_a_joker_wasted_before_a_side_card_is_named():
    position = table((3, 7, 7), side="9♥ 2♦ 5♦", hand="J♣ Q♦ Q♥ ★", holds="4♠", their_side="2♠ 3♠")
    (moment,) = review(Match.replay(position, "0h30 0s00 0d11"), 0)
    assert moment.better == "Playing 4, then your 5♦ would have saved a Joker for your next side card."


def test_a_play_before_a_new_hand_is_judged():
    position = table((2, 7, 7), side="9♥ 6♦", hand="3♥", their_side="4♠", draw="J♠ " * 20)
    (moment,) = review(Match.replay(position, "0h00 0d00"), 0)
    assert moment.better.startswith("Your 3♥ left a center ready for your opponent's side card")


def test_a_turn_that_ends_with_no_card_to_drop_is_judged():
    position = table((4, 7, 7), side="9♥ 5♦", hand="5♥", draw="")
    (moment,) = review(Match.replay(position, "0h00"), 0)
    assert moment.played == "You played 5, and had no card left to drop."
    assert moment.better == "Your side card, the 5♦, fitted right then."


@pytest.mark.parametrize(
    ("position", "log"),
    [
        (table((2, 7, 7), side="9♥ 3♦", hand="J♥ Q♦", their_side="4♠"), "0s00 0d00"),
        (table((3, 7, 7), side="9♥ 3♦", hand="J♥ Q♦", their_side="4♠"), "0d00"),
        (table((2, 7, 7), side="9♥ 6♦", hand="", holds="3♥", their_side="4♠", draw=""), "0o00"),
        (table((2, 7, 7), side="Q♥ 8♦", hand="3♥ 4♥ J♥ J♦", their_side="4♠"), "0h00 0s01 0h10 0d20"),
    ],
    ids=["by the side card", "open already", "by a forced play", "opened and shut again"],
)
def test_an_opening_that_was_not_needless_is_not_blamed(position, log):
    assert review(Match.replay(position, log), 0) == []


game = cache(careless_game)
SEEDS = (0, 4, 5, 6, 9, 19, 29)
"""Games that each have a needless opening, which most games don't."""


def reviewed_turns():
    for match in map(game, SEEDS):
        for seat in (0, 1):
            moments = {moment.turn: moment for moment in review(match, seat)}
            yield from ((turn, moments.get(turn[0].turn)) for turn in turns(match, seat))


def test_every_needless_opening_for_the_last_card_is_named():
    moments = [moment for turn, moment in reviewed_turns() if needlessly_opened(turn)]
    assert len(moments) >= len(SEEDS)
    assert all(moment and re.search("last side card|could have won", moment.better) for moment in moments)


def after_playing(start, words):
    """Each position that a run such as "3, ★=4, then your 5♦" can lead to."""
    seat, positions = start.to_move, [start]
    for word in re.split(", (?:then )?", words) if words else []:
        positions = [
            position.play(seat, move)
            for position in positions
            if position.turn == start.turn
            for move in plays(position)
            if word == said(position.observe(seat), move)
        ]
    return positions


def said(view, move):
    card, value = view.card_at(move.source, move.index), RANK_LABELS[len(view.centers[move.center]) + 1]
    if move.source is Source.SIDE:
        return f"your {named(card)}"
    return f"★={value}" if card.rank == JOKER else value


def jokers(position, seat):
    cards = position.players[seat]
    return sum(card.rank == JOKER for card in sum(cards.holds, cards.hand) if card)


def check_claims(turn, moment):
    """Asserts that the moment's words are true of its picture, and gives the kind of slip."""
    seat, end, better = turn[0].to_move, turn[-1], moment.better
    (shown,) = [position for position in turn if position.observe(seat) == moment.view]
    played = re.match(r"You (?:played (.*), and)?", moment.played)[1]
    assert {turn[-2], end} & set(after_playing(shown, played))
    if "fitted right then" in better:
        advised = f"your {named(moment.view.areas[seat].side_top)}"
    else:
        advised = (
            found := re.search(r"(?:[Pp]laying|reached your side card:) (.*?)(?: would|\.$)", better)
        ) and found[1]
    others = after_playing(shown, advised)
    if "opponent" in better:
        assert open_to(end, 1 - seat)
        assert ("last side card" in better) == (side_cards(end, 1 - seat) == 1)
        assert f"the {named(moment.view.areas[1 - seat].side_top)}" in better
        assert any(not open_to(other, 1 - seat) for other in others)
        return "handed over"
    if "new one" in better:
        assert any(other.this_turn[-1].refilled for other in others)
        return "new hand"
    if "saved a Joker" in better:
        assert "★" in played
        assert any(jokers(other, seat) > jokers(shown, seat) - played.count("★") for other in others)
        return "joker"
    assert side_cards(end, seat) == side_cards(shown, seat)
    assert any(side_cards(other, seat) < side_cards(end, seat) for other in others)
    return "side card"


def test_what_a_review_says_is_true_of_the_picture_it_shows():
    kinds = {check_claims(turn, moment) for turn, moment in reviewed_turns() if moment}
    assert kinds == {"handed over", "joker", "side card"}


def test_a_missed_new_hand_is_true_of_its_picture():
    position = table((2, 7, 7), side="9♥ Q♦", hand="3♥ 4♥", their_side="2♠ 2♥", draw="J♠ " * 20)
    match = Match.replay(position, "0d00")
    assert check_claims(next(turns(match, 0)), review(match, 0)[0]) == "new hand"
