"""A picture as a list of sprites, and the fast way from that list to a PNG.

Each sprite is drawn once, oversized for smooth edges, and reduced to the shared palette. A frame then
only copies bytes, and compresses a third as many as RGB would.
"""

from collections.abc import Callable, Iterable
from dataclasses import dataclass, field
from functools import cached_property, lru_cache, partial

from PIL import Image, ImageDraw

from render import png
from render.palette import Colour, to_palette
from render.pen import Pen

_OVERSAMPLING = 3
_SOLID = [0] * 100 + [255] * 156


@dataclass(frozen=True, eq=False)
class Sprite:
    """A small drawing. Functions that make sprites cache them, and a sprite keeps its own pixels."""

    width: int
    height: int
    on: Colour
    """The colour it will lie on, into which its edges fade."""
    paint: Callable[[Pen], None]
    cut_out: bool = False
    """Whether unpainted pixels show what is beneath. Otherwise they are `on`, which pastes faster."""

    @cached_property
    def pixels(self) -> tuple[Image.Image, Image.Image | None]:
        """The image in the shared palette, and its mask if it is cut out."""
        size = (self.width * _OVERSAMPLING, self.height * _OVERSAMPLING)
        # Unlike RGBA, RGBa is reduced channel by channel, so the colour of clear pixels counts.
        large = Image.new("RGBa", size, (*self.on, 0))
        self.paint(Pen(ImageDraw.Draw(large), scale=_OVERSAMPLING))
        *colours, coverage = large.reduce(_OVERSAMPLING).split()
        return to_palette(Image.merge("RGB", colours)), coverage.point(_SOLID, "1") if self.cut_out else None

    @cached_property
    def png_rows(self) -> bytes:
        return png.rows_of(self.pixels[0])


@dataclass
class Scene:
    """A backdrop, and sprites with their top left corners, from back to front."""

    backdrop: Sprite
    sprites: list[tuple[Sprite, int, int]] = field(default_factory=list)

    def put(self, sprite: Sprite, x: int, y: int) -> None:
        self.sprites.append((sprite, x, y))

    def center(self, sprite: Sprite, x: int, y: int) -> None:
        self.put(sprite, x - sprite.width // 2, y - sprite.height // 2)

    def image(self) -> Image.Image:
        canvas = self.backdrop.pixels[0].copy()
        _paste(self.sprites, canvas)
        return canvas

    def png(self) -> bytes:
        return encoded(self.backdrop, tuple(self.sprites))


@lru_cache(maxsize=200)
def encoded(backdrop: Sprite, sprites: tuple[tuple[Sprite, int, int], ...]) -> bytes:
    """The latest 7 MB of pictures are kept, since many frames change only their words."""
    paste = partial(_paste, sprites)
    return png.encode_drawn_on(backdrop.png_rows, (backdrop.width, backdrop.height), paste)


def _paste(sprites: Iterable[tuple[Sprite, int, int]], canvas: Image.Image) -> None:
    for sprite, x, y in sprites:
        image, mask = sprite.pixels
        canvas.paste(image, (x, y), mask)
