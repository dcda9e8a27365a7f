"""The Spite & Malice table in words. Suits never matter here, so only ranks are told."""

from collections.abc import Collection, Iterable, Iterator, Sequence

from engine.cards import JOKER, Card, Pile
from engine.game import Seat
from engine.spite_malice.view import SpiteView, Step
from render.language import tr, tr_as
from render.names import in_alt_text
from render.seats import game_over
from render.spite_malice.table import near_seat
from render.wording import cards, rank_names

_HOLD_CARDS_TOLD = 4
_PLAYS_TOLD = 6


def describe(view: SpiteView, names: Sequence[str] | None = None, kept: Collection[Seat] = ()) -> str:
    """What the picture shows, a line for each part of the table, in at most 1,024 characters.

    `names` and `kept` are as for `picture`.
    """
    return in_alt_text(lambda told: _table(view, told, kept), names, view.seats)


def _table(view: SpiteView, names: Sequence[str], kept: Collection[Seat]) -> str:
    """A group's text may lose its last lines, so the cards in play come first."""
    ranks, in_group = rank_names(), view.seats > 2
    near = near_seat(view)
    lines = [
        game_over(view.outcome, names)
        if view.outcome
        else tr("Turn {turn}: {name} to play.", turn=view.turn, name=names[view.to_move])
    ]
    for seat in view.seats_after(near):
        lines += (
            [_strip(view, seat, names[seat], ranks)] if in_group else _area(view, seat, names[seat], ranks)
        )
    lines += [
        tr("Centers: {centers}.", centers="; ".join([_center(pile, ranks) for pile in view.centers])),
        tr("Draw pile: {cards}.", cards=cards(view.draw_size)),
        *_area(view, near, names[near], ranks),
    ]
    if view.hand:
        held = ", ".join([ranks[card.rank] for card in view.hand if card]) or tr_as("a hand", "empty")
        lines.append(tr("Your hand ({name}): {cards}.", name=names[near], cards=held))
    if in_group:
        lines += _standing(view, names, kept)
    if view.last_turn:
        lines.append(tr("Last turn: {sentence}", sentence=_turn(view.last_turn, names, ranks)))
    if view.this_turn:
        lines.append(tr("This turn: {sentence}", sentence=_turn(view.this_turn, names, ranks)))
    return "\n".join(lines)


def _standing(view: SpiteView, names: Sequence[str], kept: Collection[Seat]) -> Iterator[str]:
    def listed(seats: Iterable[Seat]) -> str:
        return ", ".join([names[seat] for seat in seats])

    if not view.outcome:
        yield tr("Next: {name}.", name=names[view.next_seat])
        if view.leaders:
            yield tr("Nearest to winning: {names}.", names=listed(view.leaders))
    elif view.outcome.places:
        ranked = sorted(zip(view.outcome.places, names, strict=True))
        yield tr("Places: {places}.", places="; ".join([f"{place}. {name}" for place, name in ranked]))
    for first, second in view.teams if view.partners else ():
        yield tr("{name} and {partner} are partners.", name=names[first], partner=names[second])
    if kept:
        yield tr("The computer is playing for {names}.", names=listed(sorted(kept)))


def _strip(view: SpiteView, seat: Seat, name: str, ranks: Sequence[str]) -> str:
    area = view.areas[seat]
    return tr(
        # Translators: a player's side card, side cards left, and the tops of their hold piles. Keep it short.
        "{name}: side {rank}, {side} left; holds {tops}.",
        name=name,
        rank=ranks[area.side_top.rank] if area.side_top else "–",
        side=area.side_size,
        tops=", ".join([ranks[pile[-1].rank] if pile else "–" for pile in area.holds]),
    )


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
