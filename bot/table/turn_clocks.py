"""The two players' clocks in a game."""

from collections.abc import Sequence
from enum import Enum, auto
from functools import cache
from typing import NamedTuple, Self

from bot.chat.clock import Clock, Moment, steady
from bot.table.records import GameRecord
from engine.cards import with_item
from engine.game import Seat


class Hold(Enum):
    """Why both clocks stand still. None of these is a player's doing."""

    OFFLINE = auto()
    """The bot is stopping, starting, or cut off from Discord."""
    UNDELIVERED = auto()
    """Discord is failing to take the table's frames."""
    BLOCKED = auto()
    """Discord has told the whole bot to wait."""
    PAUSED = auto()
    """A race is waiting for its players after a restart."""
    LESSON = auto()
    UNSTORED = auto()
    """The database refused the game's last change."""
    STRANDED = auto()
    """The table's channel is gone, or out of the bot's reach."""


@cache
def _shared(holds: frozenset[Hold]) -> frozenset[Hold]:
    """One copy of each of the few combinations, for all games."""
    return holds


class Clocks(NamedTuple):
    """Both clocks as an immutable value. A seat's runs only while it owes a move and there is no hold.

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
        """With seconds added for these seats, up to a full clock. A challenge's fuller one stays so."""
        left = self.left_at(now)
        for seat in seats:
            left = with_item(left, seat, min(max(left[seat], 0) + seconds, max(self.limit, left[seat])))
        return self._replace(left=left, read_at=now)

    def refilled(self, now: float, *seats: Seat) -> Self:
        """With exactly a full clock for these seats."""
        left = tuple([self.limit if seat in seats else each for seat, each in enumerate(self.left_at(now))])
        return self._replace(left=left, read_at=now)


class TurnClocks:
    """A `Clocks` value together with the time, so that callers needn't pass it."""

    def __init__(self, record: GameRecord, clock: Clock, holds: frozenset[Hold]) -> None:
        self._clock = clock
        self.value = Clocks.resumed(record, Moment.now(clock), holds)

    @property
    def _now(self) -> float:
        return steady(self._clock).now()

    @property
    def holds(self) -> frozenset[Hold]:
        return self.value.holds

    @property
    def running(self) -> tuple[bool, ...]:
        return self.value.running

    def read(self) -> tuple[float, ...]:
        """The seconds left on each clock."""
        return self.value.left_at(self._now)

    def deadline(self, seat: Seat) -> float | None:
        """The Unix time at which the seat's clock runs out; None while it stands still."""
        deadline = self.value.deadline(seat)
        return None if deadline is None else self._clock.now() + deadline - self._now

    def run(self, running: Sequence[bool]) -> None:
        self.value = self.value.with_running(running, self._now)

    def reset(self, seat: Seat) -> None:
        self.value = self.value.refilled(self._now, seat)

    def give_back(self, seconds: float) -> None:
        self.value = self.value.given_back(seconds, self._now, 0, 1)

    def hold(self, reason: Hold) -> None:
        self.value = self.value.with_holds(self.holds | {reason}, self._now)

    def release(self, reason: Hold) -> None:
        self.value = self.value.with_holds(self.holds - {reason}, self._now)
