"""The computer's three levels. Each sees only its own seat's view."""

from enum import StrEnum

from engine.spite_malice.moves import Move
from engine.spite_malice.scoring import Weights
from engine.spite_malice.search import best_line
from engine.spite_malice.view import SpiteView


class Level(StrEnum):
    AVERAGE = "average"
    CLEVER = "clever"
    RUTHLESS = "ruthless"


SHARP = Weights()
_WEIGHTS = {Level.AVERAGE: Weights(threat=0, joker=1), Level.CLEVER: Weights(threat=0), Level.RUTHLESS: SHARP}


def choose(view: SpiteView, level: Level) -> Move:
    """The level's next move: always the same for the same view, and the side card whenever it fits."""
    return best_line(view, _WEIGHTS[level]).first_move(view)
