"""Keeps the start cheap: what is made to last isn't scanned for garbage, and what isn't is given back."""

import ctypes
import gc
import sys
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


def trim() -> None:
    """Have glibc return freed memory to the system. It would keep some 30 MB from drawing the tables."""
    if sys.platform == "linux" and (malloc_trim := getattr(ctypes.CDLL(None), "malloc_trim", None)):
        malloc_trim(0)
