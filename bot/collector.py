"""Spares the garbage collector from scanning, again and again, objects that are made to last."""

import gc
from collections.abc import Iterator
from contextlib import contextmanager


@contextmanager
def for_ever() -> Iterator[None]:
    """What exists at the end of this block, such as imported modules, is never scanned."""
    gc.disable()
    try:
        yield
    finally:
        gc.freeze()
        gc.enable()


@contextmanager
def for_long() -> Iterator[None]:
    """What is made in this block, such as restored games, goes straight to the oldest generation."""
    gc.disable()
    try:
        yield
    finally:
        gc.collect(1)
        gc.enable()
