"""Follows one edit through discord.py, which itself says nothing while it sleeps or tries again."""

import asyncio
from collections.abc import Callable
from contextvars import ContextVar
from typing import Self

_pending: ContextVar["PendingEdit | None"] = ContextVar("flight", default=None)


class PendingEdit:
    """As a context manager, it is the current task's edit, of which the HTTP trace tells it."""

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
