"""Words, counts and marks that lie on the table or on cards.

Sprites that hold a player's name have caches of their own, so that no number of names can push out the
sprites that every game uses. Text that is wider than its `room` is drawn smaller. Callers translate it.
"""

import math
from functools import cache, lru_cache

from engine.game import Outcome
from render import font
from render.art import symbols
from render.palette import GOLD, INK, PAPER, Colour
from render.pen import Pen
from render.scene import Sprite
from render.seats import COLOUR_NAMES, verdict

_ANY_ROOM = 700
_NAME_SIZE = 28


@lru_cache(maxsize=1536)
def words(text: str, size: int, colour: Colour, on: Colour, room: int = _ANY_ROOM) -> Sprite:
    """Text on a plain part of the table."""
    return _words(text, size, colour, on, room)


@lru_cache(maxsize=1024)
def player(text: str, on: Colour, room: int, *, highlighted: bool = False) -> Sprite:
    """A player's name, or a phrase with it, in a gold pill if `highlighted`. Each takes at most 13 kB."""
    if not highlighted:
        return _words(text, _NAME_SIZE, PAPER, on, room)
    height, margin = 42, 13
    size = font.size_to_fit(text, _NAME_SIZE, room - 2 * margin)
    width = math.ceil(font.width(text, size)) + 2 * margin

    def paint(pen: Pen) -> None:
        pen.box(0, 0, width, height, 16, GOLD)
        pen.text(width / 2, height / 2, text, size, INK)

    return Sprite(width, height, on, paint)


def _words(text: str, size: int, colour: Colour, on: Colour, room: int) -> Sprite:
    size = font.size_to_fit(text, size, room)
    # Tight, so that lines can be stacked. An even height keeps every text's baseline on the same row.
    width, height = math.ceil(font.width(text, size)) + 4, 2 * math.ceil(font.height(text, size) / 2)
    return Sprite(width, height, on, lambda pen: pen.text(width / 2, height / 2, text, size, colour))


@lru_cache(maxsize=512)
def badge(
    text: str, size: int = 26, fill: Colour = INK, colour: Colour = PAPER, room: int = _ANY_ROOM
) -> Sprite:
    """Text in a pill, which can lie on anything. One digit makes a disc."""
    size = font.size_to_fit(text, size, room - 1.1 * size)
    height = round(size * 1.4)
    width = max(height, round(font.width(text, size) + size * (0.6 if len(text) < 4 else 1.1)))
    rim = PAPER if fill == INK else INK

    def paint(pen: Pen) -> None:
        pen.box(0, 0, width, height, height / 2, rim)
        pen.box(2, 2, width - 4, height - 4, height / 2 - 2, fill)
        pen.text(width / 2, height / 2, text, size, colour)

    return Sprite(width, height, rim, paint, cut_out=True)


@lru_cache(maxsize=16)
def pointer(dx: int, dy: int, fill: Colour) -> Sprite:
    """An arrow in a disc, pointing one step across and down."""

    def paint(pen: Pen) -> None:
        pen.disc(18, 18, 18, INK)
        pen.disc(18, 18, 16, fill)
        symbols.arrow(pen.at(18, 18), ((-8 * dx, -8 * dy), (2 * dx, 2 * dy)), 5, INK)

    return Sprite(36, 36, INK, paint, cut_out=True)


@cache
def chosen() -> Sprite:
    """The tick on a selected card, for where its gold ring alone is faint."""

    def paint(pen: Pen) -> None:
        pen.disc(20, 20, 20, INK)
        pen.disc(20, 20, 18, GOLD)
        symbols.tick(pen.at(20, 20, 0.24), INK)

    return Sprite(40, 40, INK, paint, cut_out=True)


def result(
    outcome: Outcome, size: int, names: tuple[str, ...] = COLOUR_NAMES, room: int = _ANY_ROOM
) -> Sprite:
    """The end of the game, with a crown if somebody won. `names` come from `names.for_picture`."""
    return banner(verdict(outcome, names), outcome.winner is not None, size, room)


@lru_cache(maxsize=32)
def banner(text: str, won: bool, size: int, room: int) -> Sprite:
    """Text on a plaque, which is gold and has a crown if `won`."""
    size = min(size, int(room / (font.width(text, 1) + 2.6)))
    left = size * (2 if won else 0.6)
    width, height = round(left + font.width(text, size) + size * 0.6), round(size * 1.7)

    def paint(pen: Pen) -> None:
        pen.box(0, 0, width, height, size * 0.45, INK)
        pen.box(3, 3, width - 6, height - 6, size * 0.45 - 3, GOLD if won else PAPER)
        if won:
            symbols.crown(pen.at(size * 1.1, height / 2 + size * 0.04, size * 0.011), INK)
        pen.text(left, height / 2, text, size, INK, "l")

    return Sprite(width, height, INK, paint, cut_out=True)
