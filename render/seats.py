"""How each seat looks and is named, in every game. Players' own names never reach a picture."""

from typing import NamedTuple

from engine.game import Outcome
from render import palette
from render.palette import Colour


class Look(NamedTuple):
    name: str
    colour: Colour
    dark: Colour
    light: Colour


LOOKS = (
    Look("Blue", palette.BLUE, palette.BLUE_DARK, palette.BLUE_LIGHT),
    Look("Orange", palette.ORANGE, palette.ORANGE_DARK, palette.ORANGE_LIGHT),
)
"""Indexed by seat."""


def verdict(outcome: Outcome) -> str:
    if outcome.winner is not None:
        return f"{LOOKS[outcome.winner].name} wins"
    return "A tie" if outcome.counts else "No result"
