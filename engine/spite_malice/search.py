"""The search of one turn: every order of plays, best first, up to a fixed number of tables."""

from heapq import heappop, heappush
from typing import NamedTuple

from engine.spite_malice.moves import Move, Source
from engine.spite_malice.scoring import Scorer
from engine.spite_malice.styles import Weights
from engine.spite_malice.turn import Discard, Put, Table, own_table, puts
from engine.spite_malice.view import SpiteView

MAX_TABLES = 150
"""The most tables that one search scores, whatever the position and however fast the machine."""


class Line(NamedTuple):
    """A way to play the turn, as far as it can be foreseen."""

    score: float
    discard: Discard | None
    """None when the hand is played out."""
    puts: tuple[Put, ...]
    end: Table
    """The table after the plays, before the drop."""

    @property
    def to_side_card(self) -> tuple[Put, ...]:
        """The plays up to and including the side card, or none if the line doesn't reach it."""
        return self.puts[: _side_card_at(self.puts) + 1] if self.end.side is None else ()

    def first_move(self, view: SpiteView) -> Move:
        first = self.puts[0] if self.puts else self.discard
        assert first is not None
        return first.move(view)


def best_line(view: SpiteView, weights: Weights) -> Line:
    """The best-scoring line for the viewer, who must be to move. It plays a side card whenever that fits."""
    if view.outcome or view.seat != view.to_move:
        raise ValueError("Only the player whose turn it is has a move to choose.")
    scorer, start = Scorer(view, weights), own_table(view)
    seen = {start}
    queue = [(0.0, 0, Line(*scorer.score(start), (), start))]
    best = None
    while queue:
        line = heappop(queue)[-1]
        if len(seen) == MAX_TABLES and best and line.score <= best.score:
            break
        onward = [] if line.end.draws else list(puts(line.end))
        must_play = onward and (onward[0][0].source is Source.SIDE or not line.end.hand)
        if not must_play and (best is None or line.score > best.score):
            best = line
        for put, table in onward:
            if len(seen) < MAX_TABLES and table not in seen:
                seen.add(table)
                longer = Line(*scorer.score(table), (*line.puts, put), table)
                heappush(queue, (-longer.score, len(seen), longer))
    # With an empty hand the bound can come before any line's end. Its beginning is all that is needed.
    return _side_card_early(start, best or line)


def _side_card_early(start: Table, line: Line) -> Line:
    """The same line with every play that can wait put after the side card, whose successor may change it."""
    order = line.puts
    for index in reversed(range(len(line.to_side_card) - 1)):
        after = _side_card_at(order) + 1
        delayed = (*order[:index], *order[index + 1 : after], order[index], *order[after:])
        if _is_playable(start, delayed):
            order = delayed
    return line._replace(puts=order)


def _side_card_at(order: tuple[Put, ...]) -> int:
    return [put.source for put in order].index(Source.SIDE)


def _is_playable(table: Table, order: tuple[Put, ...]) -> bool:
    for wanted in order:
        following = next((after for put, after in puts(table) if put == wanted), None)
        if following is None:
            return False
        table = following
    return True


def shortest_way_to_side_card(start: Table) -> tuple[Put, ...] | None:
    """The fewest plays ending with the side card. Empty if there is no way; None if too many to try."""
    queue: list[tuple[Table, tuple[Put, ...]]] = [(start, ())]
    seen = {start}
    for table, way in queue:
        if len(seen) > MAX_TABLES:
            return None
        for put, after in puts(table):
            if put.source is Source.SIDE:
                return (*way, put)
            if after not in seen and not after.draws:
                seen.add(after)
                queue.append((after, (*way, put)))
    return ()
