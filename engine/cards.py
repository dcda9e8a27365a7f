"""Cards, piles and the shuffle."""

import hashlib
from collections.abc import Iterable
from enum import StrEnum
from typing import NamedTuple, TypeVar

T = TypeVar("T")

JOKER, ACE, JACK, QUEEN, KING = 0, 1, 11, 12, 13
RANK_LABELS = ("★", "A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K")


class Suit(StrEnum):
    CLUBS = "♣"
    DIAMONDS = "♦"
    HEARTS = "♥"
    SPADES = "♠"


class Card(NamedTuple):
    """A playing card. A Joker has the suit of the King it replaces, which is never shown."""

    rank: int
    suit: Suit

    def __str__(self) -> str:
        return RANK_LABELS[JOKER] if self.rank == JOKER else RANK_LABELS[self.rank] + self.suit

    def __repr__(self) -> str:
        return str(self)


Pile = tuple[Card, ...]
"""Cards from bottom to top."""


def deck(ranks: Iterable[int]) -> Pile:
    """Every suit of the given ranks. Stored games depend on this order."""
    return tuple(Card(rank, suit) for rank in ranks for suit in Suit)


def pile(text: str) -> Pile:
    """The pile written as `str` writes cards, bottom first: ``pile("2♥ 10♣ ★")``."""
    return tuple(
        Card(JOKER, Suit.SPADES) if word == "★" else Card(RANK_LABELS.index(word[:-1]), Suit(word[-1]))
        for word in text.split()
    )


def top(cards: Pile) -> Card | None:
    return cards[-1] if cards else None


def with_item(items: tuple[T, ...], index: int, item: T) -> tuple[T, ...]:
    """A copy of `items` with one of them replaced."""
    return (*items[:index], item, *items[index + 1 :])


def shuffled(items: Iterable[T], seed: bytes, label: str) -> tuple[T, ...]:
    """A Fisher–Yates shuffle that `seed` and `label` fix for ever, on every Python.

    The numbers come from SHAKE-256, so cards already seen say nothing about the rest. Each shuffle in a
    game needs its own label. Changing this function would change every stored game.
    """
    order = list(items)
    stream = hashlib.shake_256(seed + b"/" + label.encode()).digest(8 * len(order))
    for last in range(len(order) - 1, 0, -1):
        # 64 bits modulo at most 312: the bias is below 2**-55.
        pick = int.from_bytes(stream[8 * last : 8 * last + 8], "big") % (last + 1)
        order[last], order[pick] = order[pick], order[last]
    return tuple(order)
