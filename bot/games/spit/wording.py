"""Spit in words."""

from collections.abc import Sequence

from bot.play.board import counted
from engine.spit.moves import Fill, Play, Slap
from engine.spit.view import Phase, SpitView, Stack

SIDES = ("left", "right")


def happened(view: SpitView, names: Sequence[str]) -> str:
    event = view.last
    if event is None:
        return "Cards dealt. First to get rid of them all wins."
    name = names[event.seat]
    match event.move:
        case Play() if view.phase is Phase.SLAP:
            return f"{name} played {event.card} and emptied their row!"
        case Play(center=center):
            return f"{name} played {event.card} on the {SIDES[center]}."
        case Fill():
            return f"{name} moved {event.card} to a gap."
        case Slap():
            mine, theirs = event.taken[event.seat], event.taken[1 - event.seat]
            return f"{name} slapped first and took {counted(mine, 'card')}, leaving {theirs}."
        case _:
            lead = "No spit cards were left, so the centers were shuffled. " if event.reshuffled else ""
            return f"{lead}Spit! The center shows {center_cards(view, 'and')}."


def center_cards(view: SpitView, joiner: str = "or") -> str:
    return f" {joiner} ".join(str(center.top) for center in view.centers if center.top)


def fits_nothing(view: SpitView, stack: Stack, *, movable: bool) -> str:
    if movable:
        return f"🔒 {stack.top} fits nothing. **Tap a gap** to move it there."
    if view.may_spit:
        return f"🔒 {stack.top} fits nothing, and nor does any other card. Tap **Spit!**"
    return f"🔒 {stack.top} isn't one higher or lower than {center_cards(view)}."
