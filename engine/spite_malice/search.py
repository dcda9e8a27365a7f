"""The search of one turn: every order of plays, best first, up to a fixed number of tables."""

from heapq import heappop, heappush, nsmallest
from math import inf
from typing import NamedTuple

from engine.spite_malice.moves import SIDE_SOURCES, Move, Source
from engine.spite_malice.scoring import Scorer
from engine.spite_malice.styles import Weights
from engine.spite_malice.turn import Discard, Put, Table, own_table, puts
from engine.spite_malice.view import SpiteView

MAX_TABLES = 100
"""The most tables that one search looks at, whatever the position and however fast the machine."""
FINALISTS = 4
"""How many of the most promising tables are scored in full."""


class Line(NamedTuple):
    """A way to play the turn, as far as it can be foreseen."""

    score: float
    discard: Discard | None
    """The drop that would end it, or None when the hand is played out."""
    puts: tuple[Put, ...]
    end: Table
    """The table after the plays, before the drop."""

    @property
    def to_side_card(self) -> tuple[Put, ...]:
        """The plays up to and including the first side card, or none if the line reaches none."""
        return self.puts[: _plays_to_side_card(self.puts)]

    @property
    def to_new_hand(self) -> tuple[Put, ...]:
        """The plays up to the last hand card, or none if that brings no new hand."""
        ends = [index + 1 for index, put in enumerate(self.puts) if put.source is Source.HAND]
        return self.puts[: ends[-1]] if ends and self.end.draws else ()

    def first_move(self, view: SpiteView) -> Move:
        first = self.puts[0] if self.puts else self.discard
        assert first is not None
        return first.move(view)


def best_line(view: SpiteView, weights: Weights, max_tables: int = MAX_TABLES) -> Line:
    """The best-scoring line for the viewer, who must be to move. It plays a side card whenever that fits."""
    if view.outcome or view.seat != view.to_move:
        raise ValueError("Only the player whose turn it is has a move to choose.")
    scorer, start = Scorer(view, weights), own_table(view)
    if start.side_fits and len(options := puts(start)) == 1:
        put, after = options[0]
        return Line(*scorer.score(after), (put,), after)
    return best_line_from(start, scorer, max_tables)


def best_line_from(start: Table, scorer: Scorer, max_tables: int = MAX_TABLES) -> Line:
    """The best-scoring way to finish the turn from a table that can follow from the scorer's view."""
    ways: dict[Table, tuple[Put, ...]] = {start: ()}
    queue = [(-scorer.estimate(start), 0, start)]
    stops = []
    while queue:
        entry = heappop(queue)
        table = entry[-1]
        if _may_stop(table):
            stops.append(entry)
        for put, after in puts(table) if len(ways) < max_tables else ():
            if len(ways) < max_tables and after not in ways:
                ways[after] = (*ways[table], put)
                promise = inf if after.side_fits else scorer.estimate(after)
                heappush(queue, (-promise, len(ways), after))
    # With an empty hand the bound can come before any line's end. Its beginning is all that is needed.
    finalists = [end for _, _, end in nsmallest(FINALISTS, stops)] or [table]
    lines = [Line(*scorer.score(end), ways[end], end) for end in finalists]
    return _side_card_early(start, max(lines, key=lambda line: line.score))


def _may_stop(table: Table) -> bool:
    """A hand that is empty with nothing to draw must play on while anything fits."""
    return not table.side_fits and (bool(table.hand) or table.can_draw or not puts(table))


def _side_card_early(start: Table, line: Line) -> Line:
    """The same line with every play that can wait put after the side card, whose successor may change it."""
    order = line.puts
    for index in reversed(range(len(line.to_side_card) - 1)):
        after = _plays_to_side_card(order)
        delayed = (*order[:index], *order[index + 1 : after], order[index], *order[after:])
        if _is_playable(start, delayed):
            order = delayed
    return line._replace(puts=order)


def _plays_to_side_card(order: tuple[Put, ...]) -> int:
    return next((count for count, put in enumerate(order, 1) if put.source in SIDE_SOURCES), 0)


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
            if after not in seen:
                seen.add(after)
                queue.append((after, (*way, put)))
    return ()
