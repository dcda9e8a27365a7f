"""A whole game as an animated GIF of bounded size."""

import math
from collections.abc import Callable, Sequence
from typing import TypeVar

from PIL import GifImagePlugin, Image, ImageChops

from render.palette import UNUSED_INDEX
from render.scene import Scene

ViewT = TypeVar("ViewT")

MAX_FRAMES = 600
BUDGET = 3_300_000
"""Bytes for all frames but the last. Even a last frame of pure noise leaves the file under 4 MB."""

_FIRST_MS, _LAST_MS = 1500, 5000
_FIRST_GUESS = 8000
_IS_ZERO = [255] + [0] * 255


def gif(
    views: Sequence[ViewT], scene: Callable[[ViewT], Scene], milliseconds: Callable[[ViewT], int]
) -> bytes:
    """Show each view for its `milliseconds`, and hold on the last. Long games skip views at even steps.

    Frames are encoded one by one, since Pillow's own animation writer keeps them all in memory.
    """
    if not views:
        raise ValueError("A replay needs at least one position.")
    shown = scene(views[0]).image()
    header, _ = GifImagePlugin.getheader(shown.copy(), info={"loop": 0, "optimize": False})
    file = bytearray().join([*header, *GifImagePlugin.getdata(shown, duration=_FIRST_MS)])
    last, index, frames, typical = len(views) - 1, 0, 1, float(_FIRST_GUESS)
    while True:
        affordable = min(MAX_FRAMES - frames, (BUDGET - len(file)) / typical)
        index += math.ceil((last - index) / max(affordable, 1))
        if index >= last:
            break
        image = scene(views[index]).image()
        frame = _changes(shown, image, milliseconds(views[index]))
        if len(file) + len(frame) > BUDGET:
            break
        file += frame
        shown, frames, typical = image, frames + 1, 0.95 * typical + 0.05 * len(frame)
    return bytes(file + _changes(shown, scene(views[last]).image(), _LAST_MS) + b";")


def _changes(before: Image.Image, after: Image.Image, milliseconds: int) -> bytes:
    """A GIF frame that paints only the pixels that differ."""
    difference = ImageChops.difference(_indices(before), _indices(after))
    box = difference.getbbox() or (0, 0, 1, 1)
    patch = after.crop(box)
    patch.paste(UNUSED_INDEX, mask=difference.crop(box).point(_IS_ZERO, "1"))
    return b"".join(
        GifImagePlugin.getdata(patch, box[:2], duration=milliseconds, transparency=UNUSED_INDEX, disposal=1)
    )


def _indices(image: Image.Image) -> Image.Image:
    return Image.frombytes("L", image.size, image.tobytes())
