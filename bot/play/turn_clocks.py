"""The two players' clocks at a table."""

from collections.abc import Sequence
from enum import Enum, auto

from bot.play.clock import Clock
from bot.store.records import GameRecord
from engine.game import SEATS, Seat


class Hold(Enum):
    """Why both clocks stand still. None of these is a player's doing."""

    OFFLINE = auto()
    UNDELIVERED = auto()
    PAUSED = auto()
    LESSON = auto()


class TurnClocks:
    """A seat's clock runs only while it owes a move and nothing holds the table."""

    __slots__ = ("_at", "_clock", "_left", "_limit", "holds", "running")

    def __init__(self, record: GameRecord, clock: Clock, holds: frozenset[Hold]) -> None:
        self._clock = clock
        self._limit = record.time_limit
        self._left = list(record.time_left)
        self._at = record.clock_at
        self.running = record.running
        self.holds: frozenset[Hold] = frozenset()
        self.read()  # the time since the record was written has been played
        self.holds = holds

    def read(self) -> tuple[float, ...]:
        """The seconds left on each clock."""
        now = self._clock.now()
        for seat in SEATS:
            if self.running[seat] and not self.holds:
                self._left[seat] -= now - self._at
        self._at = now
        return tuple(self._left)

    def deadline(self, seat: Seat) -> float | None:
        return self._at + self._left[seat] if self.running[seat] and not self.holds else None

    def run(self, running: Sequence[bool]) -> None:
        self.read()
        self.running = tuple(running)

    def reset(self, seat: Seat) -> None:
        self.read()
        self._left[seat] = self._limit

    def give_back(self, seconds: float) -> None:
        """Up to a full clock. A challenge's can be fuller than that, and loses nothing."""
        self._left = [min(max(left, 0) + seconds, max(self._limit, left)) for left in self.read()]

    def hold(self, reason: Hold) -> None:
        self.read()
        self.holds |= {reason}

    def release(self, reason: Hold) -> None:
        self.read()
        self.holds -= {reason}
