"""The computer's three levels. Each sees only its own seat's view."""

from enum import StrEnum

from engine.spite_malice.moves import Move
from engine.spite_malice.search import best_line
from engine.spite_malice.styles import HASTY, SHARP, TIDY
from engine.spite_malice.view import SpiteView


class Level(StrEnum):
    AVERAGE = "average"
    CLEVER = "clever"
    RUTHLESS = "ruthless"


STYLES = {Level.AVERAGE: HASTY, Level.CLEVER: TIDY, Level.RUTHLESS: SHARP}


def choose(view: SpiteView, level: Level) -> Move:
    """The level's next move: always the same for the same view, and the side card whenever it fits."""
    return best_line(view, STYLES[level]).first_move(view)
