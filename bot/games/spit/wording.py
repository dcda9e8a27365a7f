"""Spit in words. What goes on the board fits one short line, also after a name or a seat's mark."""

from collections.abc import Sequence

from bot.chat.lines import stacked
from bot.table.board import Words, any_of
from engine.cards import RANK_LABELS
from engine.game import SEATS, Seat
from engine.spit.moves import Fill, Play, Slap
from engine.spit.view import Phase, SpitView, Stack
from engine.text import joined, msg, msg_plural

GAP = msg("gap")
START = msg("Tap **Spit!** to start.")
SLAP = msg("✋ **Slap the smaller pile!**")
LOCKED = msg("🔒 Locked for a moment.")


def score(view: SpitView, seat: Seat) -> str:
    return msg_plural("{count} card left", "{count} cards left", view.cards_left(seat))


def happened(view: SpitView, names: Sequence[str]) -> str:
    event = view.last
    if event is None:
        return msg("Cards dealt. Play all yours!")
    name = names[event.seat]
    match event.move:
        case Play() if view.phase is Phase.SLAP:
            return msg("{name} emptied a row!", name=name)
        case Play():
            return msg("{name} played {card}.", name=name, card=event.card)
        case Fill():
            return msg("{name} filled a gap.", name=name)
        case Slap():
            return msg("{name} slapped and took {count}.", name=name, count=event.taken[event.seat])
        case _ if event.reshuffled:
            return msg("Reshuffled: now {cards}.", cards=_center_cards(view))
        case _:
            return msg("The center shows {cards}.", cards=_center_cards(view))


def _center_cards(view: SpitView) -> str:
    first, *second = _center_tops(view)
    return msg("{first} and {second}", first=first, second=second[0]) if second else first


def _center_tops(view: SpitView) -> list[str]:
    return [str(center.top) for center in view.centers if center.top]


def fits_nothing(view: SpitView, stack: Stack, *, movable: bool) -> str:
    if movable:
        return msg("🔒 No fit. **Tap a gap** for {card}.", card=stack.top)
    return msg("🔒 {card} doesn't fit {centers}.", card=stack.top, centers=any_of(_center_tops(view)))


def words(view: SpitView) -> Words:
    """The table for someone who has no picture."""
    seats = [[_stock(view, seat), _sizes(view, seat)] for seat in SEATS]
    return Words(seats, [_centers(view)])


def recap(view: SpitView, seat: Seat) -> str:
    return stacked(_centers(view), msg("Your cards: {cards}", cards=_tops(view, seat)))


def _tops(view: SpitView, seat: Seat) -> str:
    return joined(", ", [RANK_LABELS[top.rank] if top else GAP for top, _ in view.stocks[seat]])


def _stock(view: SpitView, seat: Seat) -> str:
    return msg("Stock: {cards}", cards=_tops(view, seat))


def _sizes(view: SpitView, seat: Seat) -> str:
    sizes = " ".join([str(stack.size) for stack in view.stocks[seat]])
    return msg("-# piles of {sizes}, {spit} to spit", sizes=sizes, spit=view.spit_cards[seat])


def _centers(view: SpitView) -> str:
    if view.phase is Phase.SLAP:
        return msg(
            "Center sizes: **{left}**, **{right}**", left=view.centers[0].size, right=view.centers[1].size
        )
    left, right = (
        f"**{RANK_LABELS[top.rank]}** ({size})"
        if top
        else msg("closed")
        if center == view.closed_center
        else msg("empty")
        for center, (top, size) in enumerate(view.centers)
    )
    return msg("Centers: {left}, {right}", left=left, right=right)
