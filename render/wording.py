"""Words that every game shares: seats, results, the chart, and cards as a screen reader says them well."""

from functools import cache

from engine.cards import JOKER, Card

BLUE = "Blue"
ORANGE = "Orange"
NAMESAKE = "{colour} {name}"
"""One of two players with the same name. The colour comes first, since a long name loses its end."""
WINS = "{name} wins"
TIE = "A tie"
NO_RESULT = "No result"
EMPTY_CHART = "No rated games yet"

RANK_NAMES = ("Joker", "Ace", "2", "3", "4", "5", "6", "7", "8", "9", "10", "Jack", "Queen", "King")


@cache
def spoken(card: Card) -> str:
    return "Joker" if card.rank == JOKER else f"{RANK_NAMES[card.rank]} of {card.suit.name.lower()}"


def cards(count: int) -> str:
    return "1 card" if count == 1 else f"{count} cards"
