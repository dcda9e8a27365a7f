"""Positions written as little text diagrams. Piles read bottom to top, and `|` separates them."""

from engine.cards import pile
from engine.spit.rules import Layout, SpitPosition
from engine.spit.view import Phase
from engine.spite_malice.rules import Cards, SpitePosition


def piles(text, count):
    found = [pile(part) for part in text.split("|")]
    return (*found, *[()] * (count - len(found)))


def spit(*, mine, centers, theirs="J♠", my_spit="Q♣ Q♦", their_spit="Q♥ Q♠", **fields):
    layouts = (Layout(piles(mine, 5), pile(my_spit)), Layout(piles(theirs, 5), pile(their_spit)))
    return SpitPosition(b"diagram", layouts, piles(centers, 2), **{"phase": Phase.RACE, **fields})


def hand(text):
    return (*pile(text), *[None] * 5)[:5]


def built_to(*heights):
    """Centers standing at these ranks."""
    run = pile("A♣ 2♣ 3♣ 4♣ 5♣ 6♣ 7♣ 8♣ 9♣ 10♣ J♣")
    return tuple(run[:height] for height in (*heights, 0, 0, 0)[:3])


def spite(
    *,
    side="Q♦ Q♥",
    cards="",
    holds="",
    centers=(),
    their_side="Q♠ Q♣",
    their_cards="9♠ 9♠",
    their_holds="",
    draw="8♦ 8♦ 8♥ 8♥ 8♠ 8♠ 7♦ 7♦ 7♥ 7♥ 7♠ 7♠",
    **fields,
):
    players = (
        Cards(pile(side), hand(cards), piles(holds, 4)),
        Cards(pile(their_side), hand(their_cards), piles(their_holds, 4)),
    )
    return SpitePosition(
        b"diagram", players, pile(draw), fields.pop("to_move", 0), built_to(*centers), **fields
    )
