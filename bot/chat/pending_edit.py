"""Follows one edit through discord.py, which doesn't report when it waits for a rate limit or retries."""

import asyncio
from collections.abc import Callable
from contextvars import ContextVar
from typing import Self

_pending: ContextVar["PendingEdit | None"] = ContextVar("pending_edit", default=None)


class PendingEdit:
    """While it is entered, aiohttp's trace reports to it on the current task's requests."""

    __slots__ = ("_task", "_token", "held_up", "on_held_up", "on_landed", "over")

    def __init__(self, on_landed: Callable[[], None], on_held_up: Callable[[float], None]) -> None:
        """`on_held_up` hears that the request is to be sent again, after a rate limit of so many seconds."""
        self.on_landed = on_landed
        self.on_held_up = on_held_up
        self.held_up = False
        """Whether the request is waiting in this process, so that Discord can't be acting on it."""
        self.over = False
        """Once it is set, the request is never sent again."""

    def __enter__(self) -> Self:
        self._task = asyncio.current_task()
        self._token = _pending.set(self)
        return self

    def __exit__(self, *_: object) -> None:
        # Timers and connections made meanwhile keep a copy of the context, and would keep the frame too.
        del self.on_landed, self.on_held_up
        self._task = None
        _pending.reset(self._token)

    @staticmethod
    def current() -> "PendingEdit | None":
        edit = _pending.get()
        return edit if edit and edit._task is asyncio.current_task() else None
