"""The players' clocks in a game."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import cache
from typing import NamedTuple, Self

from bot.chat.clock import Moment
from bot.table.records import GameRecord
from engine.cards import with_item
from engine.game import Seat


class Hold(Enum):
    """Why all clocks stand still. None of these is a player's doing."""

    OFFLINE = auto()
    """The bot is stopping, starting, or cut off from Discord."""
    UNDELIVERED = auto()
    """Discord is failing to take the table's frames."""
    BLOCKED = auto()
    """Discord has told the whole bot to wait."""
    PAUSED = auto()
    """A race is waiting for its players after a restart."""
    MOVING = auto()
    """The table is on its way to another channel, so nobody can see it."""
    LESSON = auto()
    UNSTORED = auto()
    """The database refused the game's last change."""
    STRANDED = auto()
    """The table's channel is gone, or out of the bot's reach."""


@cache
def _shared(holds: frozenset[Hold]) -> frozenset[Hold]:
    """Returns one shared object for equal sets, which saves memory over thousands of games."""
    return holds


class Clocks(NamedTuple):
    """All clocks as an immutable value. A seat's runs only while it owes a move and there is no hold.

    Times are those of the steady clock.
    """

    limit: float
    left: tuple[float, ...]
    """Seconds on each clock at `read_at`."""
    running: tuple[bool, ...]
    read_at: float
    holds: frozenset[Hold] = frozenset()

    @classmethod
    def resumed(cls, record: GameRecord, now: Moment, holds: frozenset[Hold]) -> Self:
        """The record's clocks, which have run since it was written unless it says that they were held."""
        played = 0 if record.held else max(now.unix - record.clock_at, 0)
        clocks = cls(record.time_limit, record.time_left, record.running, now.steady - played)
        return clocks.with_holds(holds | {Hold.STRANDED} if record.stranded else holds, now.steady)

    @property
    def seats(self) -> range:
        return range(len(self.left))

    def left_at(self, now: float) -> tuple[float, ...]:
        if self.holds:
            return self.left
        elapsed = now - self.read_at
        return tuple([left - elapsed * runs for left, runs in zip(self.left, self.running, strict=True)])

    def deadline(self, seat: Seat) -> float | None:
        """None while that clock stands still."""
        return self.read_at + self.left[seat] if self.running[seat] and not self.holds else None

    def with_running(self, running: Sequence[bool], now: float) -> Self:
        return type(self)(self.limit, self.left_at(now), tuple(running), now, self.holds)

    def with_holds(self, holds: frozenset[Hold], now: float) -> Self:
        return type(self)(self.limit, self.left_at(now), self.running, now, _shared(holds))

    def given_back(self, seconds: float, now: float, *seats: Seat) -> Self:
        """With seconds added for these seats, up to `limit`. A clock that is above it stays as it is."""
        left = self.left_at(now)
        for seat in seats:
            left = with_item(left, seat, min(max(left[seat], 0) + seconds, max(self.limit, left[seat])))
        return self._replace(left=left, read_at=now)

    def refilled(self, now: float, *seats: Seat) -> Self:
        """With exactly a full clock for these seats."""
        left = tuple([self.limit if seat in seats else each for seat, each in enumerate(self.left_at(now))])
        return self._replace(left=left, read_at=now)
