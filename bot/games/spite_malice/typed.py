"""Spite & Malice moves as `/play` takes them."""

from collections.abc import Hashable, Sequence
from dataclasses import dataclass

from bot.games.phrase import CardName, Phrase
from bot.games.spite_malice import wording
from bot.play.game import Choice
from engine.cards import JOKER
from engine.game import AmbiguousMove, IllegalMove, Seat
from engine.spite_malice.moves import CENTERS, HOLDS, PLACES, SLOTS, Drop, Move, Play, Source
from engine.spite_malice.view import SpiteView

EXAMPLES = "`side`, `9h`, `queen`, `joker 2`, `hold 3`, `drop q 3` or `undo`"
MOST_MEANINGS_LISTED = 4


@dataclass(frozen=True)
class Undo:
    """Typed like a move, but never part of the log."""


def choices(view: SpiteView, _seat: Seat) -> list[Choice]:
    return [
        Choice(wording.move(view, move), _typed(view, move)) for move in _distinct(view, view.legal_moves())
    ]


def _typed(view: SpiteView, move: Move) -> str:
    if isinstance(move, Drop):
        return f"drop {view.hand[move.slot]} {move.hold + 1}"
    if move.source is Source.HAND:
        return f"hand {view.hand[move.index]} {move.center + 1}"
    return ("side" if move.source is Source.SIDE else f"hold {move.index + 1}") + f" center {move.center + 1}"


def _distinct(view: SpiteView, moves: Sequence[Move]) -> list[Move]:
    """The first of each set of moves that come to the same thing, since suits never matter."""
    assert view.seat is not None
    effects: dict[Hashable, Move] = {}
    for move in moves:
        if isinstance(move, Drop):
            card = view.hand[move.slot]
            effects.setdefault((card and card.rank, view.areas[view.seat].holds[move.hold]), move)
        else:
            card = view.card_at(move.source, move.index)
            place = move.index if move.source is Source.HOLD else card and card.rank
            effects.setdefault((move.source, place, len(view.centers[move.center])), move)
    return list(effects.values())


def read(text: str, view: SpiteView, seat: Seat) -> Move | Undo:
    phrase = Phrase(text, EXAMPLES)
    if phrase.take("undo"):
        phrase.finish()
        return Undo()
    moves = _drops(phrase, view) if phrase.take("drop", "discard") else _plays(phrase, view)
    meanings = _distinct(view, moves)
    if len(meanings) > 1:
        listed = [
            f"`{_typed(view, move)}`: {wording.move(view, move)}" for move in meanings[:MOST_MEANINGS_LISTED]
        ]
        raise AmbiguousMove("\n".join(["Which one?", *listed]))
    return meanings[0]


def _finish(phrase: Phrase, view: SpiteView) -> None:
    phrase.finish()
    if view.seat != view.to_move:
        raise IllegalMove("It isn't your turn.")


def _drops(phrase: Phrase, view: SpiteView) -> Sequence[Move]:
    name = phrase.card()
    phrase.take("hold")
    hold = phrase.number(len(HOLDS))
    if name is None:
        raise phrase.unreadable()
    if hold is None and (number := phrase.card()):
        raise IllegalMove(f"The hold piles are numbered 1 to 4, so there is no pile {number}.")
    _finish(phrase, view)
    slots = [slot for slot in SLOTS if name.matches(view.hand[slot])]
    if not slots:
        raise IllegalMove(f"You have no {name} in your hand, and only hand cards can be dropped.")
    return [Drop(slots[0], each) for each in HOLDS if hold in (None, each)]


def _origin(phrase: Phrase) -> tuple[Source | None, int | None]:
    if phrase.take("side"):
        return Source.SIDE, None
    if phrase.take("hand"):
        return Source.HAND, None
    return (Source.HOLD, phrase.number(len(HOLDS))) if phrase.take("hold") else (None, None)


def _plays(phrase: Phrase, view: SpiteView) -> Sequence[Move]:
    source, index = _origin(phrase)
    named_by_place = source is Source.SIDE or index is not None
    center = phrase.number(len(CENTERS)) if named_by_place else None
    name = phrase.card() if center is None else None
    if source is None:
        source, index = _origin(phrase)
    if name is None and source in (None, Source.HAND):
        raise phrase.unreadable()
    centers = [center] if center is not None else _centers(phrase, view, name)
    _finish(phrase, view)
    places = [
        place
        for place in PLACES
        if source in (None, place[0]) and index in (None, place[1])
        if (card := view.card_at(*place)) and (name is None or name.matches(card))
    ]
    if not places:
        raise IllegalMove(f"You have no {name or 'card'} {'there' if source else 'that you can reach'}.")
    plays = [
        Play(*place, each)
        for place in places
        for each in view.centers_taking(view.card_at(*place))
        if each in centers
    ]
    if not plays:
        wanted = (
            f"that center needs {wording.needs(view.centers[centers[0]])}"
            if len(centers) == 1
            else f"the centers need {wording.needed(view)}"
        )
        raise IllegalMove(f"{view.card_at(*places[0])} doesn't fit: {wanted}.")
    return plays


def _centers(phrase: Phrase, view: SpiteView, name: CardName | None) -> Sequence[int]:
    """A center by its number (`joker 2`), or by what a Joker is to be (`joker as 2`, `joker 7`)."""
    phrase.take("center", "centre")
    if not phrase.take("=") and (center := phrase.number(len(CENTERS))) is not None:
        return [center]
    value = phrase.card() if name and name.rank == JOKER else None
    centers = [center for center in CENTERS if value is None or len(view.centers[center]) + 1 == value.rank]
    if not centers:
        raise IllegalMove(f"No center needs {value}: they need {wording.needed(view)}.")
    return centers
