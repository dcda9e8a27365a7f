"""What the open cards say about each opponent's chances of playing a side card."""

from collections import Counter

from engine.cards import JOKER, QUEEN
from engine.spite_malice.moves import SLOTS
from engine.spite_malice.rules import DECK
from engine.spite_malice.styles import Weights
from engine.spite_malice.turn import Holds, Ranks, lacking, open_table
from engine.spite_malice.view import SpiteView

_COPIES = Counter(card.rank for card in DECK)


class Opponent:
    """The viewer's estimate of how much each set of centers would help one rival's side card.

    `holds` are the piles that can lead to it, and `share` is how much it matters.
    """

    def __init__(
        self, view: SpiteView, weights: Weights, side: int, holds: Holds, share: float, expected: list[float]
    ) -> None:
        self._weights, self._side, self._holds = weights, side, holds
        self._share, self._expected = share, expected
        self._near_top = {rank for hold in self._holds for rank in hold[-2:]}
        self._feeding_heights = {hold[-1] - 1 for hold in self._holds if hold}
        before = _heights_left_to_us(view) if weights.passed_up != 1 else ()
        self._passed_up = [ranks for height in before if (ranks := self._lacks(height))]
        self._threats: dict[int, float] = {}

    def threat(self, centers: Ranks) -> float:
        """About `share` when their open cards reach their side card, and less for each card they lack."""
        *others, worst = sorted([self._threat_at(height) for height in set(centers)])
        return self._share * (worst + self._weights.other_centers * sum(others))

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


def opponents(view: SpiteView, weights: Weights) -> list[Opponent]:
    """One for each side card of the mover's rivals, in order of play."""
    expected = _expected_in_hand(view) if weights.unseen_chance else [0.0] * (QUEEN + 1)
    found = []
    for seat in view.seats_after(view.to_move):
        card = view.areas[seat].side_top
        if card and seat not in view.team(view.to_move):
            share = 1 if view.next_seat in view.team(seat) else weights.later_rival
            share *= 1 + weights.about_to_win / view.cards_left(seat) ** 2
            found.append(Opponent(view, weights, card.rank, open_table(view, seat).holds, share, expected))
    return found


def _expected_in_hand(view: SpiteView) -> list[float]:
    """For each rank, how many cards that could play as it a full hand of unseen cards would hold."""
    unseen = {rank: copies * view.seats for rank, copies in _COPIES.items()}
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
