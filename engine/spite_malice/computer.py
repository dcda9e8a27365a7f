"""The computer's three levels. Each sees only its own seat's view."""

from enum import StrEnum

from engine.spite_malice.moves import Move
from engine.spite_malice.search import MAX_TABLES, best_line
from engine.spite_malice.styles import HASTY, SHARP, SHARP_AS_PARTNER, SHARP_IN_GROUP, TIDY, TIDY_IN_GROUP
from engine.spite_malice.view import SpiteView


class Level(StrEnum):
    AVERAGE = "average"
    CLEVER = "clever"
    RUTHLESS = "ruthless"


_STYLES = {
    Level.AVERAGE: (HASTY, HASTY, HASTY, 6),
    Level.CLEVER: (TIDY, TIDY_IN_GROUP, TIDY_IN_GROUP, MAX_TABLES),
    Level.RUTHLESS: (SHARP, SHARP_IN_GROUP, SHARP_AS_PARTNER, MAX_TABLES),
}
"""Each level's weights for two seats, for more and for partners, and how many tables it looks at."""


def choose(view: SpiteView, level: Level) -> Move:
    """The level's next move: always the same for the same view, and a side card whenever it fits.

    Raises `ValueError` unless the viewer is to move.
    """
    for_two, in_group, as_partner, max_tables = _STYLES[level]
    weights = as_partner if view.partners else in_group if view.seats > 2 else for_two
    return best_line(view, weights, max_tables).first_move(view)
