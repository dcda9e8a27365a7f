"""The Spite & Malice table in words. Suits never matter here, so only ranks are told."""

from collections.abc import Sequence

from engine.cards import JOKER, Pile
from engine.game import Seat
from engine.spite_malice.view import SpiteView, Step
from render.names import in_alt_text
from render.seats import verdict
from render.wording import RANK_NAMES, cards

_HOLD_CARDS_TOLD = 4
_PLAYS_TOLD = 6


def describe(view: SpiteView, names: Sequence[str] | None = None) -> str:
    """Everything that the picture shows, a line for each part of the table, in at most 1,024 characters.

    `names` are the players' display names by seat. Without them, seats go by their colours.
    """
    return in_alt_text(lambda told: _table(view, told), names)


def _table(view: SpiteView, names: Sequence[str]) -> str:
    near = view.seat or 0
    lines = [
        f"Game over. {verdict(view.outcome, names)}."
        if view.outcome
        else f"Turn {view.turn}: {names[view.to_move]} to play.",
        *_area(view, 1 - near, names[1 - near]),
        f"Centers: {'; '.join(map(_center, view.centers))}.",
        f"Draw pile: {cards(view.draw_size)}.",
        *_area(view, near, names[near]),
    ]
    if view.hand:
        held = ", ".join(RANK_NAMES[card.rank] for card in view.hand if card)
        lines.append(f"Your hand ({names[near]}): {held or 'empty'}.")
    for title, steps in (("Last turn", view.last_turn), ("This turn", view.this_turn)):
        if steps:
            lines.append(f"{title}: {_turn(steps, names)}.")
    return "\n".join(lines)


def _area(view: SpiteView, seat: Seat, name: str) -> tuple[str, str]:
    area = view.areas[seat]
    side = f"{RANK_NAMES[area.side_top.rank]}, {area.side_size} left" if area.side_top else "none left"
    return (
        f"{name}'s side card: {side}. {area.hand_size} in hand.",
        f"{name}'s hold piles: {'; '.join(map(_hold, area.holds))}.",
    )


def _hold(pile: Pile) -> str:
    if not pile:
        return "empty"
    top, *under = (RANK_NAMES[card.rank] for card in reversed(pile[-_HOLD_CARDS_TOLD:]))
    more = f" and {len(pile) - _HOLD_CARDS_TOLD} more" if len(pile) > _HOLD_CARDS_TOLD else ""
    return f"{top} over {', '.join(under)}{more}" if under else top


def _center(pile: Pile) -> str:
    needs = f"needs {RANK_NAMES[len(pile) + 1]}"
    return f"{needs} (Joker as {RANK_NAMES[len(pile)]})" if pile and pile[-1].rank == JOKER else needs


def _turn(steps: tuple[Step, ...], names: Sequence[str]) -> str:
    plays = [RANK_NAMES[step.card.rank] for step in steps if step.center is not None]
    parts = []
    if plays:
        more = f" and {len(plays) - _PLAYS_TOLD} more" if len(plays) > _PLAYS_TOLD else ""
        parts.append(f"played {', '.join(plays[:_PLAYS_TOLD])}{more}")
    if steps[-1].center is None:
        parts.append(f"dropped {RANK_NAMES[steps[-1].card.rank]}")
    return f"{names[steps[0].seat]} {', then '.join(parts)}"
