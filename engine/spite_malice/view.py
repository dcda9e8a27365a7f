"""What one seat can see of a game of Spite & Malice, and the moves that follow from it."""

from dataclasses import dataclass
from typing import NamedTuple

from engine.cards import JOKER, Card, Pile, top
from engine.game import Outcome, Seat
from engine.spite_malice.moves import CENTERS, HOLDS, PLACES, SLOTS, Drop, Move, Play, Source

Hand = tuple[Card | None, ...]
"""Five slots, sorted at each refill with Jokers last. A card that leaves the hand leaves its slot empty."""


class Step(NamedTuple):
    """A move as everybody saw it. It names no hand slot, since that would hint at the sorted hand."""

    seat: Seat
    card: Card
    source: Source
    hold: int | None = None
    """The hold pile the card came from, or was dropped on."""
    center: int | None = None
    """None for a drop."""
    value: int | None = None
    """The rank the card counted as on its center. A Queen's completed the pile."""
    refilled: bool = False
    """Whether the player then drew a new hand."""


class Area(NamedTuple):
    """What lies open in front of one player."""

    side_top: Card | None
    side_size: int
    holds: tuple[Pile, ...]
    hand_size: int


def fits(card: Card | None, center: Pile) -> bool:
    return card is not None and card.rank in (JOKER, len(center) + 1)


@dataclass(frozen=True, slots=True)
class SpiteView:
    """The table from one seat, or from an onlooker's place. Tuples of two are indexed by seat."""

    seat: Seat | None
    hand: Hand
    """Empty for an onlooker."""
    areas: tuple[Area, ...]
    centers: tuple[Pile, ...]
    """A center of n cards stands at rank n, whatever its top card, and needs n + 1."""
    draw_size: int
    to_move: Seat
    turn: int
    this_turn: tuple[Step, ...]
    last_turn: tuple[Step, ...]
    """Empty before the first turn ends, and after a turn that was passed without a play."""
    outcome: Outcome | None

    def card_at(self, source: Source, index: int) -> Card | None:
        """The viewer's own card in that place."""
        if self.seat is None:
            return None
        if source is Source.HAND:
            return self.hand[index]
        area = self.areas[self.seat]
        return area.side_top if source is Source.SIDE else top(area.holds[index])

    def centers_taking(self, card: Card | None) -> list[int]:
        return [center for center in CENTERS if fits(card, self.centers[center])]

    def legal_moves(self) -> list[Move]:
        """The viewer's moves: the side card first, then other plays, then drops."""
        if self.outcome or self.seat != self.to_move:
            return []
        plays = [
            Play(source, index, center)
            for source, index in PLACES
            for center in self.centers_taking(self.card_at(source, index))
        ]
        return [*plays, *(Drop(slot, hold) for slot in SLOTS if self.hand[slot] for hold in HOLDS)]
