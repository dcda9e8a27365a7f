from dataclasses import replace
from unittest.mock import Mock

import pytest

from engine.cards import pile
from engine.spite_malice.moves import PLACES, Drop, Play, Source
from engine.spite_malice.rules import Cards, SpitePosition
from engine.spite_malice.view import Area, Step, Turn
from render.pen import Pen
from render.spite_malice import describe, picture
from render.spite_malice.table import scene
from tests.render.images import changed_box

HEIGHT = 576


def cards(side, hand, holds):
    return Cards(pile(side), pile(hand), tuple(map(pile, holds.split("|"))))


POSITION = SpitePosition(
    b"",
    (
        cards("2♣ 7♥", "3♣ 5♦ 9♠ Q♥ ★", "9♣ 9♦ 9♥ | J♠ | 2♦ | Q♣ J♣ 10♣ 8♣ 6♣ 4♣"),
        cards("4♥ 4♠ 8♦", "A♣ 2♠ 6♦ 6♥ 10♠", " | 5♠ | | "),
    ),
    draw=pile("7♣ 7♦"),
    to_move=0,
    centers=(pile("A♦ 2♥ 3♥ 4♦"), pile("A♥"), ()),
)
AFTER_A_TURN = POSITION.play(0, Play(Source.HAND, 4, 0)).play(0, Drop(2, 0))


def test_the_text_tells_the_whole_table():
    assert describe(AFTER_A_TURN.observe(0)).splitlines() == [
        "Turn 2: Orange to play.",
        "Orange's side card: 8, 3 left. 5 in hand.",
        "Orange's hold piles: empty; 5; empty; empty.",
        "Centers: needs 6 (Joker as 5); needs 2; needs Ace.",
        "Draw pile: 2 cards.",
        "Blue's side card: 7, 2 left. 3 in hand.",
        "Blue's hold piles: 9 over 9, 9, 9; Jack; 2; 4 over 6, 8, 10 and 2 more.",
        "Your hand (Blue): 3, 5, Queen.",
        "Last turn: Blue played Joker, then dropped 9.",
    ]


@pytest.mark.parametrize(("owner", "viewer"), [(0, None), (1, None), (0, 1), (1, 0), (0, 0), (1, 1)])
def test_a_hand_shows_only_to_its_owner(owner, viewer):
    players = list(POSITION.players)
    players[owner] = players[owner]._replace(hand=pile("4♣ 4♦ 8♥ 8♠ J♦"))
    before, after = POSITION.observe(viewer), replace(POSITION, players=tuple(players)).observe(viewer)
    assert (picture(before) != picture(after)) == (owner == viewer)
    assert (describe(before) != describe(after)) == (owner == viewer)


def test_an_onlooker_has_no_hand_and_no_selection():
    view = POSITION.observe(None)
    assert "Your hand" not in describe(view)
    assert picture(view, selected=(Source.SIDE, 0)) == picture(view)


@pytest.mark.parametrize(("viewer", "near"), [(0, 0), (1, 1), (None, 0)])
def test_the_viewer_sits_at_the_bottom(viewer, near):
    view = POSITION.observe(viewer)
    areas = list(view.areas)
    areas[near] = areas[near]._replace(side_size=9)
    assert changed_box(picture(view), picture(replace(view, areas=tuple(areas))))[1] > HEIGHT / 2


def test_every_place_can_be_selected():
    view = POSITION.observe(0)
    assert len({picture(view, selected=place) for place in (None, *PLACES)}) == len(PLACES) + 1


def test_a_joker_on_a_center_shows_its_rank_and_not_its_suit():
    view = AFTER_A_TURN.observe(0)
    *under, joker = view.centers[0]
    other_suit = replace(view, centers=((*under, joker._replace(suit="♥")), *view.centers[1:]))
    assert picture(other_suit) == picture(view)
    lower = replace(view, centers=((*under[1:], joker), *view.centers[1:]))
    left, _, right, _ = changed_box(picture(view), picture(lower))
    assert right - left > 90  # the card changes, and not only what it needs


@pytest.mark.parametrize("depth", [4, 5, 37, 80])
def test_the_top_four_cards_and_the_count_of_a_hold_pile_show_at_any_depth(depth):
    def shown(hold):
        view = POSITION.observe(0)
        return picture(replace(view, areas=(view.areas[0]._replace(holds=(hold, (), (), ())), view.areas[1])))

    hold = pile("5♣") * depth
    others = [(*hold[:place], *pile("6♣"), *hold[place + 1 :]) for place in range(depth - 4, depth)]
    for other in (*others, hold + hold[:1]):
        assert changed_box(shown(hold), shown(other))


def test_the_last_turn_is_marked_on_the_center_and_on_its_players_tray():
    view = AFTER_A_TURN.observe(1)
    _, top, _, bottom = changed_box(picture(view), picture(replace(view, last_round=())))
    assert top < HEIGHT / 3 < HEIGHT / 2 < bottom


def test_hold_piles_and_centers_are_numbered_from_the_left_and_no_card_hides_a_number():
    def written(scene):
        pen = Mock(spec=Pen, **{"at.side_effect": lambda *_: pen})
        for sprite in (scene.backdrop, *(sprite for sprite, _, _ in scene.sprites)):
            sprite.paint(pen)
        return "|".join(call.args[2] for call in pen.text.call_args_list)

    view = AFTER_A_TURN.observe(0)
    assert written(scene(view)).count("|hold 1|2|3|4|") == 2
    assert "center 1|needs|center 2|needs|center 3|needs" in written(scene(view))

    deep = replace(view, areas=(view.areas[0]._replace(holds=(pile("Q♦") * 37,) * 4), view.areas[1]))
    assert changed_box(picture(view), picture(deep, selected=(Source.HOLD, 0)))[3] < HEIGHT - 30


@pytest.mark.parametrize("names", [None, ("A" * 32, "B" * 32), ("A" * 32,) * 2, ("🎉" * 32, "🎈" * 32)])
def test_the_longest_text_fits_discord(names):
    queen, joker = pile("Q♦ ★")
    turn = (*[Step(1, queen, Source.HAND, None, 0, 12)] * 99, Step(1, queen, Source.HAND, 0))
    view = replace(
        POSITION.observe(1),
        hand=(queen,) * 5,
        areas=(Area(queen, 20, ((queen,) * 40,) * 4, 5),) * 2,
        centers=((joker,) * 11,) * 3,
        draw_size=100,
        to_move=1,
        turn=400,
        this_turn=turn,
        last_round=(Turn(1, turn),),
    )
    assert len(describe(view, names).encode("utf-16-le")) / 2 <= 1024
