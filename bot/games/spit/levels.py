"""Spit's computer levels, which differ only in how long they wait."""

import math
import statistics

from bot.play.game import Level
from bot.store.records import GameRecord
from engine.match import Match
from engine.spit.moves import Play
from engine.spit.rules import SpitPosition

NAME = "spit"
TIME_LIMIT = 180

FASTEST, SLOWEST = 0.5, 8.0
ENOUGH_PLAYS = 8


def rival_pace(last: GameRecord) -> float:
    """The pace at which the person would have had an even game, judging by their last one against Rival."""
    assert last.computer_pace
    match = Match.replay(SpitPosition.deal(last.seed, last.size), last.log)
    times = [each.took / 1000 for each in match.entries if each.took and isinstance(each.move, Play)]
    if len(times) < ENOUGH_PLAYS:
        return last.computer_pace
    pace = statistics.median(times) * math.exp(0.002 * match.position.cards_behind(0))
    return min(max(pace, FASTEST), SLOWEST)


LEVELS = (
    Level("easy", "Easy", rating=900, pace=4.0),
    Level("medium", "Medium", rating=1100, pace=2.6),
    Level("hard", "Hard", rating=1300, pace=1.7),
    Level("rival", "Rival", rating=None, pace=2.6, adapt=rival_pace),
)
