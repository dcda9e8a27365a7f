"""Delays frames when the process is busy, so that clicks are still answered in time."""

import asyncio
import logging

from bot.chat.clock import Clock, steady

log = logging.getLogger(__name__)

OVERLOAD_WAIT = 0.25
"""Seconds that frames may typically queue before pictures are left out."""

NO_PICTURES_FOR = 20
"""Seconds without pictures after that, so that tables don't flicker between the two forms."""


class FrameGate:
    """Lets one frame through per turn of the event loop, first come first served.

    Every click that is ready is thus answered between any two frames. Under overload the queue grows,
    which first leaves pictures out and then spaces each table's frames out; the computer slows with them.
    """

    def __init__(self, clock: Clock) -> None:
        self._clock = steady(clock)
        self._queue = asyncio.Lock()
        self._typical_wait = 0.0
        self._no_pictures_until = 0.0

    @property
    def omits_pictures(self) -> bool:
        return self._clock.now() < self._no_pictures_until

    @property
    def is_slow(self) -> bool:
        """Whether frames queue for so long that an answer shouldn't wait for one."""
        return self._typical_wait > OVERLOAD_WAIT

    async def turn(self) -> None:
        joined = self._clock.now()
        async with self._queue:
            await asyncio.sleep(0)
        now = self._clock.now()
        self._typical_wait += (now - joined - self._typical_wait) / 50
        if self.is_slow:
            if not self.omits_pictures:
                log.warning("Overloaded: tables go without pictures until frames catch up")
            self._no_pictures_until = now + NO_PICTURES_FOR
