"""Typed moves in other languages. Their words become English ones, which the game's own reader then reads."""

import re
from collections.abc import Iterator, Mapping, Sequence
from functools import lru_cache
from itertools import islice, product
from typing import Any

from bot.table.game import Game, Misplay, folded
from engine.game import AmbiguousMove, IllegalMove, MoveError, Seat, UnreadableMove
from engine.text import Catalog, msg, msg_as, translated

MOST_READINGS = 64
_SHORT = 2
"""A word of at most this many letters may also be English, as "a", "as" and "d" are."""

_RANKS = (
    # Translators: every word for this in a typed move, with commas between. See docs/languages.md.
    msg_as("typed", "ace"),
    msg_as("typed", "one"),
    msg_as("typed", "two"),
    msg_as("typed", "three"),
    msg_as("typed", "four"),
    msg_as("typed", "five"),
    msg_as("typed", "six"),
    msg_as("typed", "seven"),
    msg_as("typed", "eight"),
    msg_as("typed", "nine"),
    msg_as("typed", "ten"),
    msg_as("typed", "jack"),
    msg_as("typed", "queen"),
    msg_as("typed", "king"),
)
_SUITS = (
    msg_as("typed", "clubs"),
    msg_as("typed", "diamonds"),
    msg_as("typed", "hearts"),
    msg_as("typed", "spades"),
)
_OTHERS = (
    msg_as("typed", "play"),
    msg_as("typed", "pile"),
    msg_as("typed", "center"),
    msg_as("typed", "empty"),
    msg_as("typed", "left"),
    msg_as("typed", "right"),
    msg_as("typed", "first"),
    msg_as("typed", "second"),
    msg_as("typed", "third"),
    msg_as("typed", "fourth"),
    # Translators: words that change nothing: articles, "my" and "please".
    msg_as("typed", "the"),
    msg_as("typed", "card"),
    # Translators: as in "nine of hearts".
    msg_as("typed", "of"),
    msg_as("typed", "on"),
    msg_as("typed", "to"),
    msg_as("typed", "from"),
)
_COURT = frozenset(_RANKS[-3:])
_RANK, _SUIT = "|".join((*_RANKS, r"\d+", "[ajqk]")), "|".join(_SUITS)
_CARD = re.compile(rf"\b(?:(?:{_RANK}) (?:of )?(?:{_SUIT})|({_SUIT}) ({_RANK}))\b")
_STRAY_OF = re.compile(rf"(?<!pile )(?<!center )\bof (?!{_SUIT})")
"""The readers skip "of", so a word that is also "from" must not pass for it anywhere else."""


def _plain(text: str) -> str:
    return " ".join(re.sub("['’]", " ", folded(text)).split())


class _Dictionary:
    """One language's words for one game."""

    def __init__(self, catalog: Catalog, own_words: Sequence[str]) -> None:
        meanings: dict[str, list[str]] = {}
        for english in (*_RANKS, *_SUITS, *_OTHERS, *own_words):
            for word in translated(english, catalog).split(","):
                meanings.setdefault(_plain(word), []).append(english)
        meanings.pop("", None)
        self.meanings: Mapping[str, list[str]] = meanings
        self._word = re.compile(rf"(?<![^\W\d])({self._any(*meanings)})(?![^\W\d])")
        ranks, suits = ([w for w, m in meanings.items() if {*m} & {*kind}] for kind in (_RANKS, _SUITS))
        self._compound = re.compile(rf"\b({self._any(*suits)})({self._any(*ranks)})\b")

    @staticmethod
    def _any(*words: str) -> str:
        return "|".join(map(re.escape, sorted(words, key=len, reverse=True)))

    def split(self, text: str) -> list[str]:
        """The text in pieces, of which every second one is a known word. "Herzdame" is two."""
        return self._word.split(self._compound.sub(r"\1 \2", _plain(text)))

    def readings(self, text: str) -> Iterator[str]:
        """Each English text that this one may stand for, with suits after their ranks."""
        pieces = self.split(text)
        senses = [self._senses(pieces, at) if at % 2 else [piece] for at, piece in enumerate(pieces)]
        for choice in islice(product(*senses), MOST_READINGS):
            english = " ".join("".join(choice).split())
            if not _STRAY_OF.search(english):
                yield _CARD.sub(lambda card: f"{card[2]} {card[1]}" if card[1] else card[0], english)

    def _senses(self, pieces: Sequence[str], at: int) -> list[str]:
        word, following = pieces[at], "".join(pieces[at + 1 : at + 3]).strip()
        is_article = bool(_COURT.intersection(self.meanings.get(following, ())))  # the "a" of "a dama"
        may_be_english = len(word) <= _SHORT and not is_article
        return [f" {english} " for english in self.meanings[word]] + [word] * may_be_english


_dictionary = lru_cache(maxsize=64)(_Dictionary)


def read(game: Game, text: str, view: Any, seat: Seat, catalogs: Sequence[Catalog]) -> Any:
    """The move that the text means in English, or else in one of these languages. Raises `MoveError`.

    English that names a move always means that move, even if it is a `Misplay`.
    """
    try:
        return _move(game, text, view, seat)
    except (UnreadableMove, IllegalMove) as error:
        in_english = error
    dictionaries = [_dictionary(catalog, tuple(game.typed_words)) for catalog in catalogs]
    if isinstance(in_english, IllegalMove):  # `9d` is no "dame", but with no A♠ there, `as` may be any Ace
        dictionaries = [each for each in dictionaries if any(len(w) > 1 for w in each.split(text)[1::2])]
    moves, refusals = [], []
    for english in dict.fromkeys(reading for each in dictionaries for reading in each.readings(text)):
        try:
            moves.append(_move(game, english, view, seat))
        except IllegalMove as refusal:
            refusals.append(refusal)
        except UnreadableMove:
            pass
    if any(move != moves[0] for move in moves):
        raise AmbiguousMove(msg("Pick the one that you mean from the list."))
    if moves:
        return moves[0]
    reason: MoveError = refusals[0] if refusals and isinstance(in_english, UnreadableMove) else in_english
    raise reason


def _move(game: Game, text: str, view: Any, seat: Seat) -> Any:
    try:
        return game.read_typed(text, view, seat)
    except Misplay as misplay:
        return misplay.move
