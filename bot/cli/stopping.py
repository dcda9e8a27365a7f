"""Ends the process on SIGTERM or Ctrl+C, in time, whatever hangs."""

import asyncio
import contextlib
import logging
import os
import queue
import signal
import threading
import time

log = logging.getLogger(__name__)

GRACE = 4.3
"""Seconds for an orderly stop; the process is gone within five."""


def on_signal() -> asyncio.Event:
    """An event that a signal sets. From then on the process has GRACE seconds left."""
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    # Unlike a threading.Event, this queue is safe to use inside a signal handler.
    alarm: queue.SimpleQueue[None] = queue.SimpleQueue()
    threading.Thread(target=_enforce, args=(alarm,), name="stop", daemon=True).start()

    def handle(*_: object) -> None:
        alarm.put(None)
        with contextlib.suppress(RuntimeError):  # The loop has already closed.
            loop.call_soon_threadsafe(stop.set)

    # The loop's own add_signal_handler is missing on Windows, and would never run while the loop is blocked.
    for name in ("SIGTERM", "SIGINT", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), handle)
    return stop


def _enforce(alarm: queue.SimpleQueue[None]) -> None:
    alarm.get()
    time.sleep(GRACE)
    # The log itself may be what hangs.
    farewell = threading.Thread(target=log.error, args=("Stopping took too long; ending now.",), daemon=True)
    farewell.start()
    farewell.join(0.1)
    os._exit(1)
