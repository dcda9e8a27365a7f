"""Laying cards, piles and empty places in a scene."""

from dataclasses import dataclass
from functools import lru_cache

from engine.cards import Card
from render.art import faces
from render.art.faces import INSET, height_of
from render.palette import INK, PAPER, SHADE, Colour
from render.pen import Pen
from render.scene import Scene, Sprite
from render.seats import Look

RING = 6
_RADIUS = 9
_EDGE_X, _EDGE_Y = 4, 2


@dataclass(frozen=True, slots=True)
class Dealer:
    """Lays cards of one `width` on one colour of table. Coordinates are a top card's top left corner.

    `beneath` is how many cards' edges show under the top one, and `ring` is a colour to mark it with.
    """

    scene: Scene
    width: int
    on: Colour
    four_colour: bool = False
    overlapping: bool = False
    """Whether cards may lie on one another, which makes them slower to paste."""

    @property
    def height(self) -> int:
        return height_of(self.width)

    def face_up(
        self,
        card: Card,
        x: int,
        y: int,
        *,
        beneath: int = 0,
        ring: Colour | None = None,
        stands_for: int | None = None,
    ) -> None:
        face = faces.face(card, self.width, faces.ink_of(card, self.four_colour), stands_for)
        self._lay(face, x, y, beneath, ring)

    def face_down(self, look: Look, x: int, y: int, *, beneath: int = 0) -> None:
        self._lay(faces.back(self.width, look), x, y, beneath, None)

    def covered(self, card: Card | None, x: int, y: int) -> None:
        """The top of a card that the next in a fan will cover; with no card, just its edge."""
        self.scene.put(_top_of_blank(self.width, self.on), x, y)
        if card:
            strip = faces.strip(card, self.width, faces.ink_of(card, self.four_colour))
            self.scene.put(strip, x + INSET, y + INSET)

    def empty(self, colour: Colour, x: int, y: int, *, ring: Colour | None = None) -> None:
        margin = RING if ring else 0
        self.scene.put(_place(self.width, self.on, colour, ring), x - margin, y - margin)

    def _lay(self, inside: Sprite, x: int, y: int, beneath: int, ring: Colour | None) -> None:
        margin = RING if ring else 0
        blank = _blank(self.width, self.on, beneath, ring, cut_out=self.overlapping or bool(ring))
        self.scene.put(blank, x - margin, y - margin)
        self.scene.put(inside, x + INSET, y + INSET)


def _paper(pen: Pen, width: int, colour: Colour) -> None:
    pen.box(0, 0, width, height_of(width), _RADIUS, INK)
    pen.box(1, 1, width - 2, height_of(width) - 2, _RADIUS - 1, colour)


def _ring(pen: Pen, width: int, colour: Colour) -> None:
    pen.box(-RING, -RING, width + 2 * RING, height_of(width) + 2 * RING, _RADIUS + RING, colour)


@lru_cache(maxsize=192)
def _blank(width: int, on: Colour, beneath: int, ring: Colour | None, cut_out: bool) -> Sprite:
    margin = RING if ring else 0

    def paint(sprite: Pen) -> None:
        pen = sprite.at(margin, margin)
        for layer in range(beneath, 0, -1):
            _paper(pen.at(layer * _EDGE_X, layer * _EDGE_Y), width, SHADE)
        if ring:
            _ring(pen, width, ring)
        _paper(pen, width, PAPER)

    right, below = max(margin, beneath * _EDGE_X), max(margin, beneath * _EDGE_Y)
    return Sprite(margin + width + right, margin + height_of(width) + below, on, paint, cut_out)


@lru_cache(maxsize=8)
def _top_of_blank(width: int, on: Colour) -> Sprite:
    return Sprite(width, faces.STRIP + _RADIUS, on, lambda pen: _paper(pen, width, PAPER), cut_out=True)


@lru_cache(maxsize=32)
def _place(width: int, on: Colour, colour: Colour, ring: Colour | None) -> Sprite:
    margin = RING if ring else 0

    def paint(sprite: Pen) -> None:
        pen = sprite.at(margin, margin)
        if ring:
            _ring(pen, width, ring)
        pen.box(0, 0, width, height_of(width), _RADIUS, colour)

    return Sprite(width + 2 * margin, height_of(width) + 2 * margin, on, paint, cut_out=bool(ring))
