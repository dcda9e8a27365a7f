"""The one typeface of every picture: Source Sans Pro Bold, which has Latin, Greek and Cyrillic.

A text's size is in the units of whatever draws it, and its capitals are `CAP_HEIGHT` times that tall.
"""

import unicodedata
from functools import lru_cache
from importlib.resources import files

from PIL import ImageFont

CAP_HEIGHT = 0.7

_FILE = str(files("font_source_sans_pro") / "files" / "SourceSansPro-Bold.ttf")
_EMS_PER_SIZE = CAP_HEIGHT / 0.66
_MEASURING_SIZE, _PROBING_SIZE = 660, 24
_NEVER_A_CHARACTER = "\uffff"


@lru_cache(maxsize=96)
def at_size(size: float) -> ImageFont.FreeTypeFont:
    # Pillow's other layout engine needs a library of the host's, so pictures would differ between hosts.
    return ImageFont.truetype(_FILE, size * _EMS_PER_SIZE, layout_engine=ImageFont.Layout.BASIC)


def width(text: str, size: float) -> float:
    return at_size(_MEASURING_SIZE).getlength(text) * size / _MEASURING_SIZE


def height(text: str, size: float) -> float:
    """The room that the text needs, accents and tails included, with its capitals in the middle."""
    _, top, _, bottom = at_size(_MEASURING_SIZE).getbbox(text, anchor="ls")
    return 2 * size * max(-top / _MEASURING_SIZE - CAP_HEIGHT / 2, bottom / _MEASURING_SIZE + CAP_HEIGHT / 2)


def size_to_fit(text: str, size: int, room: float) -> int:
    """`size`, or the largest smaller one at which the text is no wider than `room`."""
    return size if width(text, size) <= room else int(room / width(text, 1))


@lru_cache(maxsize=4096)
def can_draw(character: str) -> bool:
    """Whether this is a space, or a visible character that the font has a glyph for.

    Combining marks never are, since the basic layout engine can't place them on their letter.
    """
    if unicodedata.category(character)[0] not in "LNPS":
        return character in " \N{NO-BREAK SPACE}"
    return _glyph(character) != _glyph(_NEVER_A_CHARACTER)


def _glyph(character: str) -> bytes:
    """The character's pixels. Every character that the font lacks gets the same box."""
    return bytes(at_size(_PROBING_SIZE).getmask(character))
