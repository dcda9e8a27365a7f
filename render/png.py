"""Palette images as PNG files.

Compression is most of a frame's cost. Pillow's PNG writer is tied to zlib; ISA-L makes the same format,
at about the same size, some five times faster. The rest of a PNG is only a few headers. On platforms that
ISA-L has no wheel for, it isn't installed, and zlib does its work.
"""

import struct

from PIL import Image

from render.palette import PALETTE

try:
    from isal.isal_zlib import compress, crc32
except ImportError:
    from zlib import compress, crc32

_SIGNATURE = b"\x89PNG\r\n\x1a\n"
_BITS, _INDEXED = 8, 3


def encode(image: Image.Image) -> bytes:
    """An image in the shared palette as a PNG."""
    # Every row starts with its filter type. Cropping past the left edge adds a 0, which is "no filter".
    rows = image.crop((-1, 0, image.width, image.height)).tobytes()
    return b"".join(
        (
            _SIGNATURE,
            _chunk(b"IHDR", struct.pack(">IIBBxxx", image.width, image.height, _BITS, _INDEXED)),
            _chunk(b"PLTE", PALETTE),
            _chunk(b"IDAT", compress(rows, 2)),
            _chunk(b"IEND", b""),
        )
    )


def _chunk(kind: bytes, data: bytes) -> bytes:
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", crc32(kind + data))
