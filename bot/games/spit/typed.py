"""Spit moves as `/play` takes them. What is listed or asked never depends on whether a card fits."""

from collections.abc import Iterator

from bot.table.game import Choice
from bot.table.typed_words import Description, Pile, TypedText, pile_in_row
from engine.cards import Card
from engine.game import IllegalMove, MoveError, Seat, UnreadableMove
from engine.spit.moves import CENTERS, PILES, Move, Play, Slap, Spit
from engine.spit.view import Phase, SpitView
from engine.text import msg
from render.wording import card_name

# Translators: moves to type. Use your "typed" words for them; a test reads each one.
EXAMPLES = msg("`9h`, `queen left`, `gap 5c`, `spit` or `slap right`")

_SIDES = ("left", "right")


def read(text: TypedText, view: SpitView, seat: Seat) -> list[Choice[Move]]:
    """The moves that agree with the text. Every face-up card is a candidate, and the controls judge it."""
    choices = list(_slaps(text, view)) if view.phase is Phase.SLAP else []
    if view.phase is Phase.RACE:
        choices += _plays(text, view, seat)
    if text.is_blank or text.says("gap", "empty", "fill", "move"):
        choices += _fills(text, view, seat)
    if (view.may_spit or not text.is_blank) and text.agrees_with(Description({"spit"})):
        choices.append(Choice(msg("Spit!"), "spit", Spit()))
    if not choices:
        raise _refusal(text, view, seat)
    return choices


def _center(view: SpitView, center: int) -> Pile:
    (top, size), other_size = view.centers[center], view.centers[1 - center].size
    keys = ["center", *["smaller"] * (size <= other_size), *["bigger"] * (size >= other_size)]
    return pile_in_row(keys, center, len(CENTERS), [top] if top else [])


def _plays(text: TypedText, view: SpitView, seat: Seat) -> Iterator[Choice[Move]]:
    for pile, (card, _) in enumerate(view.stocks[seat]):
        described = {c: Description({"play", "move"}, card, target=_center(view, c)) for c in CENTERS}
        centers = [c for c in CENTERS if view.centers[c].top and text.agrees_with(described[c])]
        if not (card and centers):
            continue
        sure = text.agrees_with(described[centers[0]], naming=("card",))
        on_each = [_play_on(card, Play(pile, center), sure) for center in centers]
        if len(centers) == 1 and not all(text.agrees_with(each) for each in described.values()):
            yield on_each[0]
            continue
        fitting = view.centers_taking(card)
        move = Play(pile, (fitting or centers)[0])
        words = msg("Play {card}", card=card_name(card))
        yield Choice(words, str(card), move, sure, follow_up=on_each if len(fitting) > 1 else ())


def _play_on(card: Card, move: Play, sure: bool) -> Choice[Move]:
    left = msg("Play {card} on the left", card=card_name(card))
    right = msg("Play {card} on the right", card=card_name(card))
    return Choice((left, right)[move.center], f"{card} {_SIDES[move.center]}", move, sure)


def _fills(text: TypedText, view: SpitView, seat: Seat) -> list[Choice[Move]]:
    """One for each card, since all gaps are alike."""
    choices: dict[Card, Choice[Move]] = {}
    for move in view.fills(seat):
        card = view.stocks[seat][move.pile].top
        assert card
        gap = pile_in_row({"gap"}, move.gap, len(PILES), [])
        if not text.says("gap", "empty", "fill"):
            gap = Pile()  # `move 9 left` means the center
        described = Description({"play", "move", "fill"}, card, target=gap)
        if text.agrees_with(described):
            words = msg("Move {card} to a gap", card=card_name(card))
            sure = text.agrees_with(described, naming=("card",))
            choices.setdefault(card, Choice(words, f"gap {card}", move, sure))
    return list(choices.values())


def _slaps(text: TypedText, view: SpitView) -> Iterator[Choice[Move]]:
    """A pile may also be named by its size. A `slap` that names none takes the smaller."""
    for center in CENTERS:
        pile = _center(view, center)._replace(shows=())
        described = Description({"slap"}, target=pile, value=view.centers[center].size)
        is_default = text.is_blank or center == view.smaller_center
        if not text.agrees_with(described, naming=() if is_default else ("target", "number", "value")):
            continue
        left = msg("Slap the left pile of {size}", size=view.centers[center].size)
        right = msg("Slap the right pile of {size}", size=view.centers[center].size)
        yield Choice((left, right)[center], f"slap {_SIDES[center]}", Slap(center), text.says("slap"))


def _refusal(text: TypedText, view: SpitView, seat: Seat) -> MoveError:
    if not text.understood:
        return UnreadableMove(msg("Try something like {examples}, or pick from the list.", examples=EXAMPLES))
    if text.says("undo"):
        return IllegalMove(msg("Nothing can be taken back in a race."))
    if text.says("hint"):
        return IllegalMove(msg("A race has no hints: spotting the cards is the game."))
    if view.phase is Phase.SLAP:
        return IllegalMove(msg("Type `slap`, `slap left` or `slap right`."))
    if text.says("slap"):
        return IllegalMove(msg("Nobody has emptied their row yet, so there is nothing to slap."))
    if view.phase is Phase.READY:
        return IllegalMove(msg("No race is on. Type `spit` to start one."))
    return IllegalMove(_what_is_missing(text, view, seat))


def _what_is_missing(text: TypedText, view: SpitView, seat: Seat) -> str:
    card, top, stock = text.named_as("card"), text.named_as("top"), view.stocks[seat]
    named = [stack for stack in stock if card and card.matches(stack.top)]
    if card and not named:
        return msg("You have no {card} face up.", card=str(card))
    if text.says("gap", "empty", "fill") and all(stack.size for stack in stock):
        return msg("You have no gap.")
    if text.says("gap", "empty", "fill") and named and all(stack.size == 1 for stack in named):
        return msg("{card} covers nothing.", card=named[0].top)
    if top and not any(top.matches(center.top) for center in view.centers):
        return msg("No center shows {card}.", card=str(top))
    return msg("No move matches every card and pile that you named.")
