"""The computer's three levels. Each sees only its own seat's view."""

from enum import StrEnum

from engine.spite_malice.moves import Move
from engine.spite_malice.search import MAX_TABLES, best_line
from engine.spite_malice.styles import HASTY, SHARP, TIDY
from engine.spite_malice.view import SpiteView


class Level(StrEnum):
    AVERAGE = "average"
    CLEVER = "clever"
    RUTHLESS = "ruthless"


_STYLES = {
    Level.AVERAGE: (HASTY, 6),
    Level.CLEVER: (TIDY, MAX_TABLES),
    Level.RUTHLESS: (SHARP, MAX_TABLES),
}
"""What each level cares about and how many tables it looks at, set so that each wins 76% against the last."""


def choose(view: SpiteView, level: Level) -> Move:
    """The level's next move: always the same for the same view, and the side card whenever it fits.

    Raises `ValueError` unless the viewer is to move.
    """
    return best_line(view, *_STYLES[level]).first_move(view)
