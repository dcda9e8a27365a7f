"""What the open cards say about the opponent's chances of playing their side card."""

from collections import Counter

from engine.cards import JOKER, QUEEN
from engine.spite_malice.moves import SLOTS
from engine.spite_malice.rules import DECK
from engine.spite_malice.styles import Weights
from engine.spite_malice.turn import Ranks, lacking, their_table
from engine.spite_malice.view import SpiteView

_COPIES = Counter(card.rank for card in DECK)


class Opponent:
    """The viewer's estimate of how much each set of centers would help the other player."""

    def __init__(self, view: SpiteView, weights: Weights) -> None:
        self._weights = weights
        _, _, self._holds, self._side, _ = their_table(view)
        self._expected = _expected_in_hand(view) if weights.unseen_chance else [0.0] * (QUEEN + 1)
        self._near_top = {rank for hold in self._holds for rank in hold[-2:]}
        self._feeding_heights = {hold[-1] - 1 for hold in self._holds if hold}
        before = _heights_left_to_us(view) if weights.passed_up != 1 else ()
        self._passed_up = [ranks for height in before if (ranks := self._lacks(height))]
        self._threats: dict[int, float] = {}

    def threat(self, centers: Ranks) -> float:
        """About 1 when their open cards reach their side card, and less for each card they lack."""
        *others, worst = sorted([self._threat_at(height) for height in set(centers)])
        return worst + self._weights.other_centers * sum(others)

    def fed_by(self, centers: Ranks) -> int:
        """How many of the heights take one of their hold cards."""
        return len(self._feeding_heights.intersection(centers))

    def _threat_at(self, height: int) -> float:
        if not self._side:
            return 0  # Their Joker fits anywhere, so no center is worse than another.
        if height not in self._threats:
            weights, ranks = self._weights, self._lacks(height)
            threat = weights.passed_up if any(ranks >= before for before in self._passed_up) else 1.0
            for rank in ranks:
                threat *= (
                    weights.their_chance
                    + weights.unseen_chance * self._expected[rank]
                    + weights.buried_chance * (rank in self._near_top)
                )
            self._threats[height] = threat
        return self._threats[height]

    def _lacks(self, height: int) -> set[int]:
        return set(lacking(height, self._side, self._holds)) if self._side else set()


def _expected_in_hand(view: SpiteView) -> list[float]:
    """For each rank, how many cards that could play as it a full hand of unseen cards would hold."""
    unseen = dict(_COPIES)
    holds = [hold for area in view.areas for hold in area.holds]
    for cards in (view.hand, [area.side_top for area in view.areas], *view.centers, *holds):
        for card in cards:
            if card:
                unseen[card.rank] -= 1
    share = len(SLOTS) / max(sum(unseen.values()), len(SLOTS))
    return [share * (unseen[rank] + unseen[JOKER]) for rank in range(QUEEN + 1)]


def _heights_left_to_us(view: SpiteView) -> set[int]:
    """The centers as they stood when this turn began."""
    heights = [len(center) for center in view.centers]
    for step in view.this_turn:
        if step.center is not None:
            heights[step.center] = (heights[step.center] - 1) % QUEEN
    return set(heights)
