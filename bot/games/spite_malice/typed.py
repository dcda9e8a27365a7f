"""Spite & Malice moves as `/play` takes them."""

from collections.abc import Hashable, Sequence

from bot.games.spite_malice import wording
from bot.table.game import Choice, Hint
from bot.table.typed_words import Description, Pile, TypedText, pile_in_row
from engine.cards import JOKER, Card
from engine.game import IllegalMove, Seat, Undo, UnreadableMove
from engine.spite_malice.moves import (
    CENTERS,
    HOLD_SOURCES,
    HOLDS,
    PARTNER_SOURCES,
    SIDE_SOURCES,
    Drop,
    Move,
    Play,
    Source,
)
from engine.spite_malice.view import SpiteView
from engine.text import msg

# Translators: moves to type. Use your "typed" words for them; a test reads each one.
EXAMPLES = msg("`side`, `9h`, `queen`, `joker as 5`, `hold 3`, `drop q 3` or `undo`")

_REQUESTS: tuple[Choice[Move], ...] = (
    Choice(msg("Undo"), "undo", Undo()),
    Choice(msg("Hint"), "hint", Hint()),
)


def read(text: TypedText, view: SpiteView, seat: Seat) -> list[Choice[Move]]:
    """The legal moves that agree with the text, one for each different effect.

    A drop can't be taken back, so it is asked about unless the words can mean nothing else.
    """
    for request in _REQUESTS:
        if text.says(request.typed) and text.agrees_with(Description({request.typed})):
            return [request]
    if seat != view.to_move:
        raise IllegalMove(msg("It isn't your turn."))
    legal = view.legal_moves()
    if text.says("partner") and not view.partners:
        raise IllegalMove(msg("You have no partner in this game."))
    plays = _plays(text, view)
    naming = () if text.is_blank else ("card", "drop")
    drops = [m for m in legal if isinstance(m, Drop) and text.agrees_with(_describe(view, m), naming)]
    moves: list[Move] = [move for move in plays if move in legal]
    says_drop = text.says("drop", "hold", "pile")
    if says_drop or text.is_blank or (not moves and text.says("on", "to", "in", "empty", "end turn")):
        moves += drops
    if not moves:
        raise _refusal(text, view, plays)
    choices = []
    for move in _distinct(view, moves):
        named = text.agrees_with(_describe(view, move), naming=("card", "source"))
        if isinstance(move, Drop):
            sure = named and says_drop and not plays
        else:
            sure = named and (move.source not in PARTNER_SOURCES or text.says("partner"))
        choices.append(Choice(wording.short_move(view, move), _exact_text(view, move), move, sure))
    return choices


def _plays(text: TypedText, view: SpiteView) -> list[Play]:
    """The plays that agree with the text, legal or not.

    Unless it says "partner", it means a partner's card only if it is true of no card of one's own.
    """
    every = (Play(*place, center) for place in view.places for center in CENTERS)
    plays = [play for play in every if text.agrees_with(_describe(view, play))]
    own = [play for play in plays if play.source not in PARTNER_SOURCES]
    return own if not text.is_blank and any(view.card_at(play.source, play.index) for play in own) else plays


def _describe(view: SpiteView, move: Move) -> Description:
    if isinstance(move, Drop):
        verbs = {"drop", "end turn", "play", "move"}
        return Description(verbs, view.hand[move.slot], Pile({"hand"}), _hold(view, Source.HOLD, move.hold))
    card, center = view.card_at(move.source, move.index), view.centers[move.center]
    if move.source in HOLD_SOURCES:
        source = _hold(view, move.source, move.index)
    else:
        source = Pile({"side", "pile"} if move.source in SIDE_SOURCES else {"hand"})
    shows = [center[-1], Card(len(center), center[-1].suit)] if center else []  # a Joker shows a rank too
    value = len(center) + 1 if card and card.rank == JOKER else None
    target = pile_in_row({"center"}, move.center, len(CENTERS), shows)
    verbs = {"play", "move", "partner"} if move.source in PARTNER_SOURCES else {"play", "move"}
    return Description(verbs, card, source, target, value)


def _hold(view: SpiteView, source: Source, index: int) -> Pile:
    top = view.card_at(source, index)
    return pile_in_row({"hold"}, index, len(HOLDS), [top] if top else [])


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
            place = move.index if move.source in HOLD_SOURCES else card and card.rank
            effects.setdefault((move.source, place, len(view.centers[move.center])), move)
    return list(effects.values())


def _exact_text(view: SpiteView, move: Move) -> str:
    """It names the card too, so that a button that is tapped late plays that card or nothing."""
    if isinstance(move, Drop):
        return f"drop {view.hand[move.slot]} on hold {move.hold + 1}"
    card = view.card_at(move.source, move.index)
    source = "side" if move.source in SIDE_SOURCES else "hand"
    source = f"hold {move.index + 1}" if move.source in HOLD_SOURCES else source
    source = f"partner {source}" if move.source in PARTNER_SOURCES else source
    value = f" for {wording.needs(view.centers[move.center])}" if card and card.rank == JOKER else ""
    return f"{card} from {source} to center {move.center + 1}{value}"


def _refusal(text: TypedText, view: SpiteView, misfits: Sequence[Play]) -> IllegalMove | UnreadableMove:
    """Why no legal move agrees with the text. `misfits` are the illegal plays that do."""
    if not text.understood:
        return UnreadableMove(msg("Try something like {examples}, or pick from the list.", examples=EXAMPLES))
    reason: str
    if text.says("end turn", "drop") and not any(view.hand):
        reason = msg("With no card in your hand to drop, play what fits. Your turn then ends by itself.")
    elif text.says("end turn"):
        reason = msg("To end your turn, drop a hand card on a hold pile.")
    elif misfits:
        reason = _why_no_fit(view, misfits)
    else:
        reason = _what_is_missing(text, view)
    return IllegalMove(reason)


def _why_no_fit(view: SpiteView, misfits: Sequence[Play]) -> str:
    cards = [(card, play.center) for play in misfits if (card := view.card_at(play.source, play.index))]
    if not cards:
        return msg("You have no card there.")
    card, center = cards[0]
    if view.centers_taking(card):
        rank = wording.needs(view.centers[center])
        return msg("{card} doesn't fit: that center needs {rank}.", card=card, rank=rank)
    return msg("{card} doesn't fit: the centers need {ranks}.", card=card, ranks=wording.needed(view))


def _what_is_missing(text: TypedText, view: SpiteView) -> str:
    card, top, value = map(text.named_as, ("card", "top", "value"))
    dropping, needed = text.says("drop"), wording.needed(view)
    if card and dropping and not any(map(card.matches, view.hand)):
        return msg("You have no {card} in your hand, and only hand cards can be dropped.", card=str(card))
    if card and not any(card.matches(view.card_at(*place)) for place in view.places):
        return msg("You have no {card} that you can reach.", card=str(card))
    if dropping and text.says("side", "from"):
        return msg("Only a card from your hand can be dropped on a hold pile.")
    if top and dropping and not any(top.matches(view.card_at(Source.HOLD, hold)) for hold in HOLDS):
        return msg("None of your hold piles shows {card}, and their numbers are 1 to 4.", card=str(top))
    if top and top.rank not in (JOKER, *map(len, view.centers)) and not dropping:
        return msg("No center shows {card}: they need {ranks}.", card=str(top), ranks=needed)
    if value and value.rank - 1 not in map(len, view.centers):
        return msg("No center needs {card}: they need {ranks}.", card=str(value), ranks=needed)
    return msg("No move matches every card and pile that you named.")
