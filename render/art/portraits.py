"""The faces of the court cards and the Joker.

Each is a bust 80 units wide and 80 high, with the pen's origin between the eyes, 42 units from the top.
"""

from engine.cards import Suit
from render.art import symbols
from render.palette import (
    BROWN,
    GOLD,
    GREEN,
    INK,
    ORANGE,
    PAPER,
    PURPLE,
    RED,
    SHADE,
    SKIN_DARK,
    SKIN_LIGHT,
    Colour,
)
from render.pen import Pen, path, symmetric

_COMPLEXIONS = {
    Suit.CLUBS: (SKIN_DARK, INK),
    Suit.DIAMONDS: (SKIN_DARK, BROWN),
    Suit.HEARTS: (SKIN_LIGHT, BROWN),
    Suit.SPADES: (SKIN_LIGHT, ORANGE),
}
"""Skin and hair."""

_SHOULDERS = symmetric("0 18, 12 18, 28 20 38 26 39 38, 0 38")


def king(pen: Pen, suit: Suit, robe: Colour) -> None:
    skin, hair = _COMPLEXIONS[suit]
    pen.shape(_SHOULDERS, robe)
    pen.shape(symmetric("0 18, 20 18, 27 21, 17 38, 0 38"), GOLD)
    pen.box(-24, -16, 48, 33, 10, hair)
    pen.oval(0, 1, 18, 20, skin)
    pen.shape(symmetric("0 8, 7 6 12 11 19 3, 22 20 12 30 0 36"), hair)
    pen.shape(symmetric("0 14, 7 13, 6 20 2 20 0 20"), skin)
    _eyes(pen, -1)
    for side in (-1, 1):
        pen.line(((4 * side, -6.5), (12 * side, -7.5)), 2.4, hair)
    pen.shape(symmetric("0 -39, 11 -25, 25 -35, 21 -12, 0 -12"), GOLD)
    pen.box(-22, -17, 44, 6, 2, robe)
    for x, y in ((-25, -35), (0, -38), (25, -35)):
        pen.disc(x, y, 3.4, robe)


def queen(pen: Pen, suit: Suit, robe: Colour) -> None:
    skin, hair = _COMPLEXIONS[suit]
    pen.shape(symmetric("0 -24, 20 -24 26 -10 26 4, 26 12 35 17 30 26, 26 32 10 32 0 30"), hair)
    pen.shape(symmetric("0 23, 10 23, 24 24 32 29 34 38, 0 38"), robe)
    pen.shape(symmetric("0 14, 6 14, 6 21, 14 24, 11 32 5 34 0 34"), skin)
    for x, y in ((-9, 26), (-5, 29), (0, 30), (5, 29), (9, 26)):
        pen.disc(x, y, 2.2, GOLD)
    pen.shape(symmetric("0 -16, 4 -9 11 -6 17 -4, 18 10 10 20 0 20"), skin)
    _eyes(pen, 1)
    for side in (-1, 1):
        pen.line(((8 * side, 0), (12.5 * side, -1.8)), 1.4, INK)
        pen.disc(19 * side, 10, 2.8, GOLD)
    pen.shape(symmetric("0 10.5, 2 9 4 10 6 10.5, 4 15 2 15 0 15"), RED)
    pen.shape(symmetric("0 -38, 6 -27, 12 -34, 14 -25, 22 -29, 17 -16, 10 -19 5 -20 0 -20"), GOLD)
    for x, y in ((-22, -29), (-12, -34), (0, -38), (12, -34), (22, -29)):
        pen.disc(x, y, 2.6, robe)


def jack(pen: Pen, suit: Suit, robe: Colour) -> None:
    skin, hair = _COMPLEXIONS[suit]
    pen.shape(_SHOULDERS, robe)
    pen.shape(symmetric("0 18, 17 18, 20 21, 10 32, 0 25"), SHADE)
    pen.disc(0, 33, 2.6, GOLD)
    pen.box(-23, -16, 46, 29, 9, hair)
    pen.oval(0, 2, 17, 20, skin)
    pen.shape(path("-19 -16, 19 -16, 19 -3, 12 -5 8 -8 6 -11, 0 -6 -12 -5 -19 -5"), hair)
    _eyes(pen, 1)
    pen.line(path("-6 11, -3 15 4 15 7 10"), 2, INK)
    pen.shape(path("-24 -12, -38 -22 -22 -34 0 -33, 20 -33 30 -24 23 -14"), robe)
    pen.line(((-22, -12), (22, -15)), 4.5, GOLD)
    pen.shape(path("11 -16, 10 -32 22 -41 38 -40, 36 -28 26 -18 11 -16"), GOLD)
    pen.line(path("12 -16, 17 -25 23 -31 31 -35"), 1.3, ORANGE)


def joker(pen: Pen) -> None:
    pen.shape(_SHOULDERS, PURPLE)
    pen.shape(symmetric("0 16, 14 15, 32 27, 17 26, 15 37, 6 29, 0 38"), GOLD)
    pen.oval(0, 3, 18, 19, SKIN_LIGHT)
    _eyes(pen, -1)
    pen.shape(symmetric("0 10, 5 10 9 9 12 7, 10 17 5 19 0 19"), RED)
    pen.shape(symmetric("0 11, 4 11 7 10.5 9.5 9.5, 8 14 4 14 0 14"), PAPER)
    pen.disc(0, 5, 3.4, RED)
    pen.shape(path("-12 -12, -12 -28 -6 -36 4 -39, 4 -30 12 -24 12 -12"), GREEN)
    horn = path("0 -10, 4 -34 34 -40 37 -11, 31 -20 22 -20 19 -8")
    pen.shape(horn, RED)
    pen.shape([(-x, y) for x, y in horn], PURPLE)
    pen.line(path("-18 -8, -8 -12 8 -12 18 -8"), 4.5, GOLD)
    for x, y in ((-36, -8), (4, -38), (36, -8)):
        pen.disc(x, y, 4.2, GOLD)
    for x in (-28, 28):
        symbols.star(pen.at(x, 33, 0.07), PAPER)


def _eyes(pen: Pen, y: float) -> None:
    for x in (-7.5, 7.5):
        pen.oval(x, y, 2.2, 2.7, INK)
