"""Spite & Malice moves as `/play` takes them."""

from collections.abc import Hashable, Sequence

from bot.games.phrase import CardName, Phrase
from bot.games.spite_malice import wording
from bot.play.game import Choice
from engine.cards import JOKER, Card
from engine.game import AmbiguousMove, IllegalMove, Seat
from engine.game import Undo as Undo
from engine.spite_malice.moves import CENTERS, HOLDS, PLACES, SLOTS, Drop, Move, Play, Source
from engine.spite_malice.view import SpiteView

EXAMPLES = "`side`, `9h`, `queen`, `joker 2`, `hold 3`, `drop q 3` or `undo`"
MOST_MEANINGS_LISTED = 4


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
    if name is None:
        raise phrase.unreadable()
    holds = _holds(phrase, view)
    _finish(phrase, view)
    slots = [slot for slot in SLOTS if name.matches(view.hand[slot])]
    if not slots:
        raise IllegalMove(f"You have no {name} in your hand, and only hand cards can be dropped.")
    return [Drop(slots[0], each) for each in holds]


def _holds(phrase: Phrase, view: SpiteView) -> Sequence[int]:
    """A hold pile by its number (`drop q 3`), or by its top card (`drop q on 9`). `on 3` can be either."""
    phrase.take("hold")
    top = phrase.peek() if phrase.after_on else None
    number = phrase.number(len(HOLDS))
    top = top if number is not None else phrase.card()
    if top is None:
        return HOLDS if number is None else [number]
    tops = [view.card_at(Source.HOLD, hold) for hold in HOLDS]
    holds = [hold for hold in HOLDS if hold == number or top.matches(tops[hold])]
    if not holds:
        raise IllegalMove(f"None of your hold piles shows {top}, and their numbers are 1 to 4.")
    return holds


def _origin(phrase: Phrase) -> tuple[Source | None, int | None]:
    if phrase.take("side"):
        return Source.SIDE, None
    if phrase.take("hand"):
        return Source.HAND, None
    return (Source.HOLD, phrase.number(len(HOLDS))) if phrase.take("hold") else (None, None)


def _plays(phrase: Phrase, view: SpiteView) -> Sequence[Move]:
    source, index = _origin(phrase)
    placed = (
        view.card_at(source, index or 0) if source is Source.SIDE or (source and index is not None) else None
    )
    name = None if placed and _center_is_next(phrase, placed) else phrase.card()
    if source is None:
        source, index = _origin(phrase)
    if name is None and source in (None, Source.HAND):
        raise phrase.unreadable()
    centers = _centers(phrase, view, name)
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


def _center_is_next(phrase: Phrase, card: Card) -> bool:
    """In `side 3`, the 3 is a center's number unless the side card is a 3."""
    name = phrase.peek()
    return phrase.after_on or bool(
        name and not (name.suit or name.matches(card)) and name.rank - 1 in CENTERS
    )


def _centers(phrase: Phrase, view: SpiteView, name: CardName | None) -> Sequence[int]:
    """A center by its number (`joker 2`), its top card (`9 on 8`), or a Joker's value (`joker as 2`)."""
    phrase.take("center", "centre")
    if phrase.after_on and (top := phrase.peek()):
        number = phrase.number(len(CENTERS))
        if number is None:
            phrase.card()
        if named := [each for each in CENTERS if each == number or len(view.centers[each]) == top.rank > 0]:
            return named
        raise IllegalMove(f"No center shows {top}: they need {wording.needed(view)}.")
    if not phrase.take("=") and (center := phrase.number(len(CENTERS))) is not None:
        return [center]
    value = phrase.card() if name and name.rank == JOKER else None
    centers = [center for center in CENTERS if value is None or len(view.centers[center]) + 1 == value.rank]
    if not centers:
        raise IllegalMove(f"No center needs {value}: they need {wording.needed(view)}.")
    return centers
