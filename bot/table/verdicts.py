"""How a game ended for one player."""

from enum import StrEnum

from bot.table.records import GameRecord
from engine.game import Outcome, Seat


class Verdict(StrEnum):
    """The values are stored."""

    WIN = "win"
    LOSS = "loss"
    TIE = "tie"
    GROUP_WIN = "group_win"
    GROUP_LOSS = "group_loss"
    """Any other game of three or more, even one that ended without a result."""
    UNFINISHED = "unfinished"
    VOID = "void"
    """Struck by the operator. The row stays so that `forget` still finds the game."""


SCORES = {Verdict.WIN: 1.0, Verdict.TIE: 0.5, Verdict.LOSS: 0.0}


def verdict_of(outcome: Outcome | None, seat: Seat) -> Verdict:
    if not outcome or not outcome.counts:
        return Verdict.UNFINISHED
    if outcome.winner is None:
        return Verdict.TIE
    return Verdict.WIN if outcome.winner == seat else Verdict.LOSS


def verdict_in(record: GameRecord, seat: Seat) -> Verdict:
    """For a game of any size. Whoever left a group isn't credited with what the computer made of it."""
    if not (record.is_group and record.outcome):
        return verdict_of(record.outcome, seat)
    won = seat in record.outcome.winners and not record.players[seat].has_left
    return Verdict.GROUP_WIN if won else Verdict.GROUP_LOSS
