"""Sends a text-only frame as the answer to a click, which saves a request."""

import asyncio
import math

from bot.chat.frame import Frame
from bot.chat.reply import Reply

FRAME_PATIENCE = 0.2
"""Seconds that an answer waits for its frame. The player's other buttons are dead meanwhile."""


class HeldAnswer:
    """Waits briefly for a writer to `edit` with it, once. Otherwise the click is answered silently."""

    expires_at = math.inf

    def __init__(self, reply: Reply) -> None:
        reply.keep_for_clicked_message()
        self.may_attach = reply.may_attach
        self._reply = reply
        self._waiting = asyncio.create_task(asyncio.sleep(FRAME_PATIENCE))  # as Discord's deadline, real time

    @property
    def usable(self) -> bool:
        return not (self._waiting.done() or self._waiting.cancelling() or self._reply.answered)

    def release(self) -> None:
        """Stop waiting for a frame."""
        self._waiting.cancel()

    async def edit(self, frame: Frame, image: bytes | None) -> None:
        self.release()
        await self._reply.update(frame)

    async def given(self) -> None:
        """Returns once the click is answered, in either way. Raises `Undelivered`."""
        await asyncio.wait([self._waiting])
        await self._reply.acknowledge()  # which waits for an update on its way, and follows one that fails
