"""What a game's controls may know of, and do to, the game they belong to."""

from collections.abc import Sequence
from typing import Any, Protocol

from typing_extensions import TypeVar

from bot.chat.clock import Clock
from engine.game import Seat

ViewT_co = TypeVar("ViewT_co", covariant=True, default=Any)
MoveT_contra = TypeVar("MoveT_contra", contravariant=True, default=Any)


class GameAccess(Protocol[ViewT_co, MoveT_contra]):
    """Views, names, the time and a way to submit moves. Nothing here leads to the position or the seed."""

    @property
    def names(self) -> Sequence[str]:
        """The players' names, safe to put in a message."""

    @property
    def display_names(self) -> Sequence[str]:
        """The players' names as they wrote them, for pictures and alt text."""

    @property
    def people(self) -> Sequence[Seat]:
        """The seats that aren't the computer's."""

    @property
    def kept(self) -> Sequence[Seat]:
        """The seats of a group that the computer is playing for their people."""

    @property
    def between_people(self) -> bool: ...

    @property
    def rated(self) -> bool: ...

    @property
    def hinted(self) -> bool: ...

    @property
    def allows_hints(self) -> bool: ...

    @property
    def in_play(self) -> bool:
        """Whether the game takes moves: it has begun, isn't paused and isn't over."""

    @property
    def steady_clock(self) -> Clock:
        """For durations and timers. It doesn't tell the date."""

    def view(self, seat: Seat | None) -> ViewT_co:
        """What the seat sees, or an onlooker for None."""

    def rules_await(self, seat: Seat) -> bool:
        """Whether the rules are waiting for a move from this seat."""

    def time_used(self, seat: Seat) -> float | None:
        """Seconds gone from the seat's clock; None while it stands still."""

    def require_legal(self, seat: Seat, move: MoveT_contra) -> None:
        """Raises the `IllegalMove` that making the move would, and makes nothing."""

    def move(self, seat: Seat, move: MoveT_contra, took: float | None = None) -> None:
        """Make a move, to which the player reacted in `took` seconds. Raises `IllegalMove`."""

    def undo(self, seat: Seat) -> None:
        """Raises `IllegalMove`."""

    def take_hint(self) -> None:
        """Note that the game can gain no more points. Raises `IllegalMove` unless it `allows_hints`."""

    def refill_clock(self, seat: Seat) -> None: ...

    def touch(self) -> None:
        """Store and show a change in what `Controls.owes_move` answers."""

    def redraw(self, seat: Seat | None = None) -> None:
        """Show a change in the board: to one seat, or for None to everyone."""

    def tick(self) -> None:
        """Show a change in the board that time alone has made."""
