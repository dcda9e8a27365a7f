"""Time, passed in so that tests and benchmarks can run on their own."""

import asyncio
import time
from collections.abc import Callable
from typing import Protocol


class Cancellable(Protocol):
    def cancel(self) -> object: ...


class Clock(Protocol):
    def now(self) -> float:
        """Unix seconds."""

    def call_later(self, delay: float, callback: Callable[[], object]) -> Cancellable: ...


class RealClock:
    def now(self) -> float:
        return time.time()

    def call_later(self, delay: float, callback: Callable[[], object]) -> Cancellable:
        return asyncio.get_running_loop().call_later(delay, callback)


class Alarm:
    """Calls back once at the time it was last set to."""

    __slots__ = ("_callback", "_clock", "_handle", "due")

    def __init__(self, clock: Clock, callback: Callable[[], object]) -> None:
        self._clock = clock
        self._callback = callback
        self._handle: Cancellable | None = None
        self.due: float | None = None

    def set(self, due: float | None) -> None:
        """Replace the time; None turns the alarm off."""
        if due == self.due:
            return
        if self._handle:
            self._handle.cancel()
        self.due = due
        # A millisecond late, so that the callback never finds its time still to come.
        self._handle = (
            None
            if due is None
            else self._clock.call_later(max(due - self._clock.now(), 0) + 0.001, self._ring)
        )

    def _ring(self) -> None:
        self.due = self._handle = None
        self._callback()
