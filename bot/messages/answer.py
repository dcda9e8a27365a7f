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

    def __init__(self, reply: Reply) -> None:
        reply.keep_for_clicked_message()
        self.may_attach = reply.may_attach
        self._reply = reply
        self._released: asyncio.Future[None] = asyncio.Future()

    @property
    def usable(self) -> bool:
        return not (self._released.done() or self._reply.answered)

    def release(self) -> None:
        """Stop waiting for a frame."""
        if not self._released.done():
            self._released.set_result(None)

    async def edit(self, frame: Frame, image: bytes | None, landed: Callable[[], None]) -> None:
        self.release()
        await self._reply.update(frame)

    async def given(self) -> None:
        """Returns once the click is answered, in either way. Raises `Undelivered`."""
        await asyncio.wait([self._released], timeout=FRAME_PATIENCE)  # Discord's deadline is in real time
        self.release()
        await self._reply.acknowledge()  # which waits for an update on its way, and follows one that fails
