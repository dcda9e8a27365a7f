"""The move Ruthless would make, and why."""

from typing import NamedTuple

from engine.spite_malice.computer import SHARP
from engine.spite_malice.moves import Move
from engine.spite_malice.search import best_line
from engine.spite_malice.view import SpiteView


class Hint(NamedTuple):
    move: Move
    reason: str


def hint(view: SpiteView) -> Hint:
    line = best_line(view, SHARP)
    if line.end.side is None:
        return Hint(line.first_move(view), "It gets your side card played.")
    return Hint(line.first_move(view), "It leaves you best placed for your next turn.")
