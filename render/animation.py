"""A whole game as an animated GIF of bounded size."""

import bisect
import math
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import TypeVar

from PIL import GifImagePlugin, Image, ImageChops

from render.palette import FELT, PAPER, UNUSED_INDEX
from render.pen import Pen
from render.scene import Scene, Sprite

ViewT = TypeVar("ViewT")

MAX_FRAMES = 600
BUDGET = 3_300_000
"""Bytes for all frames but the last. Even a last frame of pure noise leaves the file under 4 MB."""

CAPTION_HEIGHT = 48

_FIRST_MS, _LAST_MS = 1500, 5000
_FIRST_GUESS = 8000
_IS_ZERO = [255] + [0] * 255


def gif(
    views: Sequence[ViewT],
    scene: Callable[[ViewT], Scene],
    milliseconds: Callable[[ViewT], int],
    caption: Callable[[ViewT], str] | None = None,
) -> bytes:
    """Show each view for its `milliseconds`, above its `caption`, and hold on the last.

    Long games skip views at even steps. The first view with each caption is the last to be skipped.
    Frames are encoded one by one, since Pillow's own animation writer keeps them all in memory.
    """
    if not views:
        raise ValueError("A replay needs at least one position.")
    captions = [caption(view) if caption else "" for view in views]
    last = len(views) - 1
    landmarks = [*(each for each in range(1, last) if captions[each] != captions[each - 1]), last]

    def draw(index: int) -> Image.Image:
        image = scene(views[index]).image()
        return _captioned(image, captions[index]) if caption else image

    shown = draw(0)
    header, _ = GifImagePlugin.getheader(shown.copy(), info={"loop": 0, "optimize": False})
    file = bytearray().join([*header, *GifImagePlugin.getdata(shown, duration=_FIRST_MS)])
    index, frames, typical = 0, 1, float(_FIRST_GUESS)
    while last:
        affordable = min(MAX_FRAMES - frames, (BUDGET - len(file)) / typical)
        index = _next_index(index, landmarks, max(affordable, 1))
        if index >= last:
            break
        image = draw(index)
        frame = _changes(shown, image, milliseconds(views[index]))
        if len(file) + len(frame) > BUDGET:
            break
        file += frame
        shown, frames, typical = image, frames + 1, 0.95 * typical + 0.05 * len(frame)
    return bytes(file + _changes(shown, draw(last), _LAST_MS) + b";")


def _next_index(index: int, landmarks: Sequence[int], affordable: float) -> int:
    """The view to show after `index`, if the remaining frames go first to the views at `landmarks`."""
    ahead = landmarks[bisect.bisect_right(landmarks, index) :]
    spare = affordable - len(ahead)
    if spare <= 0:
        return ahead[math.ceil(len(ahead) / affordable) - 1]
    others = ahead[-1] - index - len(ahead)
    return min(index + max(math.ceil(others / spare), 1), ahead[0])


def _captioned(image: Image.Image, text: str) -> Image.Image:
    taller = image.crop((0, 0, image.width, image.height + CAPTION_HEIGHT))
    taller.paste(_footer(text, image.width), (0, image.height))
    return taller


@lru_cache(maxsize=2)
def _footer(text: str, width: int) -> Image.Image:
    def paint(pen: Pen) -> None:
        pen.text(width / 2, CAPTION_HEIGHT / 2 - 3, text, 34, PAPER, room=width)

    return Sprite(width, CAPTION_HEIGHT, FELT, paint).pixels[0]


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
