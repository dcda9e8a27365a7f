"""Shapes and text at any scale, so that art is written once, in its own units."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from functools import lru_cache
from typing import Literal, Self

from PIL import ImageDraw

from render import font
from render.palette import Colour

Point = tuple[float, float]
Align = Literal["l", "m", "r"]

_CURVE_STEPS = 10


@lru_cache(maxsize=128)
def path(outline: str) -> tuple[Point, ...]:
    """The points along an outline whose steps are separated by commas.

    A step is ``x y`` for a straight line, or ``x1 y1 x2 y2 x y`` for a cubic Bézier curve.
    """
    points: list[complex] = []
    for step in outline.split(","):
        numbers = [float(number) for number in step.split()]
        *controls, end = map(complex, numbers[::2], numbers[1::2])
        if controls:
            start, (first, second) = points[-1], controls
            for t in (each / _CURVE_STEPS for each in range(1, _CURVE_STEPS)):
                u = 1 - t
                points.append(u**3 * start + 3 * u * t * (u * first + t * second) + t**3 * end)
        points.append(end)
    return tuple((point.real, point.imag) for point in points)


def symmetric(half: str) -> tuple[Point, ...]:
    """The outline whose right half is this `path`, mirrored about x = 0."""
    return (*path(half), *((-x, y) for x, y in reversed(path(half))))


@dataclass(frozen=True, slots=True)
class Pen:
    """Draws with its origin at pixel (`x`, `y`) and `scale` pixels to the unit."""

    draw: ImageDraw.ImageDraw
    x: float = 0
    y: float = 0
    scale: float = 1

    def at(self, x: float, y: float, scale: float = 1) -> Self:
        """A pen with its origin at this point, and units `scale` times as long."""
        return replace(self, x=self.x + x * self.scale, y=self.y + y * self.scale, scale=self.scale * scale)

    def box(self, x: float, y: float, width: float, height: float, radius: float, colour: Colour) -> None:
        self.draw.rounded_rectangle(self._bounds(x, y, width, height), round(radius * self.scale), colour)

    def oval(self, x: float, y: float, x_radius: float, y_radius: float, colour: Colour) -> None:
        self.draw.ellipse(self._bounds(x - x_radius, y - y_radius, 2 * x_radius, 2 * y_radius), colour)

    def disc(self, x: float, y: float, radius: float, colour: Colour) -> None:
        self.oval(x, y, radius, radius, colour)

    def shape(self, points: Iterable[Point], colour: Colour) -> None:
        self.draw.polygon(self._pixels(points), colour)

    def line(self, points: tuple[Point, ...], width: float, colour: Colour) -> None:
        """A line with round ends."""
        self.draw.line(self._pixels(points), colour, max(round(width * self.scale), 1), joint="curve")
        for x, y in (points[0], points[-1]):
            self.disc(x, y, width / 2, colour)

    def text(
        self,
        x: float,
        y: float,
        text: str,
        size: float,
        colour: Colour,
        align: Align = "m",
        room: int | None = None,
    ) -> None:
        """Bold text whose capitals are centered on `y`, made smaller if it is wider than `room`."""
        if not all(map(font.can_draw, text)):
            raise ValueError(f"The picture font can't draw {text!r}.")
        if room:
            size = font.size_to_fit(text, round(size), room)
        (baseline,) = self._pixels([(x, y + size * font.CAP_HEIGHT / 2)])
        self.draw.text(baseline, text, colour, font.at_size(size * self.scale), f"{align}s")

    def _pixels(self, points: Iterable[Point]) -> list[tuple[int, int]]:
        return [(round(self.x + x * self.scale), round(self.y + y * self.scale)) for x, y in points]

    def _bounds(self, x: float, y: float, width: float, height: float) -> tuple[int, int, int, int]:
        (left, top), (right, bottom) = self._pixels([(x, y), (x + width, y + height)])
        return left, top, max(right - 1, left), max(bottom - 1, top)
