"""Slow drawing, such as replays, reviews and charts: one at a time, and one for each person."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from bot.messages.frame import Frame
from bot.play.game import Refusal
from engine.text import msg

T = TypeVar("T")

LONGEST_QUEUE = 30
"""People who may be waiting at once. At up to a second a drawing, that is half a minute's work."""


class Studio(asyncio.Lock):
    """Held while a thread draws, so that only one competes with live games."""

    def __init__(self) -> None:
        super().__init__()
        self._waiting: set[int] = set()

    async def run(self, user_id: int, work: Callable[[], T]) -> T:
        """Do the work in a thread, in its turn. Raises `Refusal` at once if it may not join the queue."""
        if user_id in self._waiting:
            raise Refusal(msg("I'm still drawing your last request. Ask again once it has arrived."))
        if len(self._waiting) >= LONGEST_QUEUE:
            raise Refusal(msg("I have a lot to draw just now. Please ask again in a minute."))
        self._waiting.add(user_id)
        try:
            async with self:
                return await asyncio.to_thread(work)
        finally:
            self._waiting.remove(user_id)

    async def draw(self, user_id: int, compose: Callable[[], Sequence[Frame]]) -> list[Frame]:
        """Compose frames and draw their pictures as one piece of work."""
        return await self.run(user_id, lambda: [_drawn(frame) for frame in compose()])


def _drawn(frame: Frame) -> Frame:
    if not frame.picture:
        return frame
    image = frame.picture.draw()
    return replace(frame, picture=frame.picture._replace(draw=lambda: image))
