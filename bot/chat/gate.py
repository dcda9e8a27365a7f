"""Queues frames when the process is busy, so that clicks are still answered in time."""

import asyncio
import heapq
import logging
from collections import deque
from itertools import count

from bot.chat.clock import Clock, steady
from engine.text import msg

log = logging.getLogger(__name__)

SLOW_WAIT = 0.25
"""Seconds that frames may typically queue before pictures are left out."""

WITHOUT_PICTURES_FOR = 20
"""Seconds without pictures after that, so that tables don't flicker between the two forms."""

BUSY = msg("No pictures: the bot is busy")

ANSWERS_A_TURN = 8
"""Frames that may go with answers in one turn. Each saves a request; the bound keeps answers in time."""

OWN_MOVE_LEAD = 3
"""Seconds by which a frame that follows a click goes ahead of others, such as the computer's moves."""


class FrameGate:
    """Lets few frames through per turn of the event loop, so every ready click is taken in between.

    Under overload the queue grows. Pictures then go first, and next the computer's pace, since it waits for
    its frames. A player's own move is the last to be delayed.
    """

    def __init__(self, clock: Clock) -> None:
        self._clock = steady(clock)
        self._queue: list[tuple[float, int, float, asyncio.Event]] = []
        self._with_answers: deque[asyncio.Event] = deque(maxlen=ANSWERS_A_TURN)
        self._order = count()
        self._typical_wait = 0.0
        self._no_pictures_until = 0.0

    @property
    def omits_pictures(self) -> bool:
        return self._clock.now() < self._no_pictures_until

    def queue(self, turn: asyncio.Event, *, clicked: bool, with_answer: bool) -> None:
        """Set the event when its frame may go. Queue it again if it becomes more urgent.

        The newest frames that can go `with_answer` to a click skip the queue, as answers can't wait.
        """
        if not self._queue:
            asyncio.get_running_loop().call_soon(self._let_through)
        now = self._clock.now()
        heapq.heappush(self._queue, (now - OWN_MOVE_LEAD * clicked, next(self._order), now, turn))
        if with_answer:
            self._with_answers.append(turn)

    def _let_through(self) -> None:
        while self._with_answers:
            self._with_answers.popleft().set()
        while self._queue:
            _, _, joined, turn = heapq.heappop(self._queue)
            if not turn.is_set():
                turn.set()
                self._note_wait(joined)
                break
        if self._queue:
            asyncio.get_running_loop().call_soon(self._let_through)

    def _note_wait(self, joined: float) -> None:
        now = self._clock.now()
        self._typical_wait += (now - joined - self._typical_wait) / 50
        if self._typical_wait > SLOW_WAIT:
            if not self.omits_pictures:
                log.warning("Overloaded: tables go without pictures until frames catch up")
            self._no_pictures_until = now + WITHOUT_PICTURES_FOR
