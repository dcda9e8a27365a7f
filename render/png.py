"""Palette images as PNG files.

Compression is most of a frame's cost. Pillow's PNG writer is tied to zlib; ISA-L makes the same format,
at about the same size, some five times faster. The rest of a PNG is only a few headers. On platforms that
ISA-L has no wheel for, it isn't installed, and zlib does its work.
"""

import struct
from collections.abc import Callable
from typing import cast

from PIL import Image

from render.palette import PALETTE

try:
    from isal.isal_zlib import compress, crc32
except ImportError:
    from zlib import compress, crc32

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _INDEXED = 8, 3


def rows_of(image: Image.Image) -> bytes:
    """The pixels as a PNG has them before compression."""
    # Every row starts with its filter type. Cropping past the left edge adds a 0, which is "no filter".
    return image.crop((-1, 0, image.width, image.height)).tobytes()


def encode_drawn_on(rows: bytes, size: tuple[int, int], draw: Callable[[Image.Image], None]) -> bytes:
    """A PNG of these rows after `draw` has pasted onto them, in place, which saves two copies of it all."""
    pixels = memoryview(bytearray().join([rows, b"\0"]))  # Pillow wants a whole stride for the last row too
    canvas = Image.frombuffer("P", size, cast("bytes", pixels[1:]), "raw", "P", size[0] + 1, 1)
    canvas.readonly = False
    draw(canvas)
    return b"".join(
        (
            _SIGNATURE,
            _chunk(b"IHDR", struct.pack(">IIBBxxx", *size, _BITS, _INDEXED)),
            _chunk(b"PLTE", PALETTE),
            _chunk(b"IDAT", compress(pixels[:-1], 2)),
            _chunk(b"IEND", b""),
        )
    )


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", crc32(kind + data))
