"""Puts two racers' clicks in the order Discord stamped them."""

import heapq
from collections.abc import Callable

from bot.chat.clock import Clock

WINDOW = 0.025
"""Seconds a click waits for an earlier one that was overtaken on the way. Later than that, we can't tell."""


class ClickOrder:
    def __init__(self, clock: Clock) -> None:
        self._clock = clock
        self._waiting: list[tuple[int, Callable[[], None]]] = []

    def add(self, stamp: int, act: Callable[[], None]) -> None:
        """`stamp` is the interaction's id, which is unique and starts with its time."""
        heapq.heappush(self._waiting, (stamp, act))
        self._clock.call_later(WINDOW, lambda: self._release(stamp))

    def _release(self, stamp: int) -> None:
        while self._waiting and self._waiting[0][0] <= stamp:
            heapq.heappop(self._waiting)[1]()
