"""Slow drawing, such as replays, reviews and charts: one at a time, and one for each person."""

import asyncio
from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.chat import languages
from bot.chat.frame import Frame
from bot.chat.refusal import Refusal
from engine.text import msg
from render.language import speaking

LONGEST_QUEUE = 30
"""People who may be waiting at once. At up to a second a drawing, that is half a minute's work."""


class RenderQueue:
    """Draws in a thread, one request at a time, so that only one thread competes with live games."""

    def __init__(self) -> None:
        self._drawing = asyncio.Lock()
        self._waiting: set[int] = set()

    async def draw(self, user_id: int, compose: Callable[[], Sequence[Frame]], language: str) -> list[Frame]:
        """Compose frames and draw their pictures. Raises `Refusal` at once if it may not join the queue."""
        if user_id in self._waiting:
            raise Refusal(msg("I'm still drawing your last request. Ask again once it has arrived."))
        if len(self._waiting) >= LONGEST_QUEUE:
            raise Refusal(msg("I have a lot to draw just now. Please ask again in a minute."))

        def work() -> list[Frame]:
            return [_drawn(frame.by_default_in(language)) for frame in compose()]

        self._waiting.add(user_id)
        try:
            async with self._drawing:
                return await asyncio.to_thread(speaking, languages.catalog(language), work)
        finally:
            self._waiting.remove(user_id)


def _drawn(frame: Frame) -> Frame:
    if not frame.picture:
        return frame
    image = frame.draw()
    return replace(frame, picture=frame.picture._replace(draw=lambda: image))
