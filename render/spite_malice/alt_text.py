"""The Spite & Malice table in words. Suits never matter here, so only ranks are told."""

from collections.abc import Sequence

from engine.cards import JOKER, Card, Pile
from engine.game import Seat
from engine.spite_malice.view import SpiteView, Step
from render.language import tr, tr_as
from render.names import in_alt_text
from render.seats import game_over
from render.wording import cards, rank_names

_HOLD_CARDS_TOLD = 4
_PLAYS_TOLD = 6


def describe(view: SpiteView, names: Sequence[str] | None = None) -> str:
    """Everything that the picture shows, a line for each part of the table, in at most 1,024 characters.

    `names` are the players' display names by seat. Without them, seats go by their colours.
    """
    return in_alt_text(lambda told: _table(view, told), names)


def _table(view: SpiteView, names: Sequence[str]) -> str:
    near, ranks = view.seat or 0, rank_names()
    lines = [
        game_over(view.outcome, names)
        if view.outcome
        else tr("Turn {turn}: {name} to play.", turn=view.turn, name=names[view.to_move]),
        *_area(view, 1 - near, names[1 - near], ranks),
        tr("Centers: {centers}.", centers="; ".join([_center(pile, ranks) for pile in view.centers])),
        tr("Draw pile: {cards}.", cards=cards(view.draw_size)),
        *_area(view, near, names[near], ranks),
    ]
    if view.hand:
        held = ", ".join([ranks[card.rank] for card in view.hand if card]) or tr_as("a hand", "empty")
        lines.append(tr("Your hand ({name}): {cards}.", name=names[near], cards=held))
    if view.last_turn:
        lines.append(tr("Last turn: {sentence}", sentence=_turn(view.last_turn, names, ranks)))
    if view.this_turn:
        lines.append(tr("This turn: {sentence}", sentence=_turn(view.this_turn, names, ranks)))
    return "\n".join(lines)


def _area(view: SpiteView, seat: Seat, name: str, ranks: Sequence[str]) -> tuple[str, str]:
    area = view.areas[seat]
    side = (
        tr(
            "{name}'s side card: {rank}, {side} left. {hand} in hand.",
            name=name,
            rank=ranks[area.side_top.rank],
            side=area.side_size,
            hand=area.hand_size,
        )
        if area.side_top
        else tr("{name}'s side card: none left. {hand} in hand.", name=name, hand=area.hand_size)
    )
    piles = "; ".join([_hold(pile, ranks) for pile in area.holds])
    return side, tr("{name}'s hold piles: {piles}.", name=name, piles=piles)


def _listed(cards: Sequence[Card], most: int, ranks: Sequence[str]) -> str:
    told = ", ".join([ranks[card.rank] for card in cards[:most]])
    # Translators: a list of cards, and how many more there are, for any count from 1 up.
    return tr("{cards} and {count} more", cards=told, count=len(cards) - most) if len(cards) > most else told


def _hold(pile: Pile, ranks: Sequence[str]) -> str:
    if len(pile) < 2:
        return ranks[pile[0].rank] if pile else tr_as("a hold pile", "empty")
    under = _listed(pile[-2::-1], _HOLD_CARDS_TOLD - 1, ranks)
    # Translators: a pile's top card, and the cards that it lies on.
    return tr("{top} over {cards}", top=ranks[pile[-1].rank], cards=under)


def _center(pile: Pile, ranks: Sequence[str]) -> str:
    if pile and pile[-1].rank == JOKER:
        return tr("needs {rank} (Joker as {value})", rank=ranks[len(pile) + 1], value=ranks[len(pile)])
    return tr("needs {rank}", rank=ranks[len(pile) + 1])


def _turn(steps: tuple[Step, ...], names: Sequence[str], ranks: Sequence[str]) -> str:
    played = _listed([step.card for step in steps if step.center is not None], _PLAYS_TOLD, ranks)
    name, last = names[steps[0].seat], ranks[steps[-1].card.rank]
    if steps[-1].center is not None:
        return tr("{name} played {cards}.", name=name, cards=played)
    if played:
        return tr("{name} played {cards}, then dropped {card}.", name=name, cards=played, card=last)
    return tr("{name} dropped {card}.", name=name, card=last)
