"""Slow drawing, such as replays, reviews and charts: one at a time, and one for each person."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from bot.chat import languages
from bot.chat.frame import Frame
from bot.table.game import Refusal
from engine.text import msg
from render.language import speaking

T = TypeVar("T")

LONGEST_QUEUE = 30
"""People who may be waiting at once. At up to a second a drawing, that is half a minute's work."""


async def _english(_user_id: int) -> str:
    return languages.ENGLISH


class RenderQueue(asyncio.Lock):
    """Held while a thread draws, so that only one competes with live games."""

    def __init__(self, language_of: Callable[[int], Awaitable[str]] = _english) -> None:
        """`language_of` gives a person's own language, in which things are drawn unless another is named."""
        super().__init__()
        self._language_of = language_of
        self._waiting: set[int] = set()

    async def run(self, user_id: int, work: Callable[[], T], language: str | None = None) -> T:
        """Do the work in a thread, in its turn. Raises `Refusal` at once if it may not join the queue."""
        if user_id in self._waiting:
            raise Refusal(msg("I'm still drawing your last request. Ask again once it has arrived."))
        if len(self._waiting) >= LONGEST_QUEUE:
            raise Refusal(msg("I have a lot to draw just now. Please ask again in a minute."))
        self._waiting.add(user_id)
        try:
            catalog = languages.catalog(language or await self._language_of(user_id))
            async with self:
                return await asyncio.to_thread(speaking, catalog, work)
        finally:
            self._waiting.remove(user_id)

    async def draw(
        self, user_id: int, compose: Callable[[], Sequence[Frame]], language: str | None = None
    ) -> list[Frame]:
        """Compose frames and draw their pictures as one piece of work."""
        language = language or await self._language_of(user_id)
        return await self.run(
            user_id, lambda: [_drawn(frame.by_default_in(language)) for frame in compose()], language
        )


def _drawn(frame: Frame) -> Frame:
    if not frame.picture:
        return frame
    image = frame.draw()
    return replace(frame, picture=frame.picture._replace(draw=lambda: image))
