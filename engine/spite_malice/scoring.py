"""How good the end of a turn looks."""

from typing import NamedTuple

from engine.cards import JOKER, QUEEN
from engine.spite_malice.turn import Discard, Table
from engine.spite_malice.view import SpiteView


class Weights(NamedTuple):
    side_card: float = 100
    joker: float = 20
    hand_card: float = 4
    hold_card: float = 2
    new_hand: float = 15
    threat: float = 60


class Scorer:
    def __init__(self, view: SpiteView, weights: Weights) -> None:
        self.weights = weights
        self.target = view.areas[1 - view.to_move].side_top

    def score(self, table: Table) -> tuple[float, Discard | None]:
        weights = self.weights
        score = weights.side_card * (table.side is None) + weights.joker * table.jokers
        score -= weights.hand_card * len(table.hand) + weights.hold_card * sum(map(len, table.holds))
        if self.target:
            gap = min((self.target.rank - 1 - height) % QUEEN for height in table.centers)
            score -= weights.threat * 0.4**gap
        if not table.hand:
            return score + weights.new_hand * table.can_draw, None
        _, discard = min(
            (20 * (rank == JOKER) + ((hold[-1] - rank) % 13 if hold else 2) - rank / 20, Discard(rank, index))
            for rank in table.hand
            for index, hold in enumerate(table.holds)
        )
        return score, discard
