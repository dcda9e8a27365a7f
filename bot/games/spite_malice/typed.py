"""Spite & Malice moves as `/play` takes them: everything that some words could be asking for."""

import re
from collections.abc import Iterator, Mapping, Sequence
from contextlib import suppress
from typing import NamedTuple

from bot.games.phrase import Phrase, plain
from bot.games.spite_malice import wording
from bot.games.spite_malice.request import MOST_MEANINGS_LISTED as MOST_MEANINGS_LISTED
from bot.games.spite_malice.request import Action, Request, Target, distinct, exact_words, only_move
from bot.table.game import Choice
from engine.card_name import CardName
from engine.cards import ACE, JOKER
from engine.game import Seat, UnreadableMove
from engine.game import Undo as Undo
from engine.spite_malice.moves import CENTERS, HOLDS, Move, Source
from engine.spite_malice.view import SpiteView
from engine.text import msg, msg_as

# Translators: moves to type. Use your "typed" words for them; a test reads each one.
EXAMPLES = msg("`side`, `9h`, `queen`, `joker as 5`, `hold 3`, `drop q 3` or `undo`")
WORDS = (
    msg_as("typed", "joker"),
    # Translators: the side pile, or its top card.
    msg_as("typed", "side"),
    msg_as("typed", "hand"),
    # Translators: a hold pile.
    msg_as("typed", "hold"),
    msg_as("typed", "middle"),
    # Translators: as in "Joker for 5", the rank that it stands for.
    msg_as("typed", "for"),
    # Translators: the verb for putting a hand card on a hold pile.
    msg_as("typed", "drop"),
    msg_as("typed", "end turn"),
    msg_as("typed", "undo"),
)

_PREPOSITIONS = {
    "on": ("on", "onto", "over"),
    "in": ("in", "into", "at"),
    "to": ("to",),
    "from": ("from", "off", "out"),
    "as": ("=", "for", "is", "needing", "needs"),
}
_NOUNS = {
    "side": ("side", "sidepile", "sidecard", "stock", "stockpile", "goal", "payoff"),
    "hand": ("hand",),
    "hold": ("hold", "holds", "holding", "held", "holdpile", "discard"),
    "center": ("center", "centre", "centers", "centres", "build", "foundation"),
    "pile": ("pile", "stack", "slot", "spot", "space"),
}
_SOURCES = {"side": Source.SIDE, "hand": Source.HAND, "hold": Source.HOLD, "pile": Source.HOLD}
_PLAY_WORDS = ("play", "use")
_DROP_WORDS = ("drop", "discard", "dump", "stash", "park")
_END_WORDS = ("end", "done", "pass", "skip", "finish", "finished", "endturn")
_EMPTY_WORDS = ("empty", "new", "free", "blank")
_HOLD_AS_VERB = re.compile(r"^hold (?=(the|my) )")
"""`hold the 3` names a card to drop, where `hold 3` names a pile to play from."""
_LAST = -1

_KEPT_WORDS = ("play", "pile", "on", "onto", "in", "into", "to", "from")
"""Words that matter here, though a `Phrase` would skip them."""


class _Part(NamedTuple):
    """One thing mentioned, such as `9h`, `from hold 2` or `on the left`."""

    preposition: str = ""
    noun: str = ""
    position: int | None = None
    empty: bool = False
    rank: CardName | None = None
    number: int | None = None

    @property
    def is_lone_rank(self) -> bool:
        return self.rank is not None and not (self.preposition or self.noun)

    @property
    def is_numbered_hold(self) -> bool:
        return self.noun == "hold" and self.position is not None and not self.preposition


def choices(view: SpiteView, _seat: Seat) -> list[Choice]:
    return [
        Choice(wording.move(view, move), exact_words(view, move))
        for move in distinct(view, view.legal_moves())
    ]


def read(text: str, view: SpiteView, seat: Seat) -> Move | Undo:
    """The move that the text means. If it could mean anything else too, raises `AmbiguousMove`."""
    phrase = Phrase(_HOLD_AS_VERB.sub("drop ", plain(text)), EXAMPLES, keep=_KEPT_WORDS)
    asked: list[Request] = []
    for reading in reversed(phrase.readings()):  # so that a refusal of `drop a 5` speaks of the 5
        with suppress(UnreadableMove):
            asked += _requests(reading)
    if not asked:
        raise phrase.unreadable()
    return Undo() if asked[0].action is Action.UNDO else only_move(asked, view)


def _requests(phrase: Phrase) -> Iterator[Request]:
    if phrase.take("undo"):
        while phrase.take("it", "that", "last", "move", "play"):
            pass
        phrase.finish()
        yield Request(Action.UNDO)
        return
    action, parts = _parts(phrase)
    if action is Action.END_TURN and not parts:
        yield Request(action)
        return
    action = Action.DROP if action is Action.END_TURN else action
    for origin, others in _origins(action, parts):
        for card, rest in _cards(origin, parts, others):
            yield from _aimed(action, card, origin, rest)


# From words to parts


def _parts(phrase: Phrase) -> tuple[Action | None, list[_Part]]:
    phrase.take("i", "im")
    phrase.take("m", "am")
    action = Action.END_TURN if _takes_ending(phrase) else None
    parts = []
    while not phrase.finished:
        if action in (None, Action.END_TURN) and phrase.take(*_DROP_WORDS):
            action = Action.DROP
        elif action is None and phrase.take(*_PLAY_WORDS):
            action = Action.PLAY
        elif not (action is Action.DROP and _takes_ending(phrase)) and not phrase.take("move"):
            parts.append(_part(phrase))
    return action, parts


def _takes_ending(phrase: Phrase) -> bool:
    """Takes words such as `done`, `and end turn` or `end turn with`."""
    joined = phrase.take("and", "then")
    if not phrase.take(*_END_WORDS):
        if joined:
            raise phrase.unreadable()
        return False
    phrase.take("turn", "go")
    phrase.take("with", "and")
    return True


def _take_one(phrase: Phrase, meanings: Mapping[str, Sequence[str]]) -> str:
    return next((meaning for meaning, words in meanings.items() if phrase.take(*words)), "")


def _position(phrase: Phrase) -> int | None:
    if phrase.take("left", "leftmost"):
        return 0
    return _LAST if phrase.take("right", "rightmost", "last") else phrase.ordinal()


def _part(phrase: Phrase) -> _Part:
    preposition = ""
    while word := _take_one(phrase, _PREPOSITIONS):
        preposition = word
    middle = phrase.take("middle")
    index = 1 if middle else _position(phrase)
    empty = phrase.take(*_EMPTY_WORDS)
    noun = _take_one(phrase, _NOUNS)
    if noun:
        phrase.take(*_NOUNS["pile"])
    if middle and noun not in ("", "pile", "center"):
        raise phrase.unreadable()
    part = _Part(preposition, "center" if middle else noun, index, empty)
    if noun in ("hold", "center", "pile") and index is None and not empty:
        return _which_pile(phrase, part)
    if part != _Part(preposition):
        return part
    number, rank = phrase.peek_number(), phrase.card()
    if rank is None:
        raise phrase.unreadable()
    return part._replace(rank=rank, number=number)


def _which_pile(phrase: Phrase, part: _Part) -> _Part:
    """What follows a pile's name: `hold 2`, `center left`, `the pile with the 10`."""
    phrase.take("that", "number")
    index = phrase.number(len(HOLDS))
    if index is not None or (index := _position(phrase)) is not None:
        return part._replace(position=index)
    described = phrase.take("with", "showing", "shows", "has")
    if part.noun == "center" and not described and phrase.peek():
        raise phrase.unreadable()
    if described or (part.preposition in ("on", "in", "to") and phrase.peek()):
        return part._replace(rank=phrase.card())
    return part


# From parts to requests. Each function gives every possibility, and none if the parts make no sense.


def _origins(action: Action | None, parts: list[_Part]) -> Iterator[tuple[_Part | None, list[_Part]]]:
    """The part that says where the card comes from, if any, and the other parts."""
    places = [
        at
        for at, part in enumerate(parts)
        if part.preposition == "from" or (part.noun in ("side", "hand") and part.preposition != "to")
    ]
    if not places:
        if action is Action.DROP or not (parts and parts[0].is_numbered_hold):  # `hold 1 3` drops nothing
            yield None, parts
        places = [at for at in range(len(parts)) if _may_be_origin(action, parts, at)][:1]
    for at in places:
        origin = parts[at]
        if origin.rank and not origin.noun and origin.number is not None:
            origin = _Part("from", "hold", origin.number)
        elif origin.position is not None and not origin.noun:
            origin = origin._replace(noun="hold")
        indexes = (None, _LAST, *HOLDS) if _SOURCES.get(origin.noun) is Source.HOLD else (None,)
        if origin.noun in _SOURCES and origin.position in indexes and not origin.empty:
            yield origin, parts[:at] + parts[at + 1 :]


def _may_be_origin(action: Action | None, parts: list[_Part], at: int) -> bool:
    """Whether a pile that isn't marked by "from" may still be where the card lies."""
    part = parts[at]
    if part.noun not in ("hold", "pile") or action is Action.DROP:
        return False
    if part.preposition:  # "play the 3 in hold 1", "the 3 on hold 1 to center 2"
        played = action is Action.PLAY or any(other.noun == "center" for other in parts)
        return played and part.noun == "hold" and part.preposition in ("on", "in")
    return part.noun == "hold" or at == 0


def _cards(
    origin: _Part | None, parts: list[_Part], others: list[_Part]
) -> Iterator[tuple[CardName | None, list[_Part]]]:
    """The card named, if any, and the parts left to say where it goes."""
    at = next((at for at, part in enumerate(others) if part.is_lone_rank), None)
    if at is not None and not (at and others[at - 1].position is not None and not others[at - 1].noun):
        yield others[at].rank, others[:at] + others[at + 1 :]
    if origin is None or origin.noun == "hand":
        return
    rank = None if at is None else others[at].rank
    # In `side 3`, the 3 may be a center or a Joker's value, as well as the card.
    one_card = origin.noun == "side" or origin.position is not None
    follows = one_card and len(parts) == 2 and not parts[0].is_lone_rank
    if rank is None or (follows and not rank.suit and rank.rank != JOKER):
        yield origin.rank, others


def _aimed(
    action: Action | None, card: CardName | None, origin: _Part | None, parts: list[_Part]
) -> Iterator[Request]:
    values = [part for part in parts if part.preposition == "as"]
    places = [part for part in parts if part.preposition != "as" and part != _Part(noun="pile")]
    nouns = {part.noun for part in places} - {""}
    target = _target(places)
    if target is None or len(values) > 1 or len(nouns) > 1 or any(part.rank is None for part in values):
        return
    request = Request(
        action,
        card,
        _SOURCES[origin.noun] if origin else None,
        None if origin is None or origin.position is None else HOLDS[origin.position],
        target,
        values[0].rank if values else None,
    )
    noun = "".join(nouns)
    if _may_be_drop(request, noun):
        yield request._replace(action=Action.DROP)
    if _may_be_play(request, noun):
        yield request._replace(action=Action.PLAY) if noun else request


def _target(parts: list[_Part]) -> Target | None:
    indexes = [part.position for part in parts if part.position is not None]
    ranked = [part for part in parts if part.rank]
    if len(indexes) > 1 or len(ranked) > 1 or any(part.preposition == "from" for part in parts):
        return None
    part = [*ranked, *parts, _Part()][0]
    preposition = "on" if part.noun and part.rank else part.preposition
    return Target(
        next(iter(indexes), None), any(part.empty for part in parts), part.rank, part.number, preposition
    )


def _may_be_drop(request: Request, noun: str) -> bool:
    target = request.target
    if request.value or noun not in ("", "pile", "hold") or target.position not in (None, _LAST, *HOLDS):
        return False
    if request.action is Action.PLAY:
        return noun == "hold" and bool(target.preposition)
    if request.action is Action.DROP or noun == "hold":
        return True
    return not _may_start_center(request) if target.empty else noun == "pile"


def _may_be_play(request: Request, noun: str) -> bool:
    target, card = request.target, request.card
    if request.action is Action.DROP or noun not in ("", "pile", "center"):
        return False
    if target.position not in (None, _LAST, *CENTERS):
        return False
    if target.empty and noun != "center" and request.action is None:
        return _may_start_center(request)
    if card and card.rank != JOKER and request.value:
        return request.value.rank == card.rank
    if card and card.rank != JOKER and target.rank and not target.preposition:  # `9 2` or `9 8`, not `9 9`
        return target.number in CENTERS or target.rank.rank == card.rank - 1
    return True


def _may_start_center(request: Request) -> bool:
    return request.card is None or request.card.rank in (ACE, JOKER)
