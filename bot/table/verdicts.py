"""How a game ended for one player."""

from enum import StrEnum

from engine.game import Outcome, Seat


class Verdict(StrEnum):
    """The values are stored."""

    WIN = "win"
    LOSS = "loss"
    TIE = "tie"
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
