"""The filter behind `/play`: picks out what a text names, and tests moves against all of it.

Sentences aren't parsed. Each word, in any language, becomes an English key such as "queen" or "hold". The
keys are grouped into mentions of cards and piles, and a game keeps the moves that agree with every mention.
"""

import math
import re
import unicodedata
from collections.abc import Collection, Iterator, Sequence
from functools import lru_cache
from itertools import chain, product
from typing import NamedTuple

from engine.card_name import CardName
from engine.cards import Card, Suit
from engine.text import Catalog, msg_as, translated

MOST_READINGS = 256
"""A text whose words can be combined in more ways than this is not read."""

# Each key, which the catalogs translate, with the other English words for it.
_RANKS: dict[str, str] = {
    # Translators: every word for this in a typed move, with commas between. See docs/languages.md.
    msg_as("typed", "joker"): "jokers, jk, wild, wildcard, star, ★, ☆, ⭐, *, 🃏",
    msg_as("typed", "ace"): "a",
    msg_as("typed", "two"): "2, deuce",
    msg_as("typed", "three"): "3",
    msg_as("typed", "four"): "4",
    msg_as("typed", "five"): "5",
    msg_as("typed", "six"): "6",
    msg_as("typed", "seven"): "7",
    msg_as("typed", "eight"): "8",
    msg_as("typed", "nine"): "9",
    msg_as("typed", "ten"): "10, t",
    msg_as("typed", "jack"): "j, 11, eleven",
    msg_as("typed", "queen"): "q, 12, twelve",
    msg_as("typed", "king"): "k, 13",
}
_SUITS: dict[str, str] = {
    msg_as("typed", "clubs"): "club, ♣, ♧",
    msg_as("typed", "diamonds"): "diamond, ♦, ♢",
    msg_as("typed", "hearts"): "heart, ♥, ♡, ❤",
    msg_as("typed", "spades"): "spade, ♠, ♤",
}
_VERBS: dict[str, str] = {
    msg_as("typed", "play"): "use, lay",
    # Translators: the verb, as in "move the 5 to a gap".
    msg_as("typed", "move"): "",
    # Translators: the verb for putting a hand card on a hold pile.
    msg_as("typed", "drop"): "discard, dump, stash, park, toss, throw, throw away, throw out, ditch",
    msg_as("typed", "end turn"): "end, and end, done, pass, skip, finish, finished, endturn",
    msg_as("typed", "undo"): "take back, take it back, take that back, takeback, go back, oops",
    msg_as("typed", "hint"): "help, tip",
    msg_as("typed", "spit"): "ready, go, flip, stuck",
    msg_as("typed", "slap"): "",
    # Translators: the verb, as in "fill the gap".
    msg_as("typed", "fill"): "",
    # Translators: it says that a card is the partner's.
    msg_as("typed", "partner"): "partners, partner s, teammate, teammates, teammate s",
}
_PILES: dict[str, str] = {
    # Translators: the side pile, or its top card.
    msg_as("typed", "side"): "sidepile, sidecard, stock, stockpile, goal, payoff",
    msg_as("typed", "hand"): "",
    # Translators: a hold pile.
    msg_as("typed", "hold"): "holds, holding, held, holdpile, discard pile",
    msg_as("typed", "center"): "centre, centers, centres, build, foundation",
    msg_as("typed", "gap"): "",
    msg_as("typed", "pile"): "stack, slot, spot, space",
}
_ADJECTIVES: dict[str, str] = {
    msg_as("typed", "first"): "1st",
    msg_as("typed", "second"): "2nd",
    msg_as("typed", "third"): "3rd",
    msg_as("typed", "fourth"): "4th",
    "fifth": "5th",
    msg_as("typed", "left"): "l, leftmost",
    msg_as("typed", "middle"): "",
    msg_as("typed", "right"): "r, rightmost, last",
    msg_as("typed", "empty"): "new, free, blank",
    msg_as("typed", "smaller"): "small, smallest",
    msg_as("typed", "bigger"): "big, biggest, larger, largest",
}
_PREPOSITIONS: dict[str, str] = {
    msg_as("typed", "on"): "onto, over",
    msg_as("typed", "to"): "→, >",
    "in": "into, at",
    msg_as("typed", "from"): "off, out, out of",
    # Translators: as in "Joker for 5", the rank that it stands for.
    msg_as("typed", "for"): "as, =, is, needs, needing",
    # Translators: as in "nine of hearts".
    msg_as("typed", "of"): "with, showing, shows, has",
}
_OTHERS: dict[str, str] = {
    msg_as("typed", "one"): "1",
    "an": "a",
    # Translators: words that change nothing: articles, "my" and "please".
    msg_as("typed", "the"): "my, your",
    msg_as("typed", "card"): "put, place, top, top of, it, that, number, turn, last move, last play, please, "
    "pls, i, im, i m, i am, i ll, i will, want to, would like to, lets, let s, ok, okay, now, thanks, "
    "give me",
}
_KEYS = _RANKS | _SUITS | _VERBS | _PILES | _ADJECTIVES | _PREPOSITIONS | _OTHERS
_TWO_KEYS = {"as": ("ace", "spades"), **{f"{to} discard": (to, "hold") for to in ("from", "on", "to", "in")}}
_RANK_OF = {key: rank for rank, key in enumerate(_RANKS)} | {"one": 1}
_SUIT_OF = dict(zip(_SUITS, Suit, strict=True))
_NUMBER_OF = {"one": 1, "two": 2, "three": 3, "four": 4, "five": 5}

_SUIT_LETTER = re.compile(r"\b(?!as\b)(10|[1-9ajqkt]) ?([cdhs])\b")
_TOKEN = re.compile(r"\d(?:st|nd|rd|th)\b|[^\W\d_]+|\d+|[^\w\s,.!?:/#()`'’\"\ufe0e\ufe0f-]")
_LONGEST_PHRASE = 4

# These patterns are for keys, each with a space after it.
_RANK, _SUIT, _NUMBER, _PILE, _ADJECTIVE, _PREPOSITION = (
    rf"\b(?:{'|'.join(keys)}) " for keys in (_RANK_OF, _SUITS, _NUMBER_OF, _PILES, _ADJECTIVES, _PREPOSITIONS)
)
_REWRITES = (
    (rf"\bcard |\bof (?={_SUIT})", ""),
    (r"^(.*?)(?:of )?(?:the )?\bpartner (.*)", r"\1\2partner "),  # like a verb, it is said of a whole move
    (r"\b((?:on|to|in) (?:the )?)middle (?!center |pile |one )", r"\1center "),  # any of the centers
    (rf"({_ADJECTIVE})one ", r"\1"),  # "the left one"
    (r"\bof (?=(?:the )?(?:side|hand|hold) )", "from "),
    (r"^((?:play |move )?gap )", r"\1the "),  # the 5 of `gap 5` is a card
    (r"\bhold five ", "hold the five "),
)
_NONSENSE = re.compile(
    rf"(?<!on )(?<!to )(?<!in )\ban (?!{_RANK}|hint )|\ban $|\b(an|the|to) to "  # `a` is an Ace here,
    rf"|\bace (?!one |two |three |four ){_RANK}|\bfor ace {_RANK}"  # and an article here
    r"|^(the )?for "  # `as` is the Ace of spades
)
_HOLD_AS_VERB = re.compile(rf"^hold (?={_NUMBER}(?:on|in) )")
_MENTION = re.compile(
    rf"(?P<preposition>{_PREPOSITION})?(?P<article>the |an )*(?:"
    rf"(?P<numbered>(?:hold |center |gap )(?:pile )?|pile )(?P<number>{_NUMBER})(?!{_SUIT})"
    rf"|(?P<pile>(?:side |hand )(?:pile )?"
    rf"|(?={_PILE}|{_ADJECTIVE})(?:{_ADJECTIVE})*(?:hold |center |gap )?(?:pile )?(?:{_ADJECTIVE})*)"
    rf"|(?P<suit_first>{_SUIT})?(?P<rank>{_RANK})(?P<suit>{_SUIT})?"
    rf"|{_SUIT})"
)
_RANK_ROLES = {"on": "top number", "to": "top number", "in": "number", "for": "value", "of": "card top value"}

Sense = tuple[str, ...]
"""The keys that a word stands for: usually one, but two for "Herzdame"."""


class Pile(NamedTuple):
    """All that a pile may be called."""

    keys: Collection[str] = ()
    number: int | None = None
    shows: Sequence[Card] = ()


def pile_in_row(keys: Collection[str], index: int, count: int, shows: Sequence[Card]) -> Pile:
    """One of `count` piles, which may also be called by its place in their row, or "empty"."""
    true = {"left": index == 0, "middle": 2 * index + 1 == count, "right": index == count - 1}
    true |= {"empty": not shows, "pile": True, list(_ADJECTIVES)[index]: True}
    return Pile({*keys, *filter(true.get, true)}, index + 1, shows)


class Description(NamedTuple):
    """All that may truly be said of a move. `value` is a number that goes with it, such as a Joker's rank."""

    verbs: Collection[str]
    card: Card | None = None
    source: Pile = Pile()
    target: Pile = Pile()
    value: int | None = None


class _Mention(NamedTuple):
    """A pile, with the role of source or target; or a rank, as card, value, or the target's number or top."""

    roles: frozenset[str]
    keys: frozenset[str] = frozenset()
    number: int | None = None
    name: CardName | None = None

    def is_true_as(self, role: str, move: Description) -> bool:
        if self.name is None:
            pile = move.source if role == "source" else move.target
            return self.keys.issubset(pile.keys) and self.number in (None, pile.number)
        return {
            "card": self.name.matches(move.card),
            "value": self.name == (move.value, None),
            "number": self.number is not None and self.number == move.target.number,
            "top": any(map(self.name.matches, move.target.shows)),
        }[role]


class TypedText:
    """What a text names, in English and the languages of `catalogs`. Unknown words are passed over.

    If it is `unfinished`, an unknown last word stands for all that begin with it.
    """

    def __init__(self, text: str, catalogs: Sequence[Catalog] = (), *, unfinished: bool = False) -> None:
        self.text = text
        senses = list(_senses(_tokens(text), _vocabulary(tuple(catalogs)), unfinished))
        known = [each for each in senses if each]
        choices = product(*known) if math.prod(map(len, known)) <= MOST_READINGS else ()
        self._readings = {
            keys: list(_mentions(keys))
            for choice in choices
            for keys in _rewritten("".join(f"{key} " for key in chain(*choice)))
        }
        self.is_blank = not self.says(*_KEYS.keys() - _PREPOSITIONS.keys() - {"the"})
        self.understood = bool(self._readings) and len(known) == len(senses)

    def says(self, *keys: str) -> bool:
        """Whether some word may stand for one of the keys."""
        return any(f" {key} " in f" {reading}" for reading in self._readings for key in keys)

    def agrees_with(self, move: Description, naming: Collection[str] = ()) -> bool:
        """Whether all that the text names is true of the move, and it has a role or key from `naming`."""
        for keys, mentions in self._readings.items():
            if any(f" {verb} " in f" {keys}" for verb in _VERBS if verb not in move.verbs):
                continue
            options = [[role for role in each.roles if each.is_true_as(role, move)] for each in mentions]
            for roles in product(*options):
                twice = roles.count("card") > 1 or roles.count("number") + roles.count("top") > 1
                if not twice and (not naming or set(naming) & {*roles, *keys.split()}):
                    return self.understood or not self.is_blank
        return False

    def named_as(self, role: str) -> CardName | None:
        """A rank that can only have this role, where "a 5" is taken for a 5."""
        mentions = chain(*reversed(self._readings.values()))
        return next((each.name for each in mentions if each.roles == {role}), None)


def _tokens(text: str) -> list[str]:
    """Words, numbers and symbols, in lower case and without accents. `9h` gives a 9 and a ♥."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", text).casefold() if not unicodedata.combining(c))
    plain = re.sub(r"^\s*/play\s+(move:)?|=(?=>)|(?<=n)['’](?=t\b)", "", plain)  # "don't" holds no Ten
    return _TOKEN.findall(_SUIT_LETTER.sub(lambda card: card[1] + "♣♦♥♠"["cdhs".index(card[2])], plain))


@lru_cache(maxsize=64)
def _vocabulary(catalogs: tuple[Catalog, ...]) -> dict[str, list[Sense]]:
    """The senses of every word and phrase."""
    vocabulary: dict[str, list[Sense]] = {word: [keys] for word, keys in _TWO_KEYS.items()}
    words = {}
    for key, english in _KEYS.items():
        spellings = ",".join([key, english, *(translated(key, catalog) for catalog in catalogs)])
        words[key] = {" ".join(_tokens(word)) for word in spellings.split(",")} - {""}
        for word in words[key]:
            vocabulary.setdefault(word, []).append((key,))
    for suit, rank in product(_SUITS, _RANKS):
        vocabulary |= {first + last: [(rank, suit)] for first, last in product(words[suit], words[rank])}
    return vocabulary


def _senses(tokens: list[str], vocabulary: dict[str, list[Sense]], unfinished: bool) -> Iterator[list[Sense]]:
    """Each word's senses, or none for an unknown word. The longest known phrase counts as one word."""
    while tokens:
        length = next((n for n in range(_LONGEST_PHRASE, 1, -1) if " ".join(tokens[:n]) in vocabulary), 1)
        word, tokens = " ".join(tokens[:length]), tokens[length:]
        if word in vocabulary or tokens or not unfinished:
            yield vocabulary.get(word, [])
        else:
            begun = {each for known in vocabulary if known.startswith(word) for each in vocabulary[known]}
            yield sorted(each for each in begun if len(each) == 1 and each[0] not in _OTHERS)


def _rewritten(keys: str) -> list[str]:
    """The keys in their plain form; twice for `hold 4 in pile 2`, and not at all if they make no sense."""
    for pattern, replacement in _REWRITES:
        keys = re.sub(pattern, replacement, keys)
    return [] if _NONSENSE.search(keys) else [_HOLD_AS_VERB.sub("drop ", keys), keys]


def _mentions(keys: str) -> Iterator[_Mention]:
    """The first rank without a preposition is the card. After `side` or `hold 2` it may also say where to."""
    card_named, after_source = "slap" in keys, False
    for found in _MENTION.finditer(keys):
        part = {name: words.strip() for name, words in found.groupdict("").items()}
        preposition, suit = part["preposition"], _SUIT_OF.get(part["suit"] or part["suit_first"])
        number = None if suit else _NUMBER_OF.get(part["number"] or part["rank"])
        if pile := frozenset((part["numbered"] or part["pile"]).split()):
            is_one_card = "side" in pile or ("hold" in pile and number is not None)
            after_source |= is_one_card and preposition in ("", "from")
            yield _Mention(frozenset(_pile_roles(pile, preposition, keys)), pile, number)
        elif part["rank"]:
            roles = _RANK_ROLES.get(preposition, "").split()
            if not preposition:
                may_be_target = card_named or (after_source and not part["article"])
                roles += ["card"] if number != 1 and not card_named else []
                roles += ["value", "number" if number else "top"] if may_be_target else []
            card_named |= roles == ["card"]
            usable = frozenset(role for role in roles if number or role != "number")
            yield _Mention(usable, number=number, name=CardName(_RANK_OF[part["rank"]], suit))
        else:
            yield _Mention(frozenset())  # a suit by itself is true of no move


def _pile_roles(pile: frozenset[str], preposition: str, keys: str) -> list[str]:
    if preposition == "from":
        return ["source"]
    if preposition in ("on", "in"):  # `the 3 in my hand`, `play the 3 on hold 1`
        lies_there = pile & {"hand", "side"} or ("hold" in pile and ("play" in keys or "center" in keys))
        return ["source", "target"] if lies_there else ["target"]
    return ["source", "target"] if preposition != "to" and pile & _PILES.keys() else ["target"]
