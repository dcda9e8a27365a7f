"""What is printed on cards. Sprites here are the inside of a card, and are pasted on its blank."""

from functools import lru_cache

from engine.cards import JACK, JOKER, KING, QUEEN, RANK_LABELS, Card, Suit
from render import font
from render.art import portraits, symbols
from render.palette import BLUE, GREEN, INK, PAPER, PURPLE, RED, Colour
from render.pen import Pen, path
from render.scene import Sprite
from render.seats import Look

INSET = 4
"""How far a face lies inside its card, which keeps it clear of the round corners."""

STRIP = 28
"""How much of a covered card shows in a fan."""

_TWO_COLOURS = {Suit.CLUBS: INK, Suit.DIAMONDS: RED, Suit.HEARTS: RED, Suit.SPADES: INK}
_FOUR_COLOURS = _TWO_COLOURS | {Suit.CLUBS: GREEN, Suit.DIAMONDS: BLUE}
_QUEEN_SCALE = 0.86
_COURT = {JACK: portraits.jack, QUEEN: portraits.queen, KING: portraits.king}


def height_of(width: int) -> int:
    return round(width * 1.36)


def ink_of(card: Card, four_colour: bool) -> Colour:
    if card.rank == JOKER:
        return PURPLE
    return (_FOUR_COLOURS if four_colour else _TWO_COLOURS)[card.suit]


@lru_cache(maxsize=512)
def face(card: Card, width: int, ink: Colour, stands_for: int | None = None) -> Sprite:
    """A big rank above a suit or a portrait. A Joker that `stands_for` a rank says so."""

    def paint(sprite: Pen) -> None:
        pen = sprite.at(-INSET, -INSET, width / 100)
        if card.rank == JOKER:
            portraits.joker(pen.at(50, 92.5, 0.98))
            if stands_for:
                _joker_value(pen, stands_for)
            else:
                _rank(pen, 9, 30, JOKER, 58, ink)
            return
        _rank(pen, 9, 30, card.rank, 58, ink)
        symbols.suit(pen.at(83, 20, 0.21), card.suit, ink)
        if card.rank in _COURT:
            _COURT[card.rank](pen.at(52, 94.5, 0.93), card.suit, ink)
        else:
            symbols.suit(pen.at(50, 94, 0.6), card.suit, ink)

    return Sprite(width - 2 * INSET, height_of(width) - 2 * INSET, PAPER, paint)


@lru_cache(maxsize=128)
def strip(card: Card, width: int, ink: Colour) -> Sprite:
    """The rank and suit in one line, for the part of a card that shows under the next."""
    height = STRIP - INSET

    def paint(pen: Pen) -> None:
        _rank(pen, 3, 11, card.rank, 28, ink)
        if card.rank != JOKER:
            symbols.suit(pen.at(width - 2 * INSET - 11, 11, 0.17), card.suit, ink)

    return Sprite(width - 2 * INSET, height, PAPER, paint)


@lru_cache(maxsize=1024)
def token(rank: int, ink: Colour, on: Colour, scale: float = 1) -> Sprite:
    """A tiny card that shows its rank alone."""

    def paint(sprite: Pen) -> None:
        pen = sprite.at(0, 0, scale)
        pen.box(0, 0, 32, 36, 5, PAPER)
        _rank(pen, 16 - _rank_width(rank, 27) / 2, 18, rank, 27, ink)

    return Sprite(round(32 * scale), round(36 * scale), on, paint)


@lru_cache(maxsize=16)
def back(width: int, look: Look) -> Sprite:
    inner_width, inner_height = width - 2 * INSET, height_of(width) - 2 * INSET

    def paint(sprite: Pen) -> None:
        sprite.box(1, 1, inner_width - 2, inner_height - 2, 4, look.dark)
        pen = sprite.at(inner_width / 2, inner_height / 2, inner_width / 100)
        for x in (-28, 0, 28):
            for y in (-45, -15, 15, 45):
                pen.at(x, y).shape(path("0 -15, 14 0, 0 15, -14 0"), look.colour)
        pen.disc(0, 0, 27, PAPER)
        pen.disc(0, 0, 23, look.dark)
        symbols.suit(pen.at(0, -1, 0.3), Suit.SPADES, PAPER)

    return Sprite(inner_width, inner_height, PAPER, paint)


def _rank(pen: Pen, left: float, y: float, rank: int, size: float, ink: Colour) -> None:
    if rank == JOKER:
        symbols.star(pen.at(left + size * 0.39, y, size * 0.0078), ink)
    elif rank == 10:  # set tight, to be hardly wider than the other ranks
        pen.text(left - size * 0.09, y, "1", size * 0.95, ink, "l")
        pen.text(left + size * 0.39, y, "0", size * 0.95, ink, "l")
    elif rank == QUEEN:  # smaller and raised, so that the tail shows on a covered card
        pen.text(left, y - size * 0.06, RANK_LABELS[rank], size * _QUEEN_SCALE, ink, "l")
    else:
        pen.text(left, y, RANK_LABELS[rank], size, ink, "l")


def _rank_width(rank: int, size: float) -> float:
    if rank == JOKER:
        return size * 0.78
    return (
        size * 0.92
        if rank == 10
        else font.width(RANK_LABELS[rank], size * _QUEEN_SCALE if rank == QUEEN else size)
    )


def _joker_value(pen: Pen, rank: int) -> None:
    size = 44 if rank == 10 else 52
    left = 28 - _rank_width(rank, size) / 2
    symbols.star(pen.at(left + 11, 29, 0.24), PURPLE)
    for y in (24, 32):
        pen.box(left + 25, y, 15, 4, 1, PURPLE)
    _rank(pen, left + 43, 29, rank, size, PURPLE)
