"""What a game puts on the screen, as plain values."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from enum import IntEnum
from typing import NamedTuple

from engine.text import Text

SEAT_MARKS = ("🔵", "🟠")
"""The pictures colour each side to match."""


class Style(IntEnum):
    """Discord's button colours."""

    BLUE = 1
    GREY = 2
    GREEN = 3
    RED = 4
    LINK = 5


class Button(NamedTuple):
    id: str
    """The address, for a link."""
    label: str
    style: Style = Style.GREY
    disabled: bool = False


Rows = Sequence[Sequence[Button]]


class Words(NamedTuple):
    """A table without its picture, in short lines whose number never changes."""

    seats: Sequence[Sequence[str]]
    """What goes under each player's name."""
    middle: Sequence[str]


@dataclass(frozen=True, slots=True)
class Board:
    """A game's own part of a table. The names, the clock, Leave and the result are added around it."""

    scores: Sequence[str]
    """What follows each player's name, such as "26 cards"."""
    happened: str
    prompt: str
    """What to do now."""
    note: str
    """The answer to a tap, such as why it was refused. It takes the prompt's place."""
    rows: Rows
    """A label that changes must be a bare rank or number: anything longer changes its button's size."""
    actions: Sequence[Button]
    """The last row, which Leave joins."""
    draw: Callable[[bool], bytes]
    """Draws the picture, with a four-colour deck if given True."""
    alt: str
    """Plain text, with no markup."""
    countdown: bool = True
    height: int = 3
    """The lines that `happened` and the prompt share. It must not change during a game."""
    notice: str = ""
    """A line that takes the title's place, such as that the game is near its limit."""
    words: Callable[[], Words] | None = None
    """Stands in for the picture in a text-only table. Without it, `alt` does."""


_SPECIAL = re.compile(r"([!#$%&()*+\-./:<=>@\[\\\]^_`{|}~])")
_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def visible(text: str) -> str:
    """The text on one line, without control characters."""
    return "".join(
        char
        for char in " ".join(text.split())
        if unicodedata.category(char) != "Cc" and unicodedata.bidirectional(char) not in _DIRECTION_CONTROLS
    )


def plain(text: str) -> str:
    """Someone's own words, made to show in a message as typed: no markup, mention, link or line break."""
    if isinstance(text, Text):
        return text  # ours, such as the computer's name
    kept = visible(text)
    escaped = _SPECIAL.sub(r"\\\1", kept).replace("@", "@\u200b")
    if any(unicodedata.bidirectional(char) in ("R", "AL") for char in kept):
        return f"\u2068{escaped}\u2069"  # or a right-to-left name drags the numbers beside it along
    return escaped


def in_rows(buttons: Sequence[Button], length: int = 5) -> Rows:
    return [buttons[start : start + length] for start in range(0, len(buttons), length)]


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}" + ("" if number == 1 else "s")


def countdown(deadline: float) -> str:
    """Discord shows this as "in 4 minutes", and keeps it current without an edit."""
    return f"<t:{round(deadline)}:R>"
