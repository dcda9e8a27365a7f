"""The two kinds of move in Spite & Malice, and their stored notation."""

from dataclasses import dataclass
from enum import StrEnum

from engine.game import UnreadableMove
from engine.text import msg

SLOTS = range(5)
HOLDS = range(4)
CENTERS = range(3)


class Source(StrEnum):
    SIDE = "s"
    HAND = "h"
    HOLD = "o"
    PARTNER_SIDE = "p"
    PARTNER_HOLD = "q"


SIDE_SOURCES = (Source.SIDE, Source.PARTNER_SIDE)
HOLD_SOURCES = (Source.HOLD, Source.PARTNER_HOLD)
PARTNER_SOURCES = (Source.PARTNER_SIDE, Source.PARTNER_HOLD)


@dataclass(frozen=True, slots=True)
class Play:
    """A card goes on a center. `index` is the hand slot or the hold pile, and 0 for a side pile."""

    source: Source
    index: int
    center: int

    def __str__(self) -> str:
        return f"{self.source}{self.index}{self.center}"


@dataclass(frozen=True, slots=True)
class Drop:
    """A hand card goes on one of the player's hold piles, which ends the turn."""

    slot: int
    hold: int

    def __str__(self) -> str:
        return f"d{self.slot}{self.hold}"


Move = Play | Drop

PLACES = (
    (Source.SIDE, 0),
    *((Source.HAND, slot) for slot in SLOTS),
    *((Source.HOLD, hold) for hold in HOLDS),
)
"""Everywhere a player's own cards can be played from."""
PARTNER_PLACES = ((Source.PARTNER_SIDE, 0), *((Source.PARTNER_HOLD, hold) for hold in HOLDS))

ALL_MOVES: tuple[Move, ...] = (
    *(Play(source, index, center) for source, index in PLACES + PARTNER_PLACES for center in CENTERS),
    *(Drop(slot, hold) for slot in SLOTS for hold in HOLDS),
)
_BY_NOTATION = {str(move): move for move in ALL_MOVES}


def read_move(notation: str) -> Move:
    if notation not in _BY_NOTATION:
        raise UnreadableMove(msg("That is not a move in Spite & Malice."))
    return _BY_NOTATION[notation]
