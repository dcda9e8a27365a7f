"""What every game offers: positions, moves, outcomes and the ways a move can be refused."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Protocol, Self, TypeVar

Seat = int
"""A place at the table, counted from 0 in order of play."""

SEATS: tuple[Seat, Seat] = (0, 1)
"""The seats of a game for two."""
MAX_SEATS = 6

Team = tuple[Seat, ...]
"""Seats that win or lose together. Someone without a partner is a team of one."""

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
    """A seat in first place, or None if rivals share it."""
    counts: bool = True
    leaver: Seat | None = None
    places: tuple[int, ...] = ()
    """By seat, with 1 for first. Equals and partners share a place. Empty in a game for two."""

    @property
    def winners(self) -> Team:
        """The winner and their partner, if there is one."""
        if self.winner is None:
            return ()
        return tuple(seat for seat, place in enumerate(self.places) if place == 1) or (self.winner,)


def by_fewest_cards(ending: Ending, cards_left: Mapping[Team, int]) -> Outcome:
    """Each team's place is one more than the number of teams with fewer cards left."""
    places = {
        seat: 1 + sum(other < cards for other in cards_left.values())
        for team, cards in cards_left.items()
        for seat in team
    }
    first, *tied = (team for team in cards_left if places[team[0]] == 1)
    by_seat = tuple(places[seat] for seat in sorted(places)) if len(places) > len(SEATS) else ()
    return Outcome(ending, None if tied else first[0], places=by_seat)


class Position(Protocol[MoveT, ViewT_co]):
    """One immutable state of a game, secrets included.

    There is no current player: a seat that must wait has no legal moves. `str(move)` is the move's
    stored notation; it has no spaces and no ``+``.
    """

    @classmethod
    def deal(cls, seed: bytes, size: int, seats: int = 2, partners: bool = False) -> Self:
        """The opening position. `size` is the game's own option, such as its move limit.

        Raises `ValueError` if the game can't be played that way.
        """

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
        """How many more cards than its best rival this seat would be left with if it left now."""
