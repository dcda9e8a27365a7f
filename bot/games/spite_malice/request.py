"""What a typed Spite & Malice move asks for, and which move that is on the table as it stands."""

from collections.abc import Hashable, Sequence
from contextlib import suppress
from enum import Enum, auto
from typing import NamedTuple

from bot.games.spite_malice import wording
from engine.card_name import CardName
from engine.cards import ACE, JOKER, Card, top
from engine.game import AmbiguousMove, IllegalMove
from engine.spite_malice.moves import CENTERS, HOLDS, PLACES, SLOTS, Drop, Move, Play, Source
from engine.spite_malice.view import SpiteView
from engine.text import Text, joined, msg

MOST_MEANINGS_LISTED = 4


class Action(Enum):
    PLAY = auto()
    DROP = auto()
    END_TURN = auto()
    UNDO = auto()


class Target(NamedTuple):
    """Where a card is to go. All that is given must hold."""

    position: int | None = None
    """Counted from the left, or -1 for the last."""
    empty: bool = False
    rank: CardName | None = None
    """A lone rank, as in `joker 3` or `9 on 8`. What it stands for depends on the table."""
    number: int | None = None
    """The index that this rank would be, as a pile's number."""
    preposition: str = ""


class Request(NamedTuple):
    action: Action | None
    """None when no word says which it is. It is then a play."""
    card: CardName | None = None
    source: Source | None = None
    hold: int | None = None
    """The hold pile that the card comes from."""
    target: Target = Target()
    value: CardName | None = None
    """What a Joker is to stand for."""


class _NoSuchCard(IllegalMove):
    """The player has no such card there, so this is not what they meant if the words have another reading."""


def exact_words(view: SpiteView, move: Move) -> str:
    """Words that mean this move and no other, in any position."""
    if isinstance(move, Drop):
        # Translators: a move to type. Use your "typed" words for it; a test reads it.
        return msg("drop {card} on hold {pile}", card=view.hand[move.slot], pile=move.hold + 1)
    if move.source is Source.HAND:
        # Translators: a move to type. Use your "typed" words for it; a test reads it.
        return msg("hand {card} center {center}", card=view.hand[move.index], center=move.center + 1)
    if move.source is Source.SIDE:
        # Translators: a move to type. Use your "typed" words for it; a test reads it.
        return msg("side center {center}", center=move.center + 1)
    # Translators: a move to type. Use your "typed" words for it; a test reads it.
    return msg("hold {pile} center {center}", pile=move.index + 1, center=move.center + 1)


def distinct(view: SpiteView, moves: Sequence[Move]) -> list[Move]:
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


def only_move(asked: Sequence[Request], view: SpiteView) -> Move:
    """The one move that the requests come to. If any could mean something else, raises `AmbiguousMove`."""
    if view.seat != view.to_move:
        raise IllegalMove(msg("It isn't your turn."))
    found: list[Sequence[Move]] = []
    refusals: list[IllegalMove] = []
    for request in asked:
        try:
            found.append(_moves(request, view))
        except IllegalMove as refusal:
            refusals.append(refusal)
    plausible = [refusal for refusal in refusals if not isinstance(refusal, _NoSuchCard)]
    if not found:
        raise (plausible or refusals)[0]
    meanings = distinct(view, [move for moves in sorted(found, key=len) for move in moves])
    if len(meanings) == 1 and not plausible:
        return meanings[0]
    question = msg("Which one?") if len(meanings) > 1 else msg("Do you mean this?")
    listed = [
        Text("`{typed}`: {words}", {"typed": exact_words(view, move), "words": wording.move(view, move)})
        for move in meanings
    ]
    raise AmbiguousMove(joined("\n", [question, *listed[:MOST_MEANINGS_LISTED]]))


def _moves(request: Request, view: SpiteView) -> Sequence[Move]:
    """The legal moves that fit the request. Raises `IllegalMove` if there are none."""
    if request.action is Action.END_TURN:
        raise IllegalMove(_how_to_end_turn(view))
    if request.action is Action.DROP:
        return _drops(request, view)
    try:
        return _plays(request, view)
    except IllegalMove as refusal:
        # A drop can't be undone, so `9 on 10` only suggests one.
        drops: Sequence[Move] = []
        if request.action is None and request.target.preposition:
            with suppress(IllegalMove):
                drops = _drops(request, view)
        if not drops:
            raise
        raise IllegalMove(
            msg(
                "{reason} To drop it and end your turn, type `{move}`.",
                reason=refusal.text,
                move=exact_words(view, drops[0]),
            )
        ) from None


def _how_to_end_turn(view: SpiteView) -> str:
    drop = next((move for move in view.legal_moves() if isinstance(move, Drop)), None)
    if drop is None:
        return msg("With no card in your hand to drop, play what fits. Your turn then ends by itself.")
    return msg(
        "To end your turn, drop a hand card on a hold pile, as in `{move}`.", move=exact_words(view, drop)
    )


def _drops(request: Request, view: SpiteView) -> Sequence[Move]:
    name = request.card
    if name is None or request.source not in (None, Source.HAND):
        raise _NoSuchCard(msg("Only a card from your hand can be dropped on a hold pile."))
    slot = next((slot for slot in SLOTS if name.matches(view.hand[slot])), None)
    if slot is None:
        raise _NoSuchCard(
            msg("You have no {card} in your hand, and only hand cards can be dropped.", card=str(name))
        )
    return [Drop(slot, hold) for hold in _holds(request.target, view)]


def _holds(target: Target, view: SpiteView) -> list[int]:
    """A hold pile by its number (`drop q 3`), or by its top card (`drop q on 9`). `on 3` can be either."""
    tops = [view.card_at(Source.HOLD, hold) for hold in HOLDS]
    holds = list(HOLDS) if target.position is None else [HOLDS[target.position]]
    if target.empty and not (holds := [hold for hold in holds if tops[hold] is None]):
        raise IllegalMove(msg("You have no empty hold pile there. Name a pile from 1 to 4."))
    if target.rank is None:
        return holds
    by_top = target.number not in HOLDS or target.preposition in ("on", "to")
    holds = [hold for hold in holds if hold == target.number or (by_top and target.rank.matches(tops[hold]))]
    if not holds:
        raise IllegalMove(
            msg("None of your hold piles shows {card}, and their numbers are 1 to 4.", card=str(target.rank))
        )
    return holds


def _plays(request: Request, view: SpiteView) -> Sequence[Move]:
    name = request.card
    cards = {
        place: card
        for place in PLACES
        if request.source in (None, place[0]) and request.hold in (None, place[1])
        if (card := view.card_at(*place)) and (name is None or name.matches(card))
    }
    if not cards:
        if name is None:
            raise _NoSuchCard(msg("You have no card there."))
        raise _NoSuchCard(
            msg("You have no {card} there.", card=str(name))
            if request.source
            else msg("You have no {card} that you can reach.", card=str(name))
        )
    plays = [
        Play(*place, center)
        for place, card in cards.items()
        for center in _centers(request, view, card)
        if center in view.centers_taking(card)
    ]
    if plays:
        return plays
    card = next(iter(cards.values()))
    if len(centers := _centers(request, view, card)) == 1:
        raise IllegalMove(
            msg(
                "{card} doesn't fit: that center needs {rank}.",
                card=card,
                rank=wording.needs(view.centers[centers[0]]),
            )
        )
    raise IllegalMove(
        msg("{card} doesn't fit: the centers need {ranks}.", card=card, ranks=wording.needed(view))
    )


def _centers(request: Request, view: SpiteView, card: Card) -> list[int]:
    """The centers that the request allows for this card, whether or not it fits them."""
    target, heights = request.target, [len(center) for center in view.centers]
    centers = list(CENTERS) if target.position is None else [CENTERS[target.position]]
    if target.empty and not (centers := [center for center in centers if not heights[center]]):
        raise IllegalMove(
            msg("There is no empty center there: the centers need {ranks}.", ranks=wording.needed(view))
        )
    if target.rank is not None:
        centers = [center for center in _centers_called(request, view, card) if center in centers]
        if not centers and card.rank == JOKER and not target.preposition:
            raise IllegalMove(
                msg(
                    "No center needs {card}: they need {ranks}.",
                    card=str(target.rank),
                    ranks=wording.needed(view),
                )
            )
        if not centers:
            raise IllegalMove(
                msg(
                    "No center shows {card}: they need {ranks}.",
                    card=str(target.rank),
                    ranks=wording.needed(view),
                )
            )
    if value := request.value:
        if value.rank - 1 not in heights:
            raise IllegalMove(
                msg("No center needs {card}: they need {ranks}.", card=str(value), ranks=wording.needed(view))
            )
        if not (centers := [center for center in centers if heights[center] + 1 == value.rank]):
            raise IllegalMove(
                msg(
                    "That center doesn't need {card}: the centers need {ranks}.",
                    card=str(value),
                    ranks=wording.needed(view),
                )
            )
    return centers


def _centers_called(request: Request, view: SpiteView, card: Card) -> list[int]:
    """Each center that a lone rank may mean: by its number, its top card, or the value it gives a Joker."""
    target, name = request.target, request.target.rank
    assert name is not None
    numbered = [center for center in CENTERS if center == target.number]
    showing = [center for center in CENTERS if len(view.centers[center]) == name.rank >= ACE]
    if name.suit or name.rank == JOKER:
        showing = [center for center in CENTERS if name.matches(top(view.centers[center]))] or showing
    needing = [
        center for center in CENTERS if card.rank == JOKER and len(view.centers[center]) + 1 == name.rank
    ]
    match target.preposition:
        case "on" if not numbered:
            return showing
        case "on" | "to":
            return numbered + showing + needing
        case _ if card.rank == JOKER:
            return numbered + needing
        case "" if request.card is None and name.matches(card):  # `side 3`, when that is the card
            return [center for center in numbered if center in view.centers_taking(card)] or list(CENTERS)
        case "" if request.card is None and not numbered:
            raise _NoSuchCard(msg("You have no {card} there.", card=str(name)))
        case _:
            return numbered or showing
