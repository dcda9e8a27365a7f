"""Time, passed in so that tests and benchmarks can run on their own.

A clock tells Unix time, which is for dates and countdowns and may jump either way. Every duration is measured
on `steady(clock)`, which never jumps and stands still while the process isn't running.
"""

import asyncio
import time
from collections.abc import Callable
from typing import NamedTuple, Protocol, Self

TICK = 2.0
"""Seconds between the checks by which `RunningClock` knows that the process is running."""


class Cancellable(Protocol):
    def cancel(self) -> object: ...


class Clock(Protocol):
    def now(self) -> float:
        """Seconds: since 1970, or for a steady clock since some earlier moment."""

    def call_later(self, delay: float, callback: Callable[[], object]) -> Cancellable: ...


def steady(clock: Clock) -> Clock:
    """The clock to measure durations on. A clock that can jump offers it as its attribute `steady`."""
    return getattr(clock, "steady", clock)


class Moment(NamedTuple):
    """One instant, as read on both clocks."""

    unix: float
    steady: float

    @classmethod
    def now(cls, clock: Clock) -> Self:
        return cls(clock.now(), steady(clock).now())


class RunningClock:
    """Monotonic time, less any stretch in which the process was frozen and so missed its ticks."""

    def __init__(self, monotonic: Callable[[], float] = time.monotonic) -> None:
        self._monotonic = monotonic
        self._read_at: float | None = None
        """None until the ticks begin, with the first timer."""
        self._frozen_for = 0.0

    def now(self) -> float:
        reading = self._monotonic()
        if self._read_at is not None:
            if reading - self._read_at > 2 * TICK:
                self._frozen_for += reading - self._read_at
            self._read_at = reading
        return reading - self._frozen_for

    def call_later(self, delay: float, callback: Callable[[], object]) -> Cancellable:
        if self._read_at is None:
            self._read_at = self._monotonic()
            self._tick()
        return asyncio.get_running_loop().call_later(delay, callback)

    def _tick(self) -> None:
        self.now()
        self.call_later(TICK, self._tick)


class RealClock:
    def __init__(self) -> None:
        self.steady = RunningClock()

    def now(self) -> float:
        return time.time()

    def call_later(self, delay: float, callback: Callable[[], object]) -> Cancellable:
        return asyncio.get_running_loop().call_later(delay, callback)


class Alarm:
    """Calls back once, when its clock has reached the time it was last set to."""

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
        # A millisecond late, so that rounding never makes the timer early.
        self._handle = (
            None
            if due is None
            else self._clock.call_later(max(due - self._clock.now(), 0) + 0.001, self._ring)
        )

    def set_after(self, seconds: float) -> None:
        self.set(self._clock.now() + seconds)

    def _ring(self) -> None:
        due, self.due, self._handle = self.due, None, None
        if due is not None and self._clock.now() < due:  # the clock stood still while the timer ran
            self.set(due)
        else:
            self._callback()
