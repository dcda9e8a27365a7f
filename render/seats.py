"""How each seat looks and is named, in every game."""

from collections.abc import Sequence
from typing import NamedTuple

from engine.game import Outcome
from render import palette, wording
from render.language import say, tr, tr_as
from render.palette import Colour


class Look(NamedTuple):
    name: str
    colour: Colour
    dark: Colour
    light: Colour
    text: Colour = palette.PAPER
    """For words that lie on `colour`."""
    selection: Colour = palette.GOLD
    """For the ring around a selected card that lies on `colour`."""


LOOKS = (
    Look(wording.BLUE, palette.BLUE, palette.BLUE_DARK, palette.BLUE_LIGHT),
    Look(wording.ORANGE, palette.ORANGE, palette.ORANGE_DARK, palette.ORANGE_LIGHT),
    Look(wording.GREEN, palette.GREEN, palette.GREEN_DARK, palette.GREEN_LIGHT),
    Look(wording.PURPLE, palette.PURPLE, palette.PURPLE_DARK, palette.PURPLE_LIGHT),
    Look(wording.YELLOW, palette.YELLOW, palette.YELLOW_DARK, palette.YELLOW_LIGHT, palette.INK, palette.RED),
    Look(wording.RED, palette.RED, palette.RED_DARK, palette.RED_LIGHT),
)
"""Indexed by seat, to match the emoji 🔵 🟠 🟢 🟣 🟡 🔴."""

COLOUR_NAMES = tuple(look.name for look in LOOKS)


def verdict(outcome: Outcome, names: Sequence[str] = COLOUR_NAMES) -> str:
    if outcome.winner is not None:
        return tr_as("in a picture", "{name} wins", name=say(names[outcome.winner]))
    return say(wording.TIE if outcome.counts else wording.NO_RESULT)


def game_over(outcome: Outcome, names: Sequence[str]) -> str:
    """The first line of a finished table's alt text."""
    if len(outcome.winners) > 1:
        name, partner = (names[seat] for seat in outcome.winners)
        return tr("Game over. {name} and {partner} win.", name=name, partner=partner)
    if outcome.winner is not None:
        return tr("Game over. {name} wins.", name=names[outcome.winner])
    return tr("Game over. A tie.") if outcome.counts else tr("Game over. No result.")
