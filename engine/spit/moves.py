"""The four kinds of move in Spit, and their stored notation."""

from dataclasses import dataclass

from engine.game import UnreadableMove
from engine.text import msg

PILES = range(5)
CENTERS = range(2)


@dataclass(frozen=True, slots=True)
class Play:
    """The top card of a stock pile goes on a center."""

    pile: int
    center: int

    def __str__(self) -> str:
        return f"p{self.pile}{self.center}"


@dataclass(frozen=True, slots=True)
class Fill:
    """The top card of a stock pile moves to an empty one."""

    pile: int
    gap: int

    def __str__(self) -> str:
        return f"f{self.pile}{self.gap}"


@dataclass(frozen=True, slots=True)
class Spit:
    """Both players turn a spit card onto their center."""

    def __str__(self) -> str:
        return "s"


@dataclass(frozen=True, slots=True)
class Slap:
    """The player takes this center, and the opponent the other."""

    center: int

    def __str__(self) -> str:
        return f"x{self.center}"


Move = Play | Fill | Spit | Slap

ALL_MOVES: tuple[Move, ...] = (
    *(Play(pile, center) for pile in PILES for center in CENTERS),
    *(Fill(pile, gap) for pile in PILES for gap in PILES),
    Spit(),
    *(Slap(center) for center in CENTERS),
)
_BY_NOTATION = {str(move): move for move in ALL_MOVES}


def read_move(notation: str) -> Move:
    if notation not in _BY_NOTATION:
        raise UnreadableMove(msg("That is not a move in Spit."))
    return _BY_NOTATION[notation]
