"""Players' display names, made fit for a picture or for its alt text.

Functions here take the raw names by seat, or None to call each seat by its colour. The names that they give
are never blank. No two are the same, except in a picture of three or more seats, which numbers them.
"""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache

from engine.text import Catalog
from render import font
from render.language import current, retold, say, tr_as
from render.seats import COLOUR_NAMES

MAX_ALT_TEXT = 1024
WIDTH = 6.7
"""The widest that a drawn name is, per unit of its size: about thirteen letters."""

_LONGEST, _LONGEST_IN_A_FULL_TEXT = 32, 10
_CACHED_GAMES = 2048
_INVISIBLE_LETTERS = re.compile("[\u115f\u1160\u2800\u3164\uffa0]")
_EMOJI_MARKS = re.compile("[\ufe00-\ufe0f\u20e3]")


def for_picture(names: Sequence[str] | None, seats: int = 2) -> tuple[str, ...]:
    """Names that the font can draw, no wider than `WIDTH`. Any other is replaced by its seat's colour."""
    return _for_picture(tuple(map(say, names or COLOUR_NAMES[:seats])), current())


def in_alt_text(tell: Callable[[Sequence[str]], str], names: Sequence[str] | None, seats: int = 2) -> str:
    """What `tell` says with these names, in any script.

    If it would be too long the names are cut short, and then its last lines are left out.
    """
    raw = tuple(names or COLOUR_NAMES[:seats])
    return retold(lambda: _fitted(tell, raw))


def _fitted(tell: Callable[[Sequence[str]], str], raw: tuple[str, ...]) -> str:
    raw = tuple(map(say, raw))
    text = tell(_for_alt_text(raw, _LONGEST, current()))
    if _too_long(text):
        text = tell(_for_alt_text(raw, _LONGEST_IN_A_FULL_TEXT, current()))
    while _too_long(text):
        text = text.rpartition("\n")[0]
    return text


def _too_long(text: str) -> bool:
    """The limit holds even if an emoji is counted as two characters, as it is in JavaScript."""
    return len(text.encode("utf-16-le")) // 2 > MAX_ALT_TEXT


@lru_cache(maxsize=_CACHED_GAMES)
def _for_picture(names: tuple[str, ...], _language: Catalog) -> tuple[str, ...]:
    plain = _or_colours([drawable(name) for name in names])
    if len(names) > 2:
        return tuple(shortened(name, _fits_picture) for name in plain)
    return _told_apart(plain, _fits_picture)


def _fits_picture(name: str) -> bool:
    return font.width(name, 1) <= WIDTH


@lru_cache(maxsize=_CACHED_GAMES)
def _for_alt_text(names: tuple[str, ...], longest: int, _language: Catalog) -> tuple[str, ...]:
    return _told_apart(_or_colours([_one_line(name) for name in names]), lambda name: len(name) <= longest)


def _one_line(name: str) -> str:
    """The name without line breaks or anything invisible, such as marks that turn the text's direction."""
    kept = (each for each in name if each.isspace() or unicodedata.category(each) not in ("Cc", "Cf", "Cs"))
    return " ".join(_INVISIBLE_LETTERS.sub(" ", "".join(kept)).split())


def drawable(name: str) -> str:
    """The name without its emoji and other ornaments, or "" if the font can't draw the rest whole."""
    letters = unicodedata.normalize("NFC", _EMOJI_MARKS.sub("", _one_line(name)))
    # Fancy alphabets, such as full-width or mathematical script, become the plain letters they stand for.
    plain = "".join(each if font.can_draw(each) else unicodedata.normalize("NFKC", each) for each in letters)
    if any(unicodedata.category(each)[0] in "LMN" and not font.can_draw(each) for each in plain):
        return ""
    drawn = _one_line("".join(each if font.can_draw(each) else " " for each in plain))
    return drawn if any(map(str.isalnum, drawn)) else ""


def _or_colours(names: Sequence[str]) -> list[str]:
    """The names, with its seat's colour for any that is blank or is a colour at this table."""
    # A Blue who is called Orange would make "Orange wins" a lie.
    colours = COLOUR_NAMES[: len(names)]
    misleading = {"", *(colour.casefold() for colour in (*colours, *map(say, colours)))}
    return [say(colours[seat]) if name.casefold() in misleading else name for seat, name in enumerate(names)]


def _told_apart(names: Sequence[str], fits: Callable[[str], bool]) -> tuple[str, ...]:
    """The names, shortened until each `fits`. If two then read alike, each is given its seat's colour."""
    short = tuple(shortened(name, fits) for name in names)
    if len({name.casefold() for name in short}) == len(short):
        return short
    return tuple(
        # Translators: for two players of one name. Keep the colour first: a long name loses its end.
        shortened(
            name if name == colour else tr_as("in a picture", "{colour} {name}", colour=colour, name=name),
            fits,
        )
        for name, colour in zip(names, map(say, COLOUR_NAMES), strict=False)
    )


def shortened(name: str, fits: Callable[[str], bool]) -> str:
    """The name, or as much of it as `fits` with an ellipsis."""
    if fits(name):
        return name
    return next(filter(fits, (f"{name[:length].rstrip()}…" for length in range(_LONGEST, -1, -1))))
