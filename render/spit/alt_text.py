"""The Spit table in words."""

from collections.abc import Sequence

from engine.cards import Card
from engine.game import Seat
from engine.spit.moves import Fill, Play, Slap, Spit
from engine.spit.view import Event, Phase, SpitView
from render.language import tr, tr_as
from render.names import in_alt_text
from render.seats import game_over
from render.wording import cards, spoken


def describe(view: SpitView, names: Sequence[str] | None = None) -> str:
    """Everything that the picture shows, a line for each part of the table, in at most 1,024 characters.

    `names` are the players' display names by seat. Without them, seats go by their colours.
    """
    return in_alt_text(lambda told: _table(view, told), names)


def _table(view: SpitView, names: Sequence[str]) -> str:
    lines = [
        game_over(view.outcome, names) if view.outcome else _phase(view),
        *_player(view, 1, names[1]),
        tr("Left center: {state}.", state=_center(view, 0)),
        tr("Right center: {state}.", state=_center(view, 1)),
        *_player(view, 0, names[0]),
    ]
    if view.last:
        lines.append(_last_move(view.last, names))
    return "\n".join(lines)


def _phase(view: SpitView) -> str:
    if view.phase is Phase.READY:
        return tr("Race {race} is waiting for Spit!", race=view.race)
    if view.phase is Phase.RACE:
        return tr("Race {race} is under way.", race=view.race)
    return tr("Race {race} is over: slap the smaller pile!", race=view.race)


def _player(view: SpitView, seat: Seat, name: str) -> tuple[str, str]:
    return (
        tr(
            "{name} has {cards} left, {spit} in the spit pile.",
            name=name,
            cards=cards(view.cards_left(seat)),
            spit=view.spit_cards[seat],
        ),
        tr(
            "{name}'s stock: {piles}.", name=name, piles=", ".join(_pile(*each) for each in view.stocks[seat])
        ),
    )


def _pile(top: Card | None, size: int) -> str:
    if top is None:
        return tr_as("an empty place in a row", "gap")
    # Translators: a card that lies on this many others, for any count from 1 up.
    return tr("{card} over {count} more", card=spoken(top), count=size - 1) if size > 1 else spoken(top)


def _center(view: SpitView, center: int) -> str:
    top, size = view.centers[center]
    if top:
        return f"{spoken(top)}, {cards(size)}"
    if view.phase is Phase.SLAP:
        return cards(0)
    if center == view.closed_center:
        return tr_as("a center", "closed for this race")
    return tr_as("a center", "empty")


def _last_move(event: Event, names: Sequence[str]) -> str:
    name, card = names[event.seat], spoken(event.card) if event.card else ""
    match event.move:
        case Play(center=0):
            return tr("Last move: {name} played the {card} on the left center.", name=name, card=card)
        case Play():
            return tr("Last move: {name} played the {card} on the right center.", name=name, card=card)
        case Fill(gap=gap):
            return tr(
                "Last move: {name} moved the {card} to pile {pile}.", name=name, card=card, pile=gap + 1
            )
        case Spit() if event.reshuffled:
            return tr("Last move: the centers were reshuffled, then Spit.")
        case Spit():
            return tr("Last move: Spit.")
        case Slap():
            return tr(
                "Last move: {name} slapped and took {cards}, leaving {rest} for {opponent}.",
                name=name,
                cards=cards(event.taken[event.seat]),
                rest=event.taken[1 - event.seat],
                opponent=names[1 - event.seat],
            )
