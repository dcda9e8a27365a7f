"""A game as a secret seed plus a move log."""

from collections.abc import Iterator
from dataclasses import dataclass
from string import digits
from typing import Any, Generic, NamedTuple, Self, TypeVar

from engine.game import MAX_SEATS, Ending, IllegalMove, Outcome, Position, Seat, UnreadableMove
from engine.text import msg

PositionT = TypeVar("PositionT", bound=Position[Any, Any])

LOSING_DEFICIT = 5
"""Leaving this many cards behind, or more, is a loss."""

_SEAT_DIGITS = digits[:MAX_SEATS]


class Entry(NamedTuple):
    """One move in the log, and the milliseconds its player took to react where that was measured."""

    seat: Seat
    move: Any
    took: int | None = None

    def __str__(self) -> str:
        return f"{self.seat}{self.move}" + ("" if self.took is None else f"+{self.took}")


@dataclass(frozen=True, slots=True)
class Match(Generic[PositionT]):
    """An opening position, the moves made since, and where they lead."""

    opening: PositionT
    position: PositionT
    entries: tuple[Entry, ...] = ()
    log: str = ""
    """The entries as stored, such as ``0s 1p20+1840``: seat, notation and optional reaction time."""

    @classmethod
    def replay(cls, opening: PositionT, log: str = "") -> Self:
        """The match that `log` leads to. Raises `MoveError` if it is not a legal game."""
        position, entries = opening, []
        for word in log.split():
            notation, timed, took = word[1:].partition("+")
            if word[0] not in _SEAT_DIGITS or (timed and not took.removeprefix("-").isdecimal()):
                raise UnreadableMove(msg("The move log is damaged."))
            # Format 1 stored a negative time if the wall clock stepped back. That is no measurement.
            entry = Entry(int(word[0]), opening.read_move(notation), int(took) if took.isdecimal() else None)
            position = position.play(entry.seat, entry.move)
            entries.append(entry)
        return cls(opening, position, tuple(entries), log)

    def play(self, entry: Entry) -> Self:
        position = self.position.play(entry.seat, entry.move)
        return type(self)(self.opening, position, (*self.entries, entry), f"{self.log} {entry}".lstrip())

    def undo(self, seat: Seat) -> Self:
        if not self.position.may_undo(seat):
            raise IllegalMove(msg("Only plays of this turn that revealed no card can be taken back."))
        return self.replay(self.opening, self.log.rpartition(" ")[0])

    def positions(self) -> Iterator[PositionT]:
        """The opening, then the position after each entry."""
        position = self.opening
        yield position
        for entry in self.entries:
            position = position.play(entry.seat, entry.move)
            yield position

    def outcome_of_leaving(self, seat: Seat, ending: Ending = Ending.LEFT) -> Outcome:
        """A loss for a seat that is far enough behind; otherwise a game that doesn't count.

        This is for games of two. A larger game goes on when somebody leaves.
        """
        lost = self.position.cards_behind(seat) >= LOSING_DEFICIT
        return Outcome(ending, 1 - seat if lost else None, counts=lost, leaver=seat)
