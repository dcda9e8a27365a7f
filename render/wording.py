"""Words that every game shares: seats, results, the chart, and cards as a screen reader says them well."""

from functools import lru_cache

from engine.cards import Card, Suit
from engine.text import Catalog, msg, msg_as, translated
from render.language import current, tr_plural

BLUE = msg_as("a player, called by their colour", "Blue")
ORANGE = msg_as("a player, called by their colour", "Orange")
GREEN = msg_as("a player, called by their colour", "Green")
PURPLE = msg_as("a player, called by their colour", "Purple")
YELLOW = msg_as("a player, called by their colour", "Yellow")
RED = msg_as("a player, called by their colour", "Red")
TIE = msg_as("in a picture", "A tie")
NO_RESULT = msg_as("in a picture", "No result")
EMPTY_CHART = msg_as("in a picture", "No rated games yet")

RANK_NAMES = (msg("Joker"), msg("Ace"), *map(str, range(2, 11)), msg("Jack"), msg("Queen"), msg("King"))


@lru_cache(maxsize=32)
def _rank_names(catalog: Catalog) -> tuple[str, ...]:
    return tuple(translated(name, catalog) for name in RANK_NAMES)


def rank_names() -> tuple[str, ...]:
    """`RANK_NAMES` in the language being spoken."""
    return _rank_names(current())


def card_name(card: Card) -> str:
    """Such as "9 of clubs", for a screen reader or where a suit's symbol may not show."""
    return {
        Suit.CLUBS: msg("{rank} of clubs", rank=RANK_NAMES[card.rank]),
        Suit.DIAMONDS: msg("{rank} of diamonds", rank=RANK_NAMES[card.rank]),
        Suit.HEARTS: msg("{rank} of hearts", rank=RANK_NAMES[card.rank]),
        Suit.SPADES: msg("{rank} of spades", rank=RANK_NAMES[card.rank]),
    }[card.suit]


def spoken(card: Card) -> str:
    """`card_name` in the language being spoken."""
    return _spoken(card, current())


@lru_cache(maxsize=1024)
def _spoken(card: Card, catalog: Catalog) -> str:
    return translated(card_name(card), catalog)


def cards(count: int) -> str:
    return _cards(count, current())


@lru_cache(maxsize=1024)
def _cards(count: int, _language: Catalog) -> str:
    return tr_plural("{count} card", "{count} cards", count)
