"""A click's answer as a route, so that a frame in words costs no request of its own."""

import asyncio
import math
from collections.abc import Callable

from bot.messages.frame import Frame
from bot.messages.reply import Reply

FRAME_PATIENCE = 0.2
"""Seconds that an answer waits for its frame. The player's other buttons are dead meanwhile."""


class HeldAnswer:
    """Waits briefly for a writer to `edit` with it, once. Otherwise the click is answered silently."""

    expires_at = math.inf
    may_attach = True

    def __init__(self, reply: Reply) -> None:
        reply.keep_for_clicked_message()
        self._reply = reply
        self._free = asyncio.Event()
        # Discord's deadline runs on real time, whatever clock the game has.
        self._timer = asyncio.get_running_loop().call_later(FRAME_PATIENCE, self._free.set)

    @property
    def usable(self) -> bool:
        return not (self._free.is_set() or self._reply.answered)

    def release(self) -> None:
        """No frame is coming by this route."""
        self._timer.cancel()
        self._free.set()

    async def edit(self, frame: Frame, image: bytes | None, landed: Callable[[], None]) -> None:
        self._timer.cancel()
        try:
            await self._reply.update(frame)
        finally:
            self._free.set()

    async def given(self) -> None:
        """Returns once the click is answered, in either way. Raises `Undelivered`."""
        await self._free.wait()
        await self._reply.acknowledge()
