"""The yardstick for Ruthless: a scripted player that follows the advice on the rules page.

It searches for its side card, builds hold piles from high to low with equal ranks together, saves Jokers,
and keeps the centers away from the other side card.
"""

from engine.cards import JOKER, QUEEN
from engine.spite_malice.moves import HOLDS, Move, Source
from engine.spite_malice.turn import Discard, Put, Ranks, Table, own_table, puts, their_table
from engine.spite_malice.view import SpiteView

MAX_TABLES = 2000
SAFE_GAP = 3
"""The fewest cards it leaves between a center it plays on and the other side card. 0 to 4 were tried."""


def follow_advice(view: SpiteView) -> Move:
    table, target = own_table(view), their_table(view).side
    if way := _cheapest_way_to_side_card(table):
        return way[0].move(view)
    for put, _ in puts(table):
        safe = not target or (target - put.height - 2) % QUEEN >= SAFE_GAP
        if not table.hand or (safe and put.rank != JOKER):
            return put.move(view)
    drops = [Discard(rank, hold) for rank in reversed(table.hand) for hold in HOLDS]
    return min(drops, key=lambda drop: _untidiness(drop.rank, table.holds[drop.hold])).move(view)


def _cheapest_way_to_side_card(start: Table) -> tuple[Put, ...]:
    """Of the ways that spend the fewest Jokers, the shortest."""
    queue: list[tuple[Table, tuple[Put, ...]]] = [(start, ())]
    seen = {start}
    ways = []
    for table, way in queue:
        for put, after in puts(table):
            if put.source is Source.SIDE:
                ways.append((after.jokers, (*way, put)))
            elif after not in seen and len(seen) < MAX_TABLES:
                seen.add(after)
                queue.append((after, (*way, put)))
    return max(ways, key=lambda found: found[0])[1] if ways else ()


def _untidiness(rank: int, hold: Ranks) -> tuple[bool, float]:
    if not hold:
        return rank == JOKER, 1.5  # After an equal rank and the next one up.
    if hold[-1] == JOKER:
        return rank == JOKER, 2 * QUEEN
    return rank == JOKER, hold[-1] - rank if hold[-1] >= rank else QUEEN + rank - hold[-1]
