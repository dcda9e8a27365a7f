"""The part of a button's id that a game reads, as in `tap:GAME:hand.2`, keeps its meaning.

Buttons are tapped by id, and judged by where the cards are afterwards.
"""

import pytest

from engine.spit.view import Phase
from tests.diagrams import spit, spite


def position(club, screen):
    return club.table(screen).match.position


async def tap(club, who, screen, names):
    for name in names.split():
        await club.tap(who, screen, name)
    await club.wait(0.1)


async def race(club, **diagram):
    table = await club.duel("spit")
    await club.arrange(table, spit(**diagram))
    return table


async def turns(club, **diagram):
    table = await club.slash(club.ann, "spite computer")
    await club.arrange(table, spite(**diagram))
    return table


async def test_spit_stock_names_a_seat_and_a_pile(club):
    table = await race(
        club, mine="K♦ 2♦|K♦ 3♦|K♦ 4♦|K♦ 5♦|K♦ 6♦", theirs="K♠ 7♠|K♠ 8♠|K♠ 9♠|K♠ 10♠|K♠ J♠", centers="A♣|"
    )
    for seat, who in enumerate([club.ann, club.bob]):
        for pile in range(5):
            card = position(club, table).observe(None).stocks[seat][pile].top
            await tap(club, who, table, f"stock.{seat}.{pile}")
            assert position(club, table).observe(None).centers[0].top == card


@pytest.mark.parametrize("center", [0, 1])
async def test_spit_center_takes_a_card_that_fits_both_and_then_the_slap(club, center):
    table = await race(club, mine="9♥", centers="2♣ 8♣|2♦ 3♦ 4♦ 10♦")
    await tap(club, club.ann, table, f"stock.0.0 center.{center}")
    view = position(club, table).observe(None)
    assert str(view.centers[center].top) == "9♥"
    await tap(club, club.ann, table, f"center.{center}")
    assert position(club, table).observe(None).cards_left(0) == 2 + view.centers[center].size


async def test_spit_spits(club):
    table = await race(club, mine="5♥", centers="|", phase=Phase.READY)
    await tap(club, club.ann, table, "spit")
    await tap(club, club.bob, table, "spit")
    assert [str(each.top) for each in position(club, table).observe(None).centers] == ["Q♦", "Q♠"]


async def test_spite_side_hand_and_hold_play_their_cards(club):
    table = await turns(club, side="Q♦ A♦", cards="6♠ 7♠ 8♠ 9♠ 10♠", holds="2♥|3♥|4♥|5♥")
    for name, card in zip(
        ["side", *(f"hold.{hold}" for hold in range(4)), *(f"hand.{slot}" for slot in range(5))],
        ["A♦", "2♥", "3♥", "4♥", "5♥", "6♠", "7♠", "8♠", "9♠", "10♠"],
        strict=True,
    ):
        await tap(club, club.ann, table, name)
        assert str(position(club, table).centers[0][-1]) == card


async def test_spite_center_takes_a_joker_and_undo_takes_it_back(club):
    table = await turns(club, cards="★ 9♦", centers=(1, 3, 5))
    for center, heights in enumerate([[2, 3, 5], [1, 4, 5], [1, 3, 6]]):
        await tap(club, club.ann, table, f"hand.0 center.{center}")
        assert [len(each) for each in position(club, table).centers] == heights
        await tap(club, club.ann, table, "undo")
        assert [len(each) for each in position(club, table).centers] == [1, 3, 5]


async def test_spite_drop_puts_a_card_that_fits_on_a_hold_pile(club):
    table = await turns(club, cards="9♦ A♦")
    await tap(club, club.ann, table, "drop hand.1 hold.2")
    assert str(position(club, table).players[0].holds) == "((), (), (A♦,), ())"


async def test_spite_piles_lists_buried_cards_and_hint_gives_a_hint(club):
    table = await turns(club, side="Q♦ A♦", cards="9♦", holds="J♣ 4♥")
    piles = await club.tap(club.cat, table, "piles")
    assert piles.private
    assert "J♣" in piles.text
    await tap(club, club.ann, table, "hint hint")
    assert club.table(table).record.hinted


@pytest.mark.parametrize(("game", "name"), [("spit", "stock.0.0"), ("spite", "hand.0")])
async def test_a_lesson_has_the_same_ids(club, game, name):
    lesson = await club.slash(club.ann, "learn", game=game)
    assert f"lesson:{game}:{name}" in lesson.ids


@pytest.mark.parametrize("name", ["pictures", "four_colour", "pings"])
async def test_a_setting_is_switched_by_its_name(club, name):
    panel = await club.slash(club.ann, "settings")
    for _ in range(2):
        was = getattr(await club.store.people.preferences(club.ann.id), name)
        await club.tap(club.ann, panel, f"{name}:{'off' if was else 'on'}")
        assert getattr(await club.store.people.preferences(club.ann.id), name) is not was
