"""Spit moves as `/play` takes them."""

from contextlib import suppress
from typing import NamedTuple

from bot.games.phrase import Phrase
from bot.games.spit.wording import SIDES, center_cards
from bot.table.game import Choice, Misplay
from engine.card_name import CardName
from engine.game import AmbiguousMove, IllegalMove, Seat, UnreadableMove
from engine.spit.moves import CENTERS, PILES, Fill, Move, Play, Slap, Spit
from engine.spit.view import Phase, SpitView
from engine.text import joined, msg, msg_as

# Translators: moves to type. Use your "typed" words for them; a test reads each one.
EXAMPLES = msg("`9h`, `queen left`, `gap 5c`, `spit` or `slap right`")
WORDS = (
    msg_as("typed", "gap"),
    # Translators: the verb, as in "move the 5 to a gap".
    msg_as("typed", "move"),
    msg_as("typed", "spit"),
    msg_as("typed", "slap"),
    msg_as("typed", "smaller"),
    msg_as("typed", "bigger"),
)

_PLAY_WORDS = ("play", "put", "place")
_PILE_WORDS = ("pile", "center", "centre")
_GAP_WORDS = ("gap", "empty", "space")
_KEPT_WORDS = (*_PLAY_WORDS, "pile", "from")
"""Words that a `Phrase` would skip, so that `pile 3` and `from 2` would pass for a card and a center."""


class _Request(NamedTuple):
    """What some words ask of a card. All that is given must hold."""

    card: CardName
    verb: bool
    """Whether a verb came first, which makes the "a" of `play a 2` an article."""
    to_center: bool
    to_gap: bool
    """Both are true after a plain "move"."""
    center: int | None = None
    onto: CardName | None = None
    number: int | None = None
    """The index of a gap, or the one that `onto` would be as a pile's number."""


def choices(view: SpitView, seat: Seat) -> list[Choice]:
    """Every face-up card alike, whether it fits or not, and then the moves that the table shows anyway."""
    racing = view.phase is Phase.RACE and not view.outcome
    cards = [
        Choice(msg("Play {card}", card=stack.top), str(stack.top))
        for stack in view.stocks[seat]
        if racing and stack.top
    ]
    others = [_choice(view, seat, move) for move in view.legal_moves(seat) if not isinstance(move, Play)]
    return list(dict.fromkeys([*cards, *others]))


def _choice(view: SpitView, seat: Seat, move: Move) -> Choice:
    match move:
        case Fill(pile, _):
            card = view.stocks[seat][pile].top
            return Choice(msg("Move {card} to a gap", card=card), f"gap {card}")
        case Slap(center):
            size = view.centers[center].size
            words = (
                msg("Slap the right pile of {size}", size=size)
                if center
                else msg("Slap the left pile of {size}", size=size)
            )
            return Choice(words, f"slap {SIDES[center]}")
        case _:
            return Choice(msg("Spit!"), "spit")


def read(text: str, view: SpitView, seat: Seat) -> Move:
    """The move that the text means. If it could mean another too, raises `AmbiguousMove`."""
    phrase = Phrase(text, EXAMPLES, keep=_KEPT_WORDS)
    if phrase.take("spit", "ready"):
        phrase.finish()
        return Spit()
    if phrase.take("slap"):
        return _slap(phrase, view)
    asked = []
    for reading in reversed(phrase.readings()):  # so that "a" is first tried as an article
        with suppress(UnreadableMove):
            asked.append(_request(reading))
    if not asked:
        raise phrase.unreadable()
    held = [each for each in asked if any(each.card.matches(stack.top) for stack in view.stocks[seat])]
    if asked[0].verb or not held:
        return _move(view, seat, asked[0])
    if held[0].card != held[-1].card and _centers(view, held[-1]):
        raise AmbiguousMove(msg("Which card? Say `{card}` or `ace`.", card=str(held[0].card)))
    return _move(view, seat, held[0])


def _slap(phrase: Phrase, view: SpitView) -> Slap:
    _take_all(phrase, *_PILE_WORDS)
    number, center = phrase.peek_number(), _center(phrase)
    by_size = None
    if phrase.take("smaller", "small", "smallest"):
        by_size = view.smaller_center
    elif phrase.take("bigger", "big", "biggest", "larger", "largest"):
        by_size = 1 - view.smaller_center
    _take_all(phrase, *_PILE_WORDS)
    phrase.finish()
    if center is None:
        return Slap(view.smaller_center if by_size is None else by_size)
    size, other_size = view.centers[center].size, view.centers[1 - center].size
    may_be_a_size = number is not None and other_size == number + 1
    if size != other_size and (may_be_a_size or by_size not in (None, center)):
        raise AmbiguousMove(msg("Which pile? Say `slap left` or `slap right`."))
    return Slap(center)


def _request(phrase: Phrase) -> _Request:
    moving, filling = phrase.take("move"), phrase.take("fill")
    verb = moving or filling or phrase.take(*_PLAY_WORDS)
    to_gap = _take_all(phrase, *_GAP_WORDS)
    if filling and to_gap and not phrase.take("with"):  # `fill gap 3` names no card
        raise phrase.unreadable()
    card = phrase.card()
    if card is None:
        raise phrase.unreadable()
    if _take_all(phrase, *_GAP_WORDS) or to_gap or filling:
        phrase.take("pile")
        number = phrase.number(len(PILES))
        request = _Request(card, verb, to_center=False, to_gap=True, number=number)
    else:
        number, onto = phrase.peek_number(), phrase.card()
        center = _center(phrase)
        request = _Request(card, verb, True, moving and center is None, center, onto, number)
    phrase.finish()
    return request


def _take_all(phrase: Phrase, *words: str) -> bool:
    found = phrase.take(*words)
    while phrase.take(*words):
        pass
    return found


def _center(phrase: Phrase) -> int | None:
    _take_all(phrase, *_PILE_WORDS)
    side = next((center for center in CENTERS if phrase.take(SIDES[center], SIDES[center][0])), None)
    center = phrase.number(len(CENTERS)) if side is None else side
    _take_all(phrase, *_PILE_WORDS)
    return center


def _move(view: SpitView, seat: Seat, request: _Request) -> Move:
    pile = _pile(view, seat, request.card)
    if not request.to_center:
        return _fill(view, seat, pile, request.number)
    stock = view.stocks[seat]
    card, centers = stock[pile].top, _centers(view, request)
    fitting = [center for center in centers if center in view.centers_taking(card)]
    gaps = [gap for gap in PILES if not stock[gap].size and (not request.onto or gap == request.number)]
    if request.to_gap and gaps and fitting and stock[pile].size > 1:
        play = joined(" ", [str(card), SIDES[fitting[0]]])
        raise AmbiguousMove(msg("Where to? Say `{play}` or `gap {card}`.", play=play, card=card))
    if request.to_gap and not fitting and (gaps or not request.onto):
        return _fill(view, seat, pile, request.number)
    if not centers:
        if request.center is None:
            raise IllegalMove(msg("No center shows {card}.", card=str(request.onto)))
        raise IllegalMove(msg("That center doesn't show {card}.", card=str(request.onto)))
    meant = fitting or centers
    return _play(view, seat, pile, meant[0] if len(meant) == 1 else None)


def _centers(view: SpitView, request: _Request) -> list[int]:
    """The centers that the words allow. A lone 1 or 2 may be a top card, or the left or the right."""
    return [
        center
        for center in CENTERS
        if request.center in (None, center)
        and (not request.onto or request.onto.matches(view.centers[center].top) or center == request.number)
    ]


def _pile(view: SpitView, seat: Seat, name: CardName) -> int:
    if view.phase is not Phase.RACE:
        raise IllegalMove(
            msg("No race is on. Type `slap`.")
            if view.phase is Phase.SLAP
            else msg("No race is on. Type `spit` to start one.")
        )
    stock = view.stocks[seat]
    piles = [pile for pile in PILES if name.matches(stock[pile].top)]
    if not piles:
        raise IllegalMove(msg("You have no {card} face up.", card=str(name)))
    if len(piles) > 1:
        *others, last = (str(stock[pile].top) for pile in piles)
        raise AmbiguousMove(
            msg("You have {cards} and {last}. Add the suit.", cards=", ".join(others), last=last)
        )
    return piles[0]


def _fill(view: SpitView, seat: Seat, pile: int, gap: int | None) -> Fill:
    gaps = [each for each in PILES if not view.stocks[seat][each].size]
    if not gaps:
        raise IllegalMove(msg("You have no gap."))
    return Fill(pile, gaps[0] if gap is None else gap)


def _play(view: SpitView, seat: Seat, pile: int, center: int | None) -> Play:
    card = view.stocks[seat][pile].top
    centers = view.centers_taking(card)
    if not centers:
        reason = msg(
            "{card} isn't one higher or lower than {centers}.", card=card, centers=center_cards(view)
        )
        raise Misplay(reason, Play(pile, center or 0))
    if center is None and len(centers) > 1:
        raise AmbiguousMove(msg("{card} fits both piles. Say `{card} left` or `{card} right`.", card=card))
    return Play(pile, centers[0] if center is None else center)
