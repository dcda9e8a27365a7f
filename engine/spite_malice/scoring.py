"""How good the end of a turn looks, and which drop ends it best."""

from functools import lru_cache
from math import inf

from engine.cards import ACE, JOKER, QUEEN
from engine.spite_malice.moves import HOLDS
from engine.spite_malice.opponent import opponents
from engine.spite_malice.styles import Weights
from engine.spite_malice.turn import Discard, Holds, Ranks, Table, cards_until, lacking
from engine.spite_malice.view import SpiteView

WIN = 10_000.0
RUN_UP = 3
"""How many ranks below the side card count as leading to it."""
SOON = 3
"""A rank fewer than this many cards away from fitting counts as playable soon."""
DEEP = 6
"""A hold pile gets no worse to cover beyond this depth."""
COVERED_JOKER = -30.0

_RANKS = frozenset(range(ACE, QUEEN + 1))


class Scorer:
    """Scores the tables that can follow from one view. It remembers the parts that tables share."""

    def __init__(self, view: SpiteView, weights: Weights) -> None:
        self._weights = weights
        self._side_card = WIN if view.cards_left(view.to_move) == 1 else weights.side_card
        self._partners = view.partners
        self._opponents = opponents(view, weights)
        self._centers: dict[Ranks, tuple[float, float]] = {}
        self._holds: dict[Holds, tuple[float, list[int | None]]] = {}

    def estimate(self, table: Table) -> float:
        """The part of `score` that is quick to work out, and decides the most."""
        weights = self._weights
        centers, hand, holds, side, can_draw, partner_side = table
        threat, feeding = self._centers.get(centers) or self._study_centers(centers)
        score, tops = self._holds.get(holds) or self._study_holds(holds)
        ranks, jokers = set(hand), hand.count(JOKER)
        score += (
            feeding
            + weights.hand_card * len(hand)
            + weights.joker * jokers
            + weights.twin * (len(hand) - jokers - len(ranks) + (jokers > 0))
            + weights.variety * len(_RANKS.intersection([*hand, *tops]))
        )
        if side is None:
            score += self._side_card
        if self._partners and partner_side is None:
            score += self._side_card
        if can_draw and not hand:
            return score + weights.new_hand + threat * weights.still_my_turn
        return score + threat

    def score(self, table: Table) -> tuple[float, Discard | None]:
        """The score for ending the turn here with the best drop, and that drop if there is a card for one."""
        weights, score = self._weights, self.estimate(table)
        centers, hand, holds, side, _, partner_side = table
        sides = [rank for rank in (side, partner_side) if rank]
        tops, waits = self._holds[holds][1], cards_until(centers)
        uses = {rank: self._use(rank, sides, waits[rank]) for rank in (*hand, *tops) if rank}
        score += sum(uses.values())
        for target in sides if weights.own_side else ():
            fewest = min([len(lacking(height, target, holds, hand)) for height in centers])
            score += weights.own_side * weights.own_chance**fewest
        if not hand:
            return score, None
        gain, discard = self._best_drop(table, tops, uses, sides)
        return score + gain, discard

    def _use(self, rank: int, sides: list[int], wait: int) -> float:
        """What having this rank ready is worth, beyond variety."""
        use = self._weights.soon if wait < SOON else 0
        for side in sides:
            if rank == side:
                use += self._weights.side_twin
            elif _leads_to(rank, side):
                use += self._weights.run_up
        return use

    def _best_drop(
        self, table: Table, tops: list[int | None], uses: dict[int, float], sides: list[int]
    ) -> tuple[float, Discard]:
        """A Joker is dropped only from a hand of nothing else. Of equal drops, the higher card goes."""
        weights, hand, waits = self._weights, table.hand, cards_until(table.centers)
        ready = [*hand, *tops]
        lost = {rank: weights.variety + use for rank, use in uses.items() if ready.count(rank) == 1}
        piles = [
            (index, tops[index], len(table.holds[index]), lost.get(tops[index] or JOKER, 0))
            for index in HOLDS
        ]
        best, choice = -inf, (JOKER, 0)
        for rank in sorted(set(hand) - {JOKER}, reverse=True) or [JOKER]:
            relief = 0.0
            if rank != JOKER:
                relief = weights.drop_wait * (waits[rank] - SOON) - weights.twin * (hand.count(rank) > 1)
                relief += weights.drop_run_up * any(_leads_to(rank, side) for side in sides)
            for index, top, depth, covered in piles:
                gain = relief + _stacking(weights, rank, top, depth) - covered
                if gain > best:
                    best, choice = gain, (rank, index)
        return best, Discard(*choice)

    def _study_holds(self, holds: Holds) -> tuple[float, list[int | None]]:
        score = sum([_pile_score(self._weights, hold) for hold in holds])
        self._holds[holds] = found = score, [hold[-1] if hold else None for hold in holds]
        return found

    def _study_centers(self, centers: Ranks) -> tuple[float, float]:
        weights, rivals = self._weights, self._opponents
        threat = weights.threat * sum([rival.threat(centers) for rival in rivals]) if weights.threat else 0
        self._centers[centers] = found = threat, weights.feeding * rivals[0].fed_by(centers)
        return found


def _leads_to(rank: int, side: int) -> bool:
    return 0 < (side - rank) % QUEEN <= RUN_UP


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
