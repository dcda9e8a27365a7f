"""Spite & Malice in words."""

from collections.abc import Sequence

from bot.play.board import SEAT_MARKS
from engine.cards import JOKER, QUEEN, RANK_LABELS, Pile
from engine.game import SEATS
from engine.spite_malice.moves import Drop, Move, Source
from engine.spite_malice.view import SpiteView, Step

MOST_PLAYS_TOLD = 14


def needs(center: Pile) -> str:
    return RANK_LABELS[len(center) + 1]


def needed(view: SpiteView) -> str:
    """Such as "A, 4 or 10"."""
    *others, last = (RANK_LABELS[size + 1] for size in sorted({len(center) for center in view.centers}))
    return f"{', '.join(others)} or {last}" if others else last


def _card(step: Step) -> str:
    assert step.value
    card = f"★={RANK_LABELS[step.value]}" if step.card.rank == JOKER else str(step.card)
    card = f"**side card {card}**" if step.source is Source.SIDE else card
    return card + " (pile complete)" * (step.value == QUEEN) + " (new hand)" * step.refilled


def turn(name: str, steps: Sequence[Step]) -> str:
    """A turn, or as much of it as has been played."""
    plays = [_card(step) for step in steps if step.center is not None]
    if (untold := len(plays) - MOST_PLAYS_TOLD) > 1:
        plays = [f"{untold} cards", *plays[untold:]]
    parts = [f"played {', '.join(plays)}"] if plays else []
    if steps and steps[-1].center is None and steps[-1].hold is not None:
        parts.append(f"dropped {steps[-1].card} on hold pile {steps[-1].hold + 1}")
    return f"{name} {', then '.join(parts) or 'had no move, and passed'}."


def happened(view: SpiteView, names: Sequence[str]) -> str:
    mover, other = names[view.to_move], names[1 - view.to_move]
    if view.this_turn:
        return turn(mover, view.this_turn)
    if view.turn == 1:
        return f"Cards dealt, and {mover} starts. First to play their whole side pile wins."
    return turn(other, view.last_turn)


def piles(view: SpiteView, names: Sequence[str]) -> str:
    lines = ["### Hold piles, bottom to top"]
    for seat in SEATS:
        lines.append(f"{SEAT_MARKS[seat]} **{names[seat]}**")
        for number, hold in enumerate(view.areas[seat].holds, 1):
            cards = [*map(str, hold[:-1]), f"**{hold[-1]}**"] if hold else ["empty"]
            lines.append(f"`{number}` {' '.join(cards)}")
    return "\n".join(lines)


def move(view: SpiteView, move: Move) -> str:
    """One of the viewer's moves, as an instruction."""
    assert view.seat is not None
    if isinstance(move, Drop):
        hold = view.areas[view.seat].holds[move.hold]
        return f"Drop {view.hand[move.slot]} on hold pile {move.hold + 1} ({hold[-1] if hold else 'empty'})"
    card = view.card_at(move.source, move.index)
    assert card
    what = {
        Source.SIDE: f"side card {card}",
        Source.HAND: f"{card} from your hand",
        Source.HOLD: f"{card} from hold pile {move.index + 1}",
    }[move.source]
    value = f" as {needs(view.centers[move.center])}" if card.rank == JOKER else ""
    return f"Play {what} on center {move.center + 1}{value}"
