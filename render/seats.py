"""How each seat looks and is named, in every game."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.game import Outcome
from render import palette, wording
from render.palette import Colour


class Look(NamedTuple):
    name: str
    colour: Colour
    dark: Colour
    light: Colour


LOOKS = (
    Look(wording.BLUE, palette.BLUE, palette.BLUE_DARK, palette.BLUE_LIGHT),
    Look(wording.ORANGE, palette.ORANGE, palette.ORANGE_DARK, palette.ORANGE_LIGHT),
)
"""Indexed by seat."""

COLOUR_NAMES = tuple(look.name for look in LOOKS)


def verdict(outcome: Outcome, names: Sequence[str] = COLOUR_NAMES) -> str:
    if outcome.winner is not None:
        return wording.WINS.format(name=names[outcome.winner])
    return wording.TIE if outcome.counts else wording.NO_RESULT
