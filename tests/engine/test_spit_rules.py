import pytest

from engine.cards import pile
from engine.game import Ending, IllegalMove, Outcome
from engine.spit.computer import choose
from engine.spit.moves import Fill, Play, Slap, Spit
from engine.spit.rules import DECK, Layout, SpitPosition
from engine.spit.view import Phase
from tests.diagrams import spit

LEFT, RIGHT = 0, 1


def tops(position):
    return [str(center[-1]) for center in position.centers if center]


def sizes(layout):
    return [len(each) for each in layout.stock]


def cards(count, start=0):
    return " ".join(map(str, DECK[start : start + count]))


def test_each_is_dealt_piles_of_one_to_five_and_eleven_spit_cards():
    position = SpitPosition.deal(b"seed")
    assert [(sizes(each), len(each.spit)) for each in position.layouts] == [([1, 2, 3, 4, 5], 11)] * 2
    assert position.legal_moves(0) == position.legal_moves(1) == [Spit()]


def test_spit_turns_each_players_top_spit_card():
    position = spit(mine="5♣", centers="", my_spit="2♣ 8♣", their_spit="3♣ K♣", phase=Phase.READY)
    assert tops(position.play(1, Spit())) == ["8♣", "K♣"]


def test_the_worked_example():
    position = spit(mine="9♥ | 2♥ A♦ | 5♣", centers="8♣ | K♣")
    position = position.play(0, Play(0, LEFT)).play(0, Play(1, RIGHT)).play(0, Play(1, RIGHT))
    assert tops(position) == ["9♥", "2♥"]
    with pytest.raises(IllegalMove, match="5♣ isn't one higher or lower than 9♥"):
        position.play(0, Play(2, LEFT))


@pytest.mark.parametrize(
    ("card", "center", "fits"),
    [("K♦", "A♣", True), ("A♦", "K♣", True), ("A♦", "2♣", True), ("K♦", "2♣", False), ("7♦", "7♣", False)],
)
def test_king_ace_and_two_connect(card, center, fits):
    assert (Play(0, LEFT) in spit(mine=card, centers=f"{center} | 9♣").legal_moves(0)) == fits


def test_a_card_that_fits_both_piles_may_go_on_either():
    assert spit(mine="9♥", centers="8♣ | 10♣").legal_moves(0) == [Play(0, LEFT), Play(0, RIGHT)]


def test_the_second_card_to_arrive_is_judged_against_the_new_top():
    position = spit(mine="9♥ | 5♣", theirs="7♦ | 10♦", centers="8♣ | K♣").play(0, Play(0, LEFT))
    with pytest.raises(IllegalMove):
        position.play(1, Play(0, LEFT))
    assert tops(position.play(1, Play(1, LEFT))) == ["10♦", "K♣"]


@pytest.mark.parametrize(("seat", "reason"), [(0, "you have a card"), (1, "your opponent has a card")])
def test_no_spitting_while_anyone_has_a_card_that_fits(seat, reason):
    with pytest.raises(IllegalMove, match=reason):
        spit(mine="9♥", centers="8♣ | K♣").play(seat, Spit())


def test_an_unused_gap_does_not_forbid_a_spit():
    assert {Spit(), Fill(0, 1)} <= set(spit(mine="9♥ 5♣", centers="8♣ | K♣").legal_moves(0))


def test_someone_out_of_spit_cards_turns_nothing():
    assert tops(spit(mine="5♣", centers="8♣ | K♣", my_spit="").play(0, Spit())) == ["8♣", "Q♠"]


def test_a_card_moved_to_a_gap_uncovers_the_one_beneath():
    after = spit(mine="9♥ 5♣", centers="8♣ | K♣").play(0, Fill(0, 3))
    assert after.layouts[0].stock == (pile("9♥"), (), (), pile("5♣"), ())


@pytest.mark.parametrize(("move", "reason"), [(Fill(1, 2), "covers nothing"), (Fill(0, 1), "empty pile")])
def test_gap_moves_that_are_refused(move, reason):
    with pytest.raises(IllegalMove, match=reason):
        spit(mine="9♥ 5♣ | 3♦", centers="8♣ | K♣").play(0, move)


def test_with_no_spit_cards_each_center_becomes_its_own_players_spit_pile():
    stuck = spit(mine="5♣", centers="2♦ 3♦ 4♦ 8♣ | 6♥ 7♥ K♣", my_spit="", their_spit="")
    after = stuck.play(0, Spit())
    assert [str(center[0]) for center in after.centers] == ["8♣", "K♣"]
    assert sorted(after.layouts[0].spit + after.centers[0][1:]) == sorted(pile("2♦ 3♦ 4♦"))
    assert sorted(after.layouts[1].spit + after.centers[1][1:]) == sorted(pile("6♥ 7♥"))
    assert [len(center) for center in after.centers] == [2, 2]
    assert after.moves == 1


def test_either_player_may_slap_and_the_other_gets_the_remaining_pile():
    slap = spit(mine="9♥", centers="8♣ | 2♦ A♦ K♣").play(0, Play(0, LEFT))
    assert slap.phase is Phase.SLAP
    after = slap.play(1, Slap(LEFT))
    assert sorted(after.layouts[1].cards) == sorted(pile("J♠ Q♥ Q♠ 8♣ 9♥"))
    assert sorted(after.layouts[0].cards) == sorted(pile("Q♣ Q♦ 2♦ A♦ K♣"))
    assert (after.phase, after.race, after.centers) == (Phase.READY, 2, ((), ()))


@pytest.mark.parametrize(
    ("count", "stock", "spit_cards"),
    [(7, [1, 2, 2, 1, 1], 0), (14, [1, 2, 3, 4, 4], 0), (15, [1, 2, 3, 4, 5], 0), (16, [1, 2, 3, 4, 5], 1)],
)
def test_a_short_layout_fills_in_rounds(count, stock, spit_cards):
    layout = Layout.deal(DECK[:count])
    assert (sizes(layout), len(layout.spit)) == (stock, spit_cards)


@pytest.mark.parametrize(("taken", "center_sizes"), [(13, [0, 1]), (14, [1, 1])])
def test_fifteen_cards_or_fewer_mean_a_single_center_that_the_other_spits_on(taken, center_sizes):
    slap = spit(mine="", centers=f"{cards(taken)} | {cards(30, start=14)}", phase=Phase.SLAP)
    race = slap.play(0, Slap(LEFT)).play(0, Spit())
    assert [len(center) for center in race.centers] == center_sizes


def test_the_empty_place_can_be_slapped():
    slap = spit(mine="", centers="8♣ 9♥ |", phase=Phase.SLAP, closed_center=RIGHT)
    assert slap.play(1, Slap(RIGHT)).last.taken == (2, 0)


def test_emptying_the_stock_with_no_spit_cards_wins_at_once_even_on_the_last_move():
    position = spit(mine="9♥", centers="8♣ | K♣", my_spit="", moves=99, move_limit=100)
    assert position.play(0, Play(0, LEFT)).outcome == Outcome(Ending.WENT_OUT, 0)


@pytest.mark.parametrize(("theirs", "winner"), [("J♠ J♦ J♥", 0), ("J♠ J♦", None), ("J♠", 1)])
def test_at_the_move_limit_the_fewest_cards_win(theirs, winner):
    position = spit(mine="5♣ 5♦ 9♥", theirs=theirs, centers="8♣ | K♣", moves=99, move_limit=100)
    assert position.play(0, Play(0, LEFT)).outcome == Outcome(Ending.LIMIT, winner)


def test_a_pending_slap_is_settled_before_counting():
    position = spit(mine="9♥", centers="5♣ 6♣ 7♣ 8♣ | K♣", moves=99, move_limit=100).play(0, Play(0, LEFT))
    assert position.outcome is None
    assert position.play(1, Slap(RIGHT)).outcome == Outcome(Ending.LIMIT, 1)


def test_whoever_leaves_during_a_slap_takes_the_larger_pile():
    slap = spit(mine="", centers="5♣ 6♣ 7♣ 8♣ 9♥ | K♣", phase=Phase.SLAP)
    assert (slap.cards_behind(0), slap.cards_behind(1)) == (3, 5)


@pytest.mark.parametrize("limit", [99, 3001])
def test_the_move_limit_has_bounds(limit):
    with pytest.raises(ValueError, match="100 to 3000"):
        SpitPosition.deal(b"seed", limit)


def test_the_computer_never_spits_and_slaps_the_smaller_pile():
    assert choose(spit(mine="5♣", centers="8♣ | K♣").observe(), 1) is None
    assert choose(spit(mine="", centers="7♣ 8♣ | K♣", phase=Phase.SLAP).observe(), 1) == Slap(RIGHT)
