"""Ends the process within five seconds of SIGTERM or Ctrl+C, even if something hangs."""

import asyncio
import contextlib
import logging
import os
import queue
import signal
import sys
import threading
import time
from collections.abc import Callable

log = logging.getLogger(__name__)

GRACE = 4.3
"""Seconds for an orderly stop; the process is gone within five."""


def on_signal() -> asyncio.Event:
    """An event that a signal sets. From then on the process has GRACE seconds left."""
    loop, stop = asyncio.get_running_loop(), asyncio.Event()
    # Unlike a threading.Event, this queue is safe to use inside a signal handler.
    signalled: queue.SimpleQueue[None] = queue.SimpleQueue()
    threading.Thread(target=_exit_after_grace, args=(signalled,), name="stop", daemon=True).start()

    def handle(*_: object) -> None:
        signalled.put(None)
        with contextlib.suppress(RuntimeError):  # The loop has already closed.
            loop.call_soon_threadsafe(stop.set)

    _handle_signals(handle)
    return stop


def at_once(farewell: str) -> None:
    """From now on a signal says this and ends the process, as a kill would. Open transactions roll back."""

    def handle(*_: object) -> None:
        os.write(sys.stderr.fileno(), f"\n{farewell}\n".encode())
        os._exit(1)

    _handle_signals(handle)


def _handle_signals(handle: Callable[..., None]) -> None:
    # The loop's own add_signal_handler is missing on Windows, and would never run while the loop is blocked.
    for name in ("SIGTERM", "SIGINT", "SIGBREAK"):
        if hasattr(signal, name):
            signal.signal(getattr(signal, name), handle)


def _exit_after_grace(signalled: queue.SimpleQueue[None]) -> None:
    signalled.get()
    time.sleep(GRACE)
    # The log itself may be what hangs.
    logging_it = threading.Thread(
        target=log.error, args=("Stopping took too long; ending now.",), daemon=True
    )
    logging_it.start()
    logging_it.join(0.1)
    os._exit(1)
