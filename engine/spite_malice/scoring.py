"""How good the end of a turn looks, and which drop ends it best."""

from functools import lru_cache
from math import inf

from engine.cards import JOKER, QUEEN
from engine.spite_malice.opponent import Opponent
from engine.spite_malice.styles import Weights
from engine.spite_malice.turn import Discard, Holds, Ranks, Table, lacking
from engine.spite_malice.view import SpiteView

WIN = 10_000.0
RUN_UP = 3
"""How many ranks below the side card count as leading to it."""
SOON = 3
"""A rank fewer than this many cards away from fitting counts as playable soon."""
DEEP = 6
"""A hold pile gets no worse to cover beyond this depth."""
COVERED_JOKER = -30.0


class Scorer:
    """Scores the tables that can follow from one view. It remembers the parts that tables share."""

    def __init__(self, view: SpiteView, weights: Weights) -> None:
        self._weights = weights
        self._side_card = WIN if view.areas[view.to_move].side_size == 1 else weights.side_card
        self._opponent = Opponent(view, weights)
        self._centers: dict[Ranks, tuple[float, float, list[int]]] = {}
        self._holds: dict[Holds, tuple[float, list[int | None]]] = {}

    def score(self, table: Table) -> tuple[float, Discard | None]:
        """The score for ending the turn here with the best drop, and that drop if there is a card for one."""
        weights = self._weights
        centers, hand, holds, side, _ = table
        threat, feeding, waits = self._centers.get(centers) or self._study_centers(centers)
        score, tops = self._holds.get(holds) or self._study_holds(holds)

        ranks = set(hand) - {JOKER}
        jokers = hand.count(JOKER)
        score += weights.hand_card * len(hand) + weights.joker * jokers
        score += weights.twin * (len(hand) - jokers - len(ranks))
        worth = {rank: self._worth(rank, side, waits[rank]) for rank in (*ranks, *tops) if rank}
        score += sum(worth.values()) + feeding

        if side is None:
            score += self._side_card
        elif side and weights.own_side:
            fewest = min([len(lacking(height, side, holds, hand)) for height in centers])
            score += weights.own_side * weights.own_chance**fewest

        if table.draws:
            return score + weights.new_hand + threat * weights.still_my_turn, None
        if not hand:
            return score + threat, None
        gain, discard = self._best_drop(table, tops, worth, waits)
        return score + threat + gain, discard

    def _worth(self, rank: int, side: int | None, wait: int) -> float:
        weights = self._weights
        worth = weights.variety + (weights.soon if wait < SOON else 0)
        if side and (below := (side - rank) % QUEEN) <= RUN_UP:
            worth += weights.run_up if below else weights.side_twin
        return worth

    def _best_drop(
        self, table: Table, tops: list[int | None], worth: dict[int, float], waits: list[int]
    ) -> tuple[float, Discard]:
        weights, hand = self._weights, table.hand
        piles = [
            (top, len(hold), worth[top] if top and top not in hand and tops.count(top) == 1 else 0)
            for top, hold in zip(tops, table.holds, strict=True)
        ]
        best, choice = -inf, (JOKER, 0)
        for rank in sorted(set(hand) - {JOKER}) or [JOKER]:
            relief = 0.0
            if rank:
                relief = weights.drop_wait * (waits[rank] - SOON) - weights.twin * (hand.count(rank) > 1)
            for index, (top, depth, covered) in enumerate(piles):
                gain = relief + _stacking(weights, rank, top, depth) - covered
                if gain > best:
                    best, choice = gain, (rank, index)
        return best, Discard(*choice)

    def _study_holds(self, holds: Holds) -> tuple[float, list[int | None]]:
        score = sum([_pile_score(self._weights, hold) for hold in holds])
        self._holds[holds] = score, [hold[-1] if hold else None for hold in holds]
        return self._holds[holds]

    def _study_centers(self, centers: Ranks) -> tuple[float, float, list[int]]:
        """The score for their threat, that for feeding their hold piles, and each rank's wait."""
        waits = [min([(rank - 1 - height) % QUEEN for height in centers]) for rank in range(QUEEN + 1)]
        self._centers[centers] = (
            self._weights.threat * self._opponent.threat(centers),
            self._weights.feeding * self._opponent.fed_by(centers),
            waits,
        )
        return self._centers[centers]


@lru_cache(maxsize=1024)
def _pile_score(weights: Weights, hold: Ranks) -> float:
    return sum(
        _stacking(weights, rank, hold[depth - 1] if depth else None, depth) + weights.joker * (rank == JOKER)
        for depth, rank in enumerate(hold)
    )


def _stacking(weights: Weights, rank: int, beneath: int | None, depth: int) -> float:
    """The score for a hold card that lies on `depth` others."""
    if beneath is None:
        return weights.on_nothing
    if beneath == rank:
        return weights.on_equal
    if beneath == JOKER:
        return COVERED_JOKER
    if beneath == rank + 1 or rank == JOKER:
        return weights.on_next
    return (weights.on_higher if beneath > rank else weights.on_lower) + weights.depth * min(depth, DEEP)
