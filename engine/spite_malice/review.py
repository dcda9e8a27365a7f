"""The turns of a finished game that mattered most."""

from typing import NamedTuple

from engine.game import Seat
from engine.match import Match
from engine.spite_malice.computer import SHARP
from engine.spite_malice.moves import Drop
from engine.spite_malice.rules import SpitePosition
from engine.spite_malice.search import best_line
from engine.spite_malice.view import SpiteView


class Moment(NamedTuple):
    turn: int
    view: SpiteView
    played: str
    better: str


def review(match: Match[SpitePosition], seat: Seat) -> list[Moment]:
    moments = []
    for position, entry in zip(match.positions(), match.entries, strict=False):
        if entry.seat == seat and isinstance(entry.move, Drop):
            view = position.observe(seat)
            if best_line(view, SHARP).end.side is None:
                moments.append(
                    Moment(view.turn, view, "You ended your turn.", "Your side card was in reach.")
                )
    return moments[:3]
