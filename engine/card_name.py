"""A card as a player names it, with or without its suit."""

from typing import NamedTuple

from engine.cards import JOKER, RANK_LABELS, Card, Suit
from engine.text import msg


class CardName(NamedTuple):
    rank: int
    suit: Suit | None

    def matches(self, card: Card | None) -> bool:
        return card is not None and card.rank == self.rank and self.suit in (None, card.suit)

    def __str__(self) -> str:
        return msg("Joker") if self.rank == JOKER else RANK_LABELS[self.rank] + (self.suit or "")
