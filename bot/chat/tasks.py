"""Background work whose failure is logged and touches nothing else."""

import asyncio
import logging
from collections.abc import Coroutine
from typing import Any

log = logging.getLogger(__name__)

_running: set[asyncio.Task[Any]] = set()  # the event loop alone holds tasks only weakly


def spawn(work: Coroutine[Any, Any, Any]) -> asyncio.Task[Any]:
    task = asyncio.create_task(work)
    _running.add(task)
    task.add_done_callback(_finished)
    return task


async def drain(seconds: float) -> None:
    """Give the work that is under way a while to finish."""
    if others := _running - {asyncio.current_task()}:
        await asyncio.wait(others, timeout=seconds)


def _finished(task: asyncio.Task[Any]) -> None:
    _running.discard(task)
    if not task.cancelled() and (error := task.exception()):
        log.error("Background work failed", exc_info=error)
