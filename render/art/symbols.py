"""Suits and small symbols. Each is centered on the pen's origin and about 100 units across."""

import cmath
import math

from engine.cards import Suit
from render.palette import Colour
from render.pen import Pen, Point, path, symmetric

_STEM = symmetric("0 5, 4 5, 4 30 9 42 21 50, 0 50")
_HEART = symmetric("0 -24, 5 -40 15 -46 26 -46, 41 -46 50 -34 50 -19, 50 8 16 25 0 50")
_DIAMOND = symmetric("0 -52, 11 -33 26 -15 42 0, 26 15 11 33 0 52")
_SPADE = symmetric("0 -52, 14 -29 46 -15 46 10, 46 24 36 33 24 33, 13 33 5 27 0 16")
_CROWN = symmetric("0 -34, 21 2, 44 -20, 36 34, 0 34")


def suit(pen: Pen, which: Suit, colour: Colour) -> None:
    match which:
        case Suit.HEARTS:
            pen.shape(_HEART, colour)
        case Suit.DIAMONDS:
            pen.shape(_DIAMOND, colour)
        case Suit.SPADES:
            pen.shape(_SPADE, colour)
            pen.shape(_STEM, colour)
        case Suit.CLUBS:
            for x, y, radius in ((0, -27, 23), (-26, 11, 23), (26, 11, 23), (0, 2, 13)):
                pen.disc(x, y, radius, colour)
            pen.shape(_STEM, colour)


def star(pen: Pen, colour: Colour) -> None:
    corners = (cmath.rect(25 if each % 2 else 54, (each / 5 - 0.5) * math.pi) for each in range(10))
    pen.shape([(corner.real, corner.imag + 5) for corner in corners], colour)


def crown(pen: Pen, colour: Colour) -> None:
    pen.shape(_CROWN, colour)
    for x, y in ((-44, -22), (0, -36), (44, -22)):
        pen.disc(x, y, 8, colour)


def padlock(pen: Pen, colour: Colour, keyhole: Colour) -> None:
    pen.line(path("-22 0, -22 -20, -22 -52 22 -52 22 -20, 22 0"), 13, colour)
    pen.box(-38, -10, 76, 58, 10, colour)
    pen.disc(0, 13, 9, keyhole)
    pen.box(-4, 13, 8, 22, 3, keyhole)


def robot(pen: Pen, colour: Colour, features: Colour) -> None:
    pen.line(((0, -20), (0, -42)), 8, colour)
    pen.disc(0, -44, 9, colour)
    pen.box(-52, -2, 104, 24, 6, colour)
    pen.box(-41, -26, 82, 72, 16, colour)
    for x in (-18, 18):
        pen.disc(x, 0, 10, features)
    pen.box(-18, 22, 36, 9, 4, features)


def tick(pen: Pen, colour: Colour) -> None:
    pen.line(((-36, 4), (-12, 28), (36, -26)), 24, colour)


def cross(pen: Pen, colour: Colour) -> None:
    pen.line(((-40, -40), (40, 40)), 18, colour)
    pen.line(((-40, 40), (40, -40)), 18, colour)


def arrow(pen: Pen, points: tuple[Point, ...], width: float, colour: Colour) -> None:
    """A line along `points`, in the pen's own units, with a head centered on the last."""
    pen.line(points, width, colour)
    end = complex(*points[-1])
    heading = cmath.rect(width, cmath.phase(end - complex(*points[-2])))
    head = (end + heading * corner for corner in (2, -0.7 + 1.7j, -0.7 - 1.7j))
    pen.shape([(corner.real, corner.imag) for corner in head], colour)
