"""The Spit table in words."""

from collections.abc import Sequence

from engine.game import Seat
from engine.spit.moves import Fill, Play, Slap, Spit
from engine.spit.view import Event, Phase, SpitView
from render.names import in_alt_text
from render.seats import verdict
from render.wording import cards, spoken

_SIDES = ("left", "right")
_PHASES = {
    Phase.READY: "waiting for Spit!",
    Phase.RACE: "under way.",
    Phase.SLAP: "over: slap the smaller pile!",
}


def describe(view: SpitView, names: Sequence[str] | None = None) -> str:
    """Everything that the picture shows, a line for each part of the table, in at most 1,024 characters.

    `names` are the players' display names by seat. Without them, seats go by their colours.
    """
    return in_alt_text(lambda told: _table(view, told), names)


def _table(view: SpitView, names: Sequence[str]) -> str:
    lines = [
        f"Game over. {verdict(view.outcome, names)}."
        if view.outcome
        else f"Race {view.race} is {_PHASES[view.phase]}",
        *_player(view, 1, names[1]),
        _center(view, 0),
        _center(view, 1),
        *_player(view, 0, names[0]),
    ]
    if view.last:
        lines.append(f"Last move: {_event(view.last, names)}.")
    return "\n".join(lines)


def _player(view: SpitView, seat: Seat, name: str) -> tuple[str, str]:
    piles = (
        "gap" if top is None else spoken(top) + (f" over {size - 1} more" if size > 1 else "")
        for top, size in view.stocks[seat]
    )
    return (
        f"{name} has {cards(view.cards_left(seat))} left, {view.spit_cards[seat]} in the spit pile.",
        f"{name}'s stock: {', '.join(piles)}.",
    )


def _center(view: SpitView, center: int) -> str:
    top, size = view.centers[center]
    if top:
        state = f"{spoken(top)}, {cards(size)}"
    elif view.phase is Phase.SLAP:
        state = cards(0)
    else:
        state = "closed for this race" if center == view.closed_center else "empty"
    return f"{_SIDES[center].capitalize()} center: {state}."


def _event(event: Event, names: Sequence[str]) -> str:
    name, card = names[event.seat], spoken(event.card) if event.card else ""
    match event.move:
        case Play(center=center):
            return f"{name} played the {card} on the {_SIDES[center]} center"
        case Fill(gap=gap):
            return f"{name} moved the {card} to pile {gap + 1}"
        case Spit():
            return "the centers were reshuffled, then Spit" if event.reshuffled else "Spit"
        case Slap():
            own, other = event.taken[event.seat], event.taken[1 - event.seat]
            return f"{name} slapped and took {cards(own)}, leaving {other} for {names[1 - event.seat]}"
