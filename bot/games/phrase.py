"""Reads cards and numbers as people type them."""

import re
import unicodedata
from itertools import pairwise
from typing import NamedTuple

from engine.cards import JOKER, RANK_LABELS, Card, Suit
from engine.game import UnreadableMove

_RANK_WORDS = (
    "joker jokers jk wild ★ ☆ ⭐ * 🃏 star",
    "a ace 1",
    "2 two deuce",
    "3 three",
    "4 four",
    "5 five",
    "6 six",
    "7 seven",
    "8 eight",
    "9 nine",
    "10 t ten",
    "j jack 11",
    "q queen 12",
    "k king 13",
)
_SUIT_WORDS = {
    Suit.CLUBS: "c club clubs ♣ ♧",
    Suit.DIAMONDS: "d diamond diamonds ♦ ♢",
    Suit.HEARTS: "h heart hearts ♥ ♡ ❤",
    Suit.SPADES: "s spade spades ♠ ♤",
}
_RANKS = {word: rank for rank, words in enumerate(_RANK_WORDS) for word in words.split()}
_SUITS = {word: suit for suit, words in _SUIT_WORDS.items() for word in words.split()}
_ARTICLES = frozenset({"my", "the"})
_FILLER = frozenset({"play", "put", "of", "on", "onto", "to", "into", "from", "pile", "card"})
_TOKEN = re.compile(r"[ajqkt](?=[cdhs]\b)|[^\W\d_]+|\d+|[^\w\s,.!:#>→`'\"\ufe0e\ufe0f-]")


class CardName(NamedTuple):
    rank: int
    suit: Suit | None

    def matches(self, card: Card | None) -> bool:
        return card is not None and card.rank == self.rank and self.suit in (None, card.suit)

    def __str__(self) -> str:
        return "Joker" if self.rank == JOKER else RANK_LABELS[self.rank] + (self.suit or "")


class Phrase:
    """Typed words, taken one at a time from the front."""

    def __init__(self, text: str, examples: str) -> None:
        folded = unicodedata.normalize("NFKC", text).casefold()
        folded = re.sub(r"(joker|★)\s+as\b", r"\1=", folded)  # elsewhere "as" is the ace of spades
        tokens = [word for word in _TOKEN.findall(folded) if word not in _ARTICLES]
        self._words = [word for word in tokens if word not in _FILLER]
        self._before = [before for before, word in pairwise(["", *tokens]) if word not in _FILLER]
        self._examples = examples

    def take(self, *words: str) -> bool:
        found = bool(self._words) and self._words[0] in words
        if found:
            del self._words[0]
        return found

    def number(self, most: int) -> int | None:
        """The index for a number from 1 to `most`, unless a suit shows that it is a card's rank."""
        if len(self._words) > 1 and self._words[1] in _SUITS:
            return None
        return next((index for index in range(most) if self.take(str(index + 1))), None)

    @property
    def after_on(self) -> bool:
        """Whether the next word came straight after "on", where a number may be a pile's or a card's."""
        return bool(self._words) and self._before[-len(self._words)] in ("on", "onto")

    def peek(self) -> CardName | None:
        if not self._words or self._words[0] not in _RANKS:
            return None
        rank, following = _RANKS[self._words[0]], "".join(self._words[1:2])
        return CardName(rank, None if rank == JOKER else _SUITS.get(following))

    def card(self) -> CardName | None:
        if name := self.peek():
            del self._words[: 2 if name.suit else 1]
        return name

    def unreadable(self) -> UnreadableMove:
        return UnreadableMove(f"Try something like {self._examples}, or pick from the list.")

    def finish(self) -> None:
        """Raises `UnreadableMove` if any word is left over."""
        if self._words:
            raise self.unreadable()
