"""Queues frames when the process is busy, so that clicks are still answered in time."""

import asyncio
import heapq
import logging
from enum import IntEnum
from itertools import count

from bot.chat.clock import Clock, steady

log = logging.getLogger(__name__)

SLOW_WAIT = 0.25
"""Seconds that frames may typically queue before pictures are left out."""

WITHOUT_PICTURES_FOR = 20
"""Seconds without pictures after that, so that tables don't flicker between the two forms."""


class Urgency(IntEnum):
    """Each value is the seconds for which a frame lets the most urgent ones pass it."""

    ANSWER = 0
    """It can go with the answer to a click, which saves a request."""
    CLICKED = 3
    """It follows a player's click."""
    OTHER = 6
    """It shows anything else, such as the computer's move."""


class FrameGate:
    """Lets one frame through per turn of the event loop, so every ready click is taken in between two.

    Under overload the queue grows. Pictures then go first, and next the computer's pace, since it waits for
    its frames. A player's own move is the last to be delayed.
    """

    def __init__(self, clock: Clock) -> None:
        self._clock = steady(clock)
        self._queue: list[tuple[float, int, float, asyncio.Event]] = []
        self._order = count()
        self._typical_wait = 0.0
        self._no_pictures_until = 0.0

    @property
    def omits_pictures(self) -> bool:
        return self._clock.now() < self._no_pictures_until

    def queue(self, turn: asyncio.Event, urgency: Urgency) -> None:
        """Set the event when its frame may go. Queue it again if it becomes more urgent."""
        if not self._queue:
            asyncio.get_running_loop().call_soon(self._let_one_through)
        now = self._clock.now()
        heapq.heappush(self._queue, (now + urgency, next(self._order), now, turn))

    def _let_one_through(self) -> None:
        while self._queue:
            _, _, joined, turn = heapq.heappop(self._queue)
            if not turn.is_set():
                turn.set()
                self._note_wait(joined)
                break
        if self._queue:
            asyncio.get_running_loop().call_soon(self._let_one_through)

    def _note_wait(self, joined: float) -> None:
        now = self._clock.now()
        self._typical_wait += (now - joined - self._typical_wait) / 50
        if self._typical_wait > SLOW_WAIT:
            if not self.omits_pictures:
                log.warning("Overloaded: tables go without pictures until frames catch up")
            self._no_pictures_until = now + WITHOUT_PICTURES_FOR
