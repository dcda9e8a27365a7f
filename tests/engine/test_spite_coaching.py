import pytest

from engine.match import Match
from engine.spite_malice.computer import Level
from engine.spite_malice.hint import hint
from engine.spite_malice.review import review
from tests.engine.test_spite_computer import game, table


@pytest.mark.parametrize(
    ("position", "reason"),
    [
        (
            table((4, 0, 0), side="9♥ 5♦", hand="9♣"),
            "Your side card fits, and emptying your side pile is how you win.",
        ),
        (
            table((2, 0, 0), side="9♥ 5♦", hand="3♥ 9♣ ★"),
            "It leads to your side card: 3, ★=4, then your 5♦.",
        ),
        (table((3, 0, 0), side="5♦", hand="4♥ 9♣"), "It wins the game: play 4, then your 5♦."),
        (
            table((0, 0, 0), side="9♥ 9♦", hand="A♥ 2♥"),
            "Play A, then 2: with your hand empty, you draw new cards and keep going.",
        ),
        (
            table((4, 7, 7), side="9♥ 3♦", hand="5♥ 6♥ Q♦", their_side="2♠ 6♠", their_holds="5♠"),
            "It blocks your opponent: after 5, then 6, their open cards no longer reach their 6♠.",
        ),
        (
            table((4, 7, 7), side="9♥ 3♦", hand="5♥ 6♥ Q♦", their_side="2♠ 6♠"),
            "It blocks your opponent: after 5, then 6, no center is as close to their 6♠.",
        ),
        (
            table((0, 0, 0), side="9♥ 7♦", hand="A♥ 9♣ 10♣"),
            "It makes room in your hand for one more new card next turn.",
        ),
        (table((0, 0, 0), side="9♥ 7♦", hand="A♥ 9♣ 10♣", draw=""), "It makes room in your hand."),
        (
            table((4, 0, 0), side="9♥ 9♦", hand="", holds="5♠", draw=""),
            "With no cards in your hand, you must play what fits.",
        ),
        (table((0, 0, 0), side="9♥ 7♦", hand="9♣ 10♣"), "Nothing fits. This drop covers nothing."),
        (
            table((0, 0, 0), side="9♥ 7♦", hand="9♣ ★", holds="9♦ | 2♦ | 4♦ | 5♦"),
            "A Joker is worth saving for your side card. This drop keeps equal ranks together.",
        ),
        (
            table((4, 7, 7), side="9♥ 3♦", hand="5♥ J♦ Q♦", their_side="2♠ 6♠"),
            "Playing on would bring your opponent's 6♠ closer. This drop covers nothing.",
        ),
    ],
)
def test_hint_reasons(position, reason):
    assert hint(position.observe(0)).reason == reason


def test_a_hint_is_the_move_ruthless_makes_and_at_most_two_sentences():
    match = game(3, (Level.RUTHLESS, Level.RUTHLESS))
    for position, entry in zip(match.positions(), match.entries, strict=False):
        move, reason = hint(position.observe(entry.seat))
        assert move == entry.move
        assert reason.endswith(".")
        assert reason.count(".") <= 2


@pytest.mark.parametrize(
    ("position", "log", "played", "better"),
    [
        (
            table((2, 0, 0), side="9♥ 5♦", hand="3♥ 9♣", holds="4♠"),
            "0d11",
            "You ended your turn by dropping the 9♣.",
            "You could have reached your side card: 3, 4, then your 5♦.",
        ),
        (
            table((4, 0, 0), side="9♥ 5♦", hand="5♥ 9♣"),
            "0h00 0d10",
            "You played 5, and ended your turn by dropping the 9♣.",
            "Your side card, the 5♦, fitted right then.",
        ),
        (
            table((3, 0, 0), side="5♦", hand="9♣ ★"),
            "0d00",
            "You ended your turn by dropping the 9♣.",
            "You could have won by playing ★=4, then your 5♦.",
        ),
        (
            table((4, 7, 7), side="9♥ 3♦", hand="5♥ J♦ Q♦", their_side="2♠ 7♠", their_holds="6♠"),
            "0h00 0d20",
            "You played 5, and ended your turn by dropping the Q♦.",
            (
                "That left the way open to your opponent's side card, the 7♠: they had 6 in their hold "
                "piles. Dropping a card right then would have kept it out of reach of their open cards."
            ),
        ),
        (
            table((5, 7, 7), side="9♥ 3♦", hand="6♥ J♦ Q♦", their_side="6♠"),
            "0d20",
            "You ended your turn by dropping the Q♦.",
            (
                "That left a center ready for your opponent's side card, the 6♠. "
                "It was their last side card. "
                "Playing 6 would have kept it out of reach of their open cards."
            ),
        ),
        (
            table((0, 0, 0), side="9♥ 9♦", hand="A♥ 2♥"),
            "0d10",
            "You ended your turn by dropping the 2♥.",
            "Playing A, then 2 would have emptied your hand and drawn you a new one.",
        ),
        (
            table((0, 0, 0), side="9♥ 8♦", hand="5♣ 9♦ ★"),
            "0h20 0d10",
            "You played ★=A, and ended your turn by dropping the 9♦.",
            "Dropping a card right then would have saved a Joker for reaching your side card.",
        ),
    ],
)
def test_review_claims_in_a_game_that_was_left(position, log, played, better):
    match = Match.replay(position, log)
    assert review(match, 0) == [(1, position.observe(0), played, better)]
    assert review(match, 1) == []


def test_review_judges_a_side_card_only_once_it_is_face_up():
    position = table((4, 0, 0), side="9♥ 2♦ 5♦", hand="A♥ 9♣ 10♣")
    after_reveal = Match.replay(position, "0s00")
    (moment,) = review(Match.replay(position, "0s00 0d10"), 0)
    assert moment.view == after_reveal.position.observe(0)
    assert moment.better == "You could have reached your side card: A, then your 2♦."


def test_review_does_not_fault_a_play_for_a_card_that_was_still_face_down():
    # Keeping the Ace would have left the center ready for the Ace beneath the side card.
    position = table((4, 0, 7), side="9♥ A♦ 5♦", hand="A♥ 3♣ 4♣", their_side="7♠ Q♠")
    assert review(Match.replay(position, "0h01 0s00 0d10"), 0) == []


def test_review_ignores_a_turn_left_unfinished():
    position = table((2, 0, 0), side="9♥ 5♦", hand="A♥ 3♥ 4♠")
    assert review(Match.replay(position, "0h01"), 0) == []


def test_review_keeps_the_three_costliest_in_game_order():
    # Turn 1 misses a side card, turn 3 plays it, and turns 3, 5 and 7 miss the win.
    position = table((4, 0, 0), side="6♦ 5♦", hand="9♣ 9♦ 9♥ 9♠ 10♣")
    match = Match.replay(position, "0d00 1d00 0s00 0d00 1d00 0d00 1d00 0d00 1d00")
    assert [moment.turn for moment in review(match, 0)] == [3, 5, 7]


def test_ruthless_plays_clean_games_and_average_does_not():
    matches = [game(seed, (Level.RUTHLESS, Level.AVERAGE), size=15) for seed in range(6)]
    assert not any(review(match, 0) for match in matches)
    assert any(review(match, 1) for match in matches)
