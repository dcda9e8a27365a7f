"""The search of one turn: every order of plays, best first, up to a fixed number of tables."""

from heapq import heappop, heappush
from math import inf
from typing import NamedTuple

from engine.spite_malice.moves import Move, Source
from engine.spite_malice.scoring import Scorer, Weights
from engine.spite_malice.turn import Discard, Put, Table, own_table, puts
from engine.spite_malice.view import SpiteView

MAX_TABLES = 400
"""The most tables that one search scores, whatever the position and however fast the machine."""


class Line(NamedTuple):
    """A way to play the turn, as far as it can be foreseen."""

    score: float
    puts: tuple[Put, ...]
    discard: Discard | None
    """None when the hand is played out."""
    end: Table
    """The table after the plays, before the drop."""

    def first_move(self, view: SpiteView) -> Move:
        first = self.puts[0] if self.puts else self.discard
        assert first is not None
        return first.move(view)


def best_line(view: SpiteView, weights: Weights) -> Line:
    """The best-scoring line for the viewer, whose turn it must be. It plays a side card whenever that fits."""
    if view.outcome or view.seat != view.to_move:
        raise ValueError("Only the player whose turn it is has a move to choose.")
    scorer, start = Scorer(view, weights), own_table(view)
    score, discard = scorer.score(start)
    best = Line(-inf, (), discard, start)
    seen = {start}
    queue = [(0.0, 0, best._replace(score=score))]
    while queue:
        line = heappop(queue)[-1]
        onward = [] if line.end.draws else list(puts(line.end))
        must_play = onward and (onward[0][0].source is Source.SIDE or not line.end.hand)
        if line.score > best.score and not must_play:
            best = line
        for put, table in onward:
            if table not in seen and len(seen) < MAX_TABLES:
                seen.add(table)
                score, discard = scorer.score(table)
                heappush(queue, (-score, len(seen), Line(score, (*line.puts, put), discard, table)))
    return best if best.score > -inf else line
