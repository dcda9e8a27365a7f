"""Spit's computer levels, which differ only in how long they wait."""

import math
import statistics

from bot.table.game import Level
from bot.table.records import GameRecord
from engine.match import Match
from engine.spit.moves import Play
from engine.spit.rules import SpitPosition
from engine.text import msg_as

NAME = "spit"
TIME_LIMIT = 180

FASTEST, SLOWEST = 0.5, 8.0
ENOUGH_PLAYS = 8

EVEN = 0.98
"""The pace that gives an even game, over the median of a player's timed plays, which may span a gap move."""

FAR_OFF = 1.2
NUDGE = 1.03


def rival_pace(last: GameRecord) -> float:
    """The pace for a person's next game against Rival, from their last one.

    If their reaction times show that it was far off, it takes their pace at once. Otherwise it goes halfway
    there, since one game is a noisy measure, and leans against the result for what the times don't show.
    """
    pace = last.computer_pace
    assert pace
    match = Match.replay(SpitPosition.deal(last.seed, last.size), last.log)
    times = [each.took / 1000 for each in match.entries if each.took and isinstance(each.move, Play)]
    even = EVEN * statistics.median(times) if len(times) >= ENOUGH_PLAYS else pace
    if 1 / FAR_OFF < even / pace < FAR_OFF:
        even = math.sqrt(even * pace)
        if last.outcome and last.outcome.winner is not None:
            even *= 1 / NUDGE if last.outcome.winner == 0 else NUDGE
    return min(max(even, FASTEST), SLOWEST)


LEVELS = (
    Level("easy", msg_as("a level of the computer", "Easy"), rating=900, pace=3.5),
    Level("medium", msg_as("a level of the computer", "Medium"), rating=1100, pace=2.5),
    Level("hard", msg_as("a level of the computer", "Hard"), rating=1300, pace=1.75),
    Level("rival", msg_as("a level of the computer", "Rival"), rating=None, pace=2.5, adapt=rival_pace),
)
