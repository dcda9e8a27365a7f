"""Reads cards and numbers as people type them."""

import re
import unicodedata
from collections.abc import Collection
from copy import copy
from itertools import islice, pairwise, product
from typing import Self

from engine.card_name import CardName as CardName
from engine.cards import JOKER, Suit
from engine.game import UnreadableMove
from engine.text import msg

_RANK_WORDS = (
    "joker jokers jk wild wildcard ★ ☆ ⭐ * 🃏 star",
    "a ace 1 one",
    "2 two deuce",
    "3 three",
    "4 four",
    "5 five",
    "6 six",
    "7 seven",
    "8 eight",
    "9 nine",
    "10 t ten",
    "j jack 11 eleven",
    "q queen 12 twelve",
    "k king 13",
)
_SUIT_WORDS = {
    Suit.CLUBS: "c club clubs ♣ ♧",
    Suit.DIAMONDS: "d diamond diamonds ♦ ♢",
    Suit.HEARTS: "h heart hearts ♥ ♡ ❤",
    Suit.SPADES: "s spade spades ♠ ♤",
}
_RANKS = {word: rank for rank, words in enumerate(_RANK_WORDS) for word in words.split()}
_ANY_RANK = "|".join(map(re.escape, _RANKS))
_SUITS = {word: suit for suit, words in _SUIT_WORDS.items() for word in words.split()}
_NUMBERS = {
    word: index
    for index, words in enumerate(("1 one", "2 two", "3 three", "4 four", "5 five"))
    for word in words.split()
}
_ORDINALS = {
    word: index
    for index, words in enumerate(("first 1st", "second 2nd", "third 3rd", "fourth 4th", "fifth 5th"))
    for word in words.split()
}
_ADJECTIVES = frozenset(
    {*_ORDINALS, "left", "middle", "right", "last", "empty", "small", "smaller", "big", "bigger", "larger"}
)
"""After these, "one" is no number."""
_PREPOSITIONS = frozenset({"on", "onto", "to", "in", "into", "from"})
_IGNORED = frozenset({"my", "the", "an", "top", "of", "please", "pls"})
_FILLER = _PREPOSITIONS | {"play", "put", "place", "pile", "card"}
_PREAMBLE = re.compile(r"^\s*(/play\s+(move:)?|i (want|would like) to |i(['’]ll| will)? |let['’]?s )")
_FIRST_CARD = re.compile(r"((play|put|drop|discard|move) )?(my )?(hand card|hand|card) #?(1|one)\b")
"""`card 1` is more likely the first card than an Ace, and cards aren't named by their place."""
_ARROW = re.compile(r"[-=]*>|→")
_TOKEN = re.compile(r"[ajqkt](?=[cdhs]\b)|\d(?:st|nd|rd|th)\b|[^\W\d_]+|\d+|[^\w\s,.!:#()`'’\"\ufe0e\ufe0f-]")

MOST_READINGS = 16
"""Enough for four words that can each be read in two ways. A move has at most three."""


def plain(text: str) -> str:
    """The text in lower case with single spaces, and without an opening such as "I'll"."""
    return " ".join(_PREAMBLE.sub("", unicodedata.normalize("NFKC", text).casefold()).split())


def _tokens(text: str) -> list[str]:
    tokens = _TOKEN.findall(_ARROW.sub(" to ", plain(text)))
    return [
        word
        for before, word in pairwise(["", *tokens])
        if word not in _IGNORED and not (word == "one" and before in _ADJECTIVES)
    ]


def _senses(tokens: list[str], at: int) -> list[list[str]]:
    """The words that a token may stand for, with the usual sense first.

    "a" is an Ace or an article. "as", which arrives as two tokens, is the Ace of spades or gives a value.
    """
    before, word, after, next_but_one = ["", *tokens, "", ""][at : at + 4]
    if word != "a":
        return [[word]]
    if after == "s":
        return [["a"], ["as"]] if next_but_one in _RANKS else [["a"]]
    if after in _SUITS or after in _PREPOSITIONS or after in ("", "1"):
        return [["a"]]
    if before in _PREPOSITIONS:
        return [["a"], []] if after in ("2", *_ADJECTIVES) else [[]]
    return [["a"], []] if after in _RANKS else [["a"]]


def _readings(text: str) -> list[list[str]]:
    """Each way to read the words, the usual one first. A Joker's "as", with its article, becomes "="."""
    tokens = _tokens(text)
    senses = [_senses(tokens, at) for at in range(len(tokens))]
    readings = []
    for choice in islice(product(*senses), MOST_READINGS):
        words = " ".join(word for sense in choice for word in sense)
        words = re.sub(r"\bas s\b|(?:(?<=joker )|(?<=★ ))a s\b", "=", words)
        readings.append(re.sub(rf"= a (?=(?:{_ANY_RANK})\b)", "= ", words).split())
    return readings


class Phrase:
    """Typed words, taken one at a time from the front.

    Verbs such as "play", prepositions and "pile" are skipped, except for those named in `keep`.
    """

    def __init__(self, text: str, examples: str, keep: Collection[str] = ()) -> None:
        self._examples = examples
        if _FIRST_CARD.match(plain(text)):
            raise self.unreadable()
        self._readings = _readings(text)
        self._skipped = _FILLER.difference(keep)
        self._start(self._readings[0])

    def _start(self, tokens: list[str]) -> Self:
        self._words = [word for word in tokens if word not in self._skipped]
        self._before = [before for before, word in pairwise(["", *tokens]) if word not in self._skipped]
        return self

    def readings(self) -> list[Self]:
        """The phrase from its start, once for each way to read it: `a 2` is a two, or an Ace and a number."""
        return [copy(self)._start(tokens) for tokens in self._readings]

    @property
    def finished(self) -> bool:
        return not self._words

    def take(self, *words: str) -> bool:
        found = bool(self._words) and self._words[0] in words
        if found:
            del self._words[0]
        return found

    def peek_number(self) -> int | None:
        """The index for a next word from "1" or "one" to 5, unless a suit shows that it is a card's rank."""
        word, following = [*self._words, "", ""][:2]
        return None if following in _SUITS else _NUMBERS.get(word)

    def ordinal(self) -> int | None:
        """Takes a word from "first" or "1st" to "fifth", and gives its index."""
        return next((index for word, index in _ORDINALS.items() if self.take(word)), None)

    def number(self, most: int) -> int | None:
        """Takes a number or ordinal from 1 to `most`, and gives its index."""
        index = _ORDINALS.get("".join(self._words[:1]), self.peek_number())
        if index is None or index >= most:
            return None
        del self._words[0]
        return index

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
        return UnreadableMove(
            msg("Try something like {examples}, or pick from the list.", examples=self._examples)
        )

    def finish(self) -> None:
        """Raises `UnreadableMove` if any word is left over."""
        if self._words:
            raise self.unreadable()
