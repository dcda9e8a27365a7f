"""A live match's wait for both players to tap Ready: its time limit, and the writer of its message."""

from collections.abc import Callable, Collection

from bot.chat.clock import Clock, steady
from bot.chat.frame import Frame
from bot.chat.gate import FrameGate
from bot.chat.route import Route
from bot.chat.writer import Writer
from engine.game import SEATS, Seat

RACE_TIME = 20 * 60
"""The most seconds that finishing a race can add."""

AFTER_A_RACE = 60
"""The fewest seconds that are left to tap Ready when a race has ended."""

RACE_CHECK = 5
"""Seconds between looks at a race that is all that a match waits for."""


class ReadyCheck:
    """Its time is never stored: a restart, like any trouble of ours, gives both players all of it again."""

    def __init__(
        self,
        seconds: float,
        route: Route,
        clock: Clock,
        gate: FrameGate,
        draw: Callable[[float, Collection[Seat]], Frame | None],
    ) -> None:
        """`draw` takes the deadline in Unix time, and the seats that are finishing a race."""
        self._clock, self._steady = clock, steady(clock)
        self._seconds = seconds
        self.draw = draw
        self.writer = Writer(self._frame, clock, gate, on_outage=lambda _: self.refill())
        self.writer.channel = route
        self.last_to_tap: Seat | None = None
        """Tapping Ready in the middle of a race says not to wait for it."""
        self.racing: frozenset[Seat] = frozenset()
        self.seen_at_deadline = False
        """Whether an edit has been tried since time ran out, which shows if the message is still there."""
        self._deadline = self._steady.now() + self._seconds
        self._latest = self._deadline + RACE_TIME

    @property
    def run_out(self) -> bool:
        return self._steady.now() >= self._deadline

    def due(self, ready: Collection[Seat]) -> float:
        """The steady time at which to look again."""
        now = self._steady.now()
        if len(ready) == len(SEATS) or self.run_out:
            return now + RACE_CHECK
        return self._deadline - (AFTER_A_RACE if now < self._deadline - AFTER_A_RACE else 0)

    def refill(self) -> None:
        self._extend(self._steady.now() + self._seconds)
        self._latest = self._deadline + RACE_TIME

    def allow_for(self, racing: Collection[Seat], ready: Collection[Seat]) -> None:
        """Give these seats time to finish their races."""
        now, before = self._steady.now(), self.racing
        self.racing = frozenset(racing) - {self.last_to_tap} if now < self._latest else frozenset()
        if self.racing.difference(ready) and now >= self._deadline - AFTER_A_RACE:
            self._extend(now + 2 * AFTER_A_RACE)
        elif self.racing != before:
            self.writer.refresh()

    def _extend(self, deadline: float) -> None:
        self._deadline, self.seen_at_deadline = deadline, False
        self.writer.refresh()

    def _frame(self) -> Frame | None:
        return self.draw(self._clock.now() + self._deadline - self._steady.now(), self.racing)
