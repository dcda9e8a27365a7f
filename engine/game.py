"""What every game offers: positions, moves, outcomes and the ways a move can be refused."""

from collections.abc import Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol, Self, TypeVar

Seat = int
"""0 for whoever started the game, 1 for their opponent."""

SEATS: tuple[Seat, Seat] = (0, 1)

MoveT = TypeVar("MoveT")
ViewT_co = TypeVar("ViewT_co", covariant=True)


class MoveError(ValueError):
    """A refused move. The message is a sentence for the player and names no hidden card."""

    @property
    def text(self) -> str:
        """The message, which can be translated if it is an `engine.text.Text`."""
        return self.args[0] if self.args and isinstance(self.args[0], str) else str(self)


class UnreadableMove(MoveError):
    """The text isn't a move."""


class AmbiguousMove(MoveError):
    """The text could mean more than one legal move."""


class IllegalMove(MoveError):
    """The rules forbid the move in this position."""


@dataclass(frozen=True)
class Undo:
    """A request to take back one's last move. It is typed like a move, but is never part of the log."""


class Ending(StrEnum):
    """Why a game ended. The values are stored."""

    WENT_OUT = "went_out"
    LIMIT = "limit"
    BLOCKED = "blocked"
    LEFT = "left"
    RESIGNED = "resigned"
    TIMED_OUT = "timed_out"
    ABANDONED = "abandoned"
    """Through no player's fault, such as a table that could not be shown."""
    STOPPED = "stopped"
    """By a moderator."""


@dataclass(frozen=True, slots=True)
class Outcome:
    """How a game ended. With no winner it is a tie if it `counts`, and unfinished if it doesn't."""

    ending: Ending
    winner: Seat | None
    counts: bool = True
    leaver: Seat | None = None


def by_fewest_cards(ending: Ending, cards_left: Sequence[int]) -> Outcome:
    first, second = cards_left
    return Outcome(ending, None if first == second else int(second < first))


class Position(Protocol[MoveT, ViewT_co]):
    """One immutable state of a two-player game, secrets included.

    There is no current player: a seat that must wait has no legal moves. `str(move)` is the move's
    stored notation; it has no spaces and no ``+``.
    """

    @classmethod
    def deal(cls, seed: bytes, size: int) -> Self:
        """The opening position. `size` is the game's one option, such as its move limit."""

    @staticmethod
    def read_move(notation: str) -> MoveT:
        """The inverse of `str(move)`. Raises `UnreadableMove`."""

    @property
    def outcome(self) -> Outcome | None: ...

    def legal_moves(self, seat: Seat) -> Sequence[MoveT]:
        """Exactly the moves that `play` accepts."""

    def play(self, seat: Seat, move: MoveT) -> Self:
        """The position after the move. Raises `IllegalMove`."""

    def observe(self, seat: Seat | None) -> ViewT_co:
        """All that the seat may see, or an onlooker for None. Hidden cards never affect it."""

    def owes_move(self, seat: Seat) -> bool:
        """Whether the game is waiting for this seat, so that its clock runs."""

    def may_undo(self, seat: Seat) -> bool:
        """Whether the last move was this seat's and may be taken back."""

    def cards_behind(self, seat: Seat) -> int:
        """How many more cards than the opponent this seat would be left with if it left now."""
