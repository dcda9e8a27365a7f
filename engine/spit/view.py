"""What can be seen of a game of Spit, and the moves that follow from it."""

from dataclasses import dataclass
from enum import Enum, auto
from functools import cached_property
from typing import NamedTuple

from engine.cards import KING, Card
from engine.game import Outcome, Seat
from engine.spit.moves import CENTERS, PILES, Fill, Move, Play, Slap, Spit


class Phase(Enum):
    READY = auto()
    """Dealt, and waiting for the Spit! that opens the race."""
    RACE = auto()
    SLAP = auto()


class Stack(NamedTuple):
    """A pile as it looks on the table."""

    top: Card | None
    size: int


class Event(NamedTuple):
    """The move just made."""

    seat: Seat
    move: Move
    card: Card | None = None
    """The card played, or moved to a gap."""
    taken: tuple[int, ...] = ()
    """After a slap, how many cards each seat picked up."""
    reshuffled: bool = False
    """Whether a spit first turned the centers into new spit piles."""


def connects(card: Card | None, center: Card | None) -> bool:
    """Whether the two are one rank apart, with King, Ace and 2 connected."""
    return card is not None and center is not None and (card.rank - center.rank) % KING in (1, KING - 1)


@dataclass(frozen=True)
class SpitView:
    """The table, which both seats and onlookers see alike. Tuples of two are indexed by seat."""

    stocks: tuple[tuple[Stack, ...], ...]
    spit_cards: tuple[int, ...]
    centers: tuple[Stack, ...]
    """Each seat spits on the center of its own index."""
    closed_center: int | None
    """The center that is out of use in a race with a short layout."""
    phase: Phase
    race: int
    moves: int
    move_limit: int
    last: Event | None
    outcome: Outcome | None

    def cards_left(self, seat: Seat) -> int:
        return sum(stack.size for stack in self.stocks[seat]) + self.spit_cards[seat]

    @property
    def smaller_center(self) -> int:
        return min(CENTERS, key=lambda center: self.centers[center].size)

    def centers_taking(self, card: Card | None) -> list[int]:
        return [center for center in CENTERS if connects(card, self.centers[center].top)]

    def plays(self, seat: Seat) -> tuple[Play, ...]:
        return self._plays[seat]

    @cached_property
    def _plays(self) -> list[tuple[Play, ...]]:
        piles = PILES if self.phase is Phase.RACE and not self.outcome else ()
        return [
            tuple(Play(pile, center) for pile in piles for center in self.centers_taking(stock[pile].top))
            for stock in self.stocks
        ]

    def fills(self, seat: Seat) -> list[Fill]:
        if self.phase is not Phase.RACE or self.outcome:
            return []
        stock = self.stocks[seat]
        return [
            Fill(pile, gap) for gap in PILES if not stock[gap].size for pile in PILES if stock[pile].size > 1
        ]

    @property
    def may_spit(self) -> bool:
        return self.phase is not Phase.SLAP and not (self.outcome or self.plays(0) or self.plays(1))

    def legal_moves(self, seat: Seat) -> list[Move]:
        if self.phase is Phase.SLAP:
            return [Slap(center) for center in CENTERS]
        return [*self.plays(seat), *self.fills(seat), *([Spit()] if self.may_spit else [])]
