"""What a game puts on the screen, as plain values."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import NamedTuple

from bot.chat.buttons import Button, Rows
from bot.chat.lines import short_name
from bot.chat.markup import plain
from engine.game import Seat
from engine.text import Text, msg

SEAT_MARKS = ("🔵", "🟠", "🟢", "🟣", "🟡", "🔴")
"""The pictures colour each seat to match."""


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
    alt: Callable[[], str]
    """Describes the picture in plain text, with no markup."""
    countdown: bool = True
    height: int = 3
    """The lines that `happened` and the prompt share. It must not change during a game."""
    notice: str = ""
    """A line that takes the title's place, such as that the game is near its limit."""
    words: Callable[[], Words] | None = None
    """Stands in for the picture in a text-only table. Without it, `alt` does."""


def any_of(words: Sequence[str]) -> str:
    """Such as "A, 4 or 10"."""
    *others, last = words
    return msg("{first} or {second}", first=", ".join(others), second=last) if others else last


def short_names(names: Sequence[str]) -> tuple[str, ...]:
    """Raw names by seat, made safe and cut to `NAME_WIDTH`. Two that read alike get their seats' marks."""
    short = _short_names(tuple(names))
    return tuple(name if isinstance(name, Text) else cut for name, cut in zip(names, short, strict=False))


def after_mark(seat: Seat, short: str) -> str:
    """One of the `short_names`, for a line that already begins with its seat's mark.

    A name without the mark comes back untouched, so that a `Text` can still be translated.
    """
    return short.replace(SEAT_MARKS[seat], "", 1) if SEAT_MARKS[seat] in short else short


@lru_cache(maxsize=4096)
def _short_names(names: tuple[str, ...]) -> tuple[str, ...]:
    short = [short_name(name) for name in names]
    if len(set(short)) < len(short):
        short = [short_name(mark + name) for mark, name in zip(SEAT_MARKS, names, strict=False)]
    return tuple(map(plain, short))
