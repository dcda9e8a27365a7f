from dataclasses import replace

import pytest

from engine.cards import pile
from engine.game import Ending, Outcome
from engine.spit.moves import Fill, Play, Slap
from engine.spit.rules import Layout, SpitPosition
from engine.spit.view import Phase
from render.spit import describe, picture
from render.spit.table import HEIGHT, WIDTH
from tests.render.images import changed_box


def layout(stock, spit):
    return Layout(tuple(map(pile, stock.split("|"))), pile(spit))


POSITION = SpitPosition(
    b"",
    (layout("9♥ | 2♥ A♦ | 5♣ | | Q♠", "3♣"), layout("4♦ | J♠ | 6♦ 6♠ 7♥ | 2♣ | 9♠", "4♣ 4♠")),
    centers=(pile("8♣"), pile("10♦ K♣")),
    phase=Phase.RACE,
)
VIEW = POSITION.observe()


def test_the_text_tells_the_whole_table():
    assert describe(POSITION.play(0, Play(0, 0)).observe()).splitlines() == [
        "Race 1 is under way.",
        "Orange has 9 cards left, 2 in the spit pile.",
        "Orange's stock: 4 of diamonds, Jack of spades, 7 of hearts over 2 more, 2 of clubs, 9 of spades.",
        "Left center: 9 of hearts, 2 cards.",
        "Right center: King of clubs, 2 cards.",
        "Blue has 5 cards left, 1 in the spit pile.",
        "Blue's stock: gap, Ace of diamonds over 1 more, 5 of clubs, gap, Queen of spades.",
        "Last move: Blue played the 9 of hearts on the left center.",
    ]


def test_the_text_tells_a_gap_move_and_a_slap():
    assert "Blue moved the Ace of diamonds to pile 4" in describe(POSITION.play(0, Fill(1, 3)).observe())
    slapped = replace(POSITION, phase=Phase.SLAP).play(1, Slap(0))
    assert "Orange slapped and took 1 card, leaving 2 for Blue" in describe(slapped.observe())


def test_a_closed_center_shows_on_its_own_side_and_is_a_pile_of_none_at_the_slap():
    position = replace(POSITION, centers=((), pile("K♣")))
    closed = replace(position, closed_center=0).observe()
    assert changed_box(picture(position.observe()), picture(closed))[2] < WIDTH / 2
    assert "Left center: closed" in describe(closed)
    assert "Left center: 0 cards" in describe(replace(closed, phase=Phase.SLAP))


@pytest.mark.parametrize("seat", [0, 1])
def test_selected_piles_run_left_to_right_on_their_owners_row(seat):
    boxes = [changed_box(picture(VIEW), picture(VIEW, selected=((seat, index),))) for index in range(5)]
    assert [box[0] for box in boxes] == sorted({box[0] for box in boxes})
    assert all(bottom < HEIGHT / 2 if seat else top > HEIGHT / 2 for _, top, _, bottom in boxes)


def test_a_lock_leaves_the_other_row_alone():
    assert changed_box(picture(VIEW), picture(VIEW, locked=(0,)))[1] > HEIGHT / 3
    assert changed_box(picture(VIEW), picture(VIEW, locked=(1,)))[3] < HEIGHT * 2 / 3


def test_playable_cards_are_not_marked():
    stuck = replace(POSITION, centers=(pile("Q♣"), pile("10♦ Q♥"))).observe()
    assert VIEW.plays(0) != stuck.plays(0)
    _, top, _, bottom = changed_box(picture(VIEW), picture(stuck))
    assert HEIGHT / 3 < top < bottom < HEIGHT * 2 / 3


def test_the_winner_is_marked_on_their_side():
    blue, orange = (picture(replace(VIEW, outcome=Outcome(Ending.LIMIT, seat))) for seat in (0, 1))
    assert changed_box(picture(VIEW), blue)[1] > HEIGHT / 2 > changed_box(picture(VIEW), orange)[3]


def test_the_last_move_is_marked():
    for move in (Play(0, 0), Fill(1, 3)):
        view = POSITION.play(0, move).observe()
        assert changed_box(picture(view), picture(replace(view, last=None)))


def test_no_center_is_pointed_at_during_the_slap():
    view = replace(POSITION.play(0, Play(0, 0)).observe(), phase=Phase.SLAP)
    assert picture(view) == picture(replace(view, last=None))
