"""Looking at pictures from a test."""

import io

from PIL import Image, ImageChops


def opened(data):
    return Image.open(io.BytesIO(data))


def changed_box(first, second):
    """(left, top, right, bottom) around the pixels that differ, or None."""
    return ImageChops.difference(opened(first).convert("RGB"), opened(second).convert("RGB")).getbbox()
