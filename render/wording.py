"""Cards in words that a screen reader says well."""

from functools import cache

from engine.cards import JOKER, Card

RANK_NAMES = ("Joker", "Ace", "2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King")


@cache
def spoken(card: Card) -> str:
    return "Joker" if card.rank == JOKER else f"{RANK_NAMES[card.rank]} of {card.suit.name.lower()}"


def cards(count: int) -> str:
    return "1 card" if count == 1 else f"{count} cards"
