"""The flat colours of every picture, and the one 256-colour palette that holds them."""

from PIL import Image

Colour = tuple[int, int, int]

FELT: Colour = (18, 52, 56)
FELT_LIGHT: Colour = (36, 82, 84)
MIST: Colour = (166, 200, 196)
INK: Colour = (24, 26, 38)
PAPER: Colour = (255, 252, 244)
SHADE: Colour = (214, 210, 204)
GOLD: Colour = (255, 208, 56)
RED: Colour = (212, 32, 52)
GREEN: Colour = (12, 132, 68)
PURPLE: Colour = (124, 58, 196)
BLUE: Colour = (44, 116, 214)
BLUE_DARK: Colour = (26, 74, 152)
BLUE_LIGHT: Colour = (108, 184, 255)
ORANGE: Colour = (226, 116, 32)
ORANGE_DARK: Colour = (160, 70, 16)
ORANGE_LIGHT: Colour = (255, 164, 72)
GREEN_DARK: Colour = (6, 84, 40)
GREEN_LIGHT: Colour = (112, 224, 136)
PURPLE_DARK: Colour = (78, 32, 134)
PURPLE_LIGHT: Colour = (204, 160, 255)
YELLOW: Colour = (236, 212, 64)
YELLOW_DARK: Colour = (112, 94, 8)
YELLOW_LIGHT: Colour = (255, 244, 150)
RED_DARK: Colour = (132, 16, 34)
RED_LIGHT: Colour = (255, 140, 144)
SLATE: Colour = (92, 100, 116)
SLATE_DARK: Colour = (62, 68, 82)
SKIN_LIGHT: Colour = (252, 208, 170)
SKIN_DARK: Colour = (198, 138, 92)
BROWN: Colour = (104, 58, 34)

# Smooth edges need in-between shades, but only for colours that meet.
_NEIGHBOURS = {
    PAPER: (INK, RED, GREEN, PURPLE, BLUE, BLUE_DARK, ORANGE, ORANGE_DARK, GOLD, FELT, BROWN, SLATE),
    INK: (GOLD, BLUE, ORANGE, SKIN_LIGHT, BLUE_LIGHT, ORANGE_LIGHT),
    FELT: (MIST, GOLD, BLUE, ORANGE, FELT_LIGHT, BLUE_LIGHT, ORANGE_LIGHT),
    GOLD: (BLUE, ORANGE, RED, PURPLE, GREEN, BROWN),
    BLUE: (BLUE_DARK,),
    ORANGE: (ORANGE_DARK,),
    GREEN: (GREEN_DARK, FELT),
    PURPLE: (PURPLE_DARK, FELT),
    YELLOW: (YELLOW_DARK, FELT, INK),
    RED: (RED_DARK, FELT),
    GREEN_DARK: (PAPER, GREEN_LIGHT),
    PURPLE_DARK: (PAPER, PURPLE_LIGHT),
    YELLOW_DARK: (PAPER, YELLOW_LIGHT),
    RED_DARK: (PAPER, RED_LIGHT),
    SKIN_DARK: (SKIN_LIGHT, BROWN, RED),
    SLATE: (SHADE, SLATE_DARK, FELT),
    FELT_LIGHT: (PAPER, MIST, GOLD),
}
_STEPS = 4


def _shades() -> list[Colour]:
    ramps = [(start, end) for start, ends in _NEIGHBOURS.items() for end in ends]
    flat = [colour for ramp in ramps for colour in ramp]
    between = [
        (r + (r2 - r) * step // _STEPS, g + (g2 - g) * step // _STEPS, b + (b2 - b) * step // _STEPS)
        for (r, g, b), (r2, g2, b2) in ramps
        for step in range(1, _STEPS)
    ]
    return list(dict.fromkeys(flat + between))


SHADES = _shades()
PALETTE = bytes(channel for shade in SHADES for channel in shade)
UNUSED_INDEX = len(SHADES)
"""No pixel has this index, so an animation can use it for "unchanged"."""

_REFERENCE = Image.new("P", (1, 1))
_REFERENCE.putpalette(PALETTE)


def to_palette(image: Image.Image) -> Image.Image:
    """An RGB image in the shared palette. Such images can be pasted on each other byte for byte."""
    return image.quantize(palette=_REFERENCE, dither=Image.Dither.NONE)
