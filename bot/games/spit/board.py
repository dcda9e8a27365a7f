"""The Spit table as a status and buttons, whose ids, order and sizes never change."""

from collections.abc import Sequence
from functools import partial

from bot.chat.buttons import Button, Style
from bot.chat.lines import line, stacked
from bot.games.spit import buttons, wording
from bot.games.spit.racer import OVERLOOKED, Racer
from bot.table.access import GameAccess
from bot.table.board import SEAT_MARKS, Board, short_names
from engine.cards import RANK_LABELS
from engine.game import SEATS, Seat
from engine.spit.moves import CENTERS, PILES
from engine.spit.view import Phase, SpitView, Stack
from engine.text import Text, msg, msg_plural
from render.spit import describe, picture

MOVES_WORTH_COUNTING = 30
"""The status counts down the last moves before the limit."""

_SPIT = msg("Spit!")
_ROW_STYLES = (Style.BLUE, Style.GREY)
"""By seat. Discord has no orange button, and green and red mean selected and locked."""
_STOCK_IDS = [[buttons.STOCK.id(seat, pile) for pile in PILES] for seat in SEATS]


def build(table: GameAccess, view: SpitView, racers: Sequence[Racer]) -> Board:
    now, names, people = table.steady_clock.now(), table.display_names, table.people
    picks = [racers[seat].selected(view, seat, now) if view.phase is Phase.RACE else None for seat in SEATS]
    selected = tuple((seat, pile) for seat, pile in enumerate(picks) if pile is not None)
    locked = tuple(seat for seat in SEATS if now < racers[seat].locked_until and view.phase is Phase.RACE)
    rows = [_stock_row(view, seat, picks[seat], seat in locked, seat in people) for seat in SEATS]
    notes = {seat: _note(view, seat, racers[seat], picks[seat], now) for seat in people}
    told = {seat: notes[seat] or _prompt(view, seat, racers, locked=seat in locked) for seat in people}
    to_go = view.move_limit - view.moves
    happened = wording.happened(view, short_names(names))
    if table.between_people and view.last is None:
        happened = msg("{name} has the bottom row.", name=short_names(names)[0])
    return Board(
        scores=[wording.score(view, seat) for seat in SEATS],
        happened=happened,
        prompt=(prompt := _a_line_each(told)),
        note=prompt if any(notes.values()) else "",
        rows=[rows[1], _center_row(view), rows[0]],
        actions=[],
        draw=lambda four_colour: picture(
            view, four_colour=four_colour, selected=selected, locked=locked, names=names
        ),
        alt=partial(describe, view, names),
        countdown=any((table.time_used(seat) or 0) >= OVERLOOKED for seat in people),
        height=1 + len(people),
        notice=msg_plural("**{count} move to go**", "**{count} moves to go**", to_go)
        if 0 < to_go <= MOVES_WORTH_COUNTING
        else "",
        words=partial(wording.words, view),
    )


def _label(stack: Stack) -> str:
    return RANK_LABELS[stack.top.rank] if stack.top else "·"


def _stock_row(view: SpitView, seat: Seat, selected: int | None, locked: bool, person: bool) -> list[Button]:
    style = Style.RED if locked else _ROW_STYLES[seat]
    return [
        Button(_STOCK_IDS[seat][pile], _label(stack), Style.GREEN if pile == selected else style, not person)
        for pile, stack in enumerate(view.stocks[seat])
    ]


def _center_row(view: SpitView) -> list[Button]:
    """At the slap the centers turn red, and show their sizes."""
    left, right = (
        Button(buttons.CENTER.id(center), str(stack.size), Style.RED)
        if view.phase is Phase.SLAP
        else Button(buttons.CENTER.id(center), _label(stack))
        for center, stack in zip(CENTERS, view.centers, strict=True)
    )
    return [left, Button(buttons.SPIT.id(), _SPIT, Style.GREEN if view.may_spit else Style.GREY), right]


def _a_line_each(told: dict[Seat, str]) -> str:
    """What each person is told. Two get their marks, in the order of their rows."""
    if len(told) < len(SEATS):
        return next(iter(told.values()), "")
    marked = (Text("{mark} {told}", {"mark": SEAT_MARKS[seat], "told": told[seat]}) for seat in SEATS[::-1])
    return stacked(*map(line, marked))


def _note(view: SpitView, seat: Seat, racer: Racer, selected: int | None, now: float) -> str:
    if view.phase is Phase.SLAP:
        return ""
    if note := racer.current_note(view, seat, now):
        return note
    if selected is not None and view.stocks[seat][selected].top is None:
        return msg("Now **tap the card** to move.")
    if now < racer.locked_until:
        return ""
    if selected is not None and racer.choosing_center:
        card = view.stocks[seat][selected].top
        if len(view.centers_taking(card)) == len(CENTERS):
            return msg("{card} fits both. **Tap a center.**", card=card)
    overlooked = racer.could_play_since is not None and now - racer.could_play_since >= OVERLOOKED
    if overlooked and view.plays(seat) and not view.plays(1 - seat):
        return msg("👀 **One of your cards fits.**")
    return ""


def _prompt(view: SpitView, seat: Seat, racers: Sequence[Racer], *, locked: bool) -> str:
    """Something that the player can do now, or why there is nothing. It never names a card."""
    if view.phase is Phase.SLAP:
        return wording.SLAP
    if racers[seat].wants_spit(view):
        return msg("Ready, and waiting…") if view.phase is Phase.READY else msg("Spit! is coming…")
    if view.phase is Phase.READY:
        if view.closed_center is not None:
            return msg("One center only. Tap **Spit!**")
        return msg("Tap **Spit!** for race {race}.", race=view.race) if view.race > 1 else wording.START
    if view.may_spit and not view.fills(seat):
        return msg("Nothing fits. Tap **Spit!**")
    if view.may_spit and racers[1 - seat].wants_spit(view):
        return msg("Spit! is coming. Fill a **gap**?")
    if view.may_spit:
        return msg("Fill a **gap**, or tap **Spit!**")
    if locked:
        return wording.LOCKED
    if view.plays(seat):
        return msg("Tap a card **one up or down**.")
    return msg("Nothing fits. Fill a **gap**.") if view.fills(seat) else msg("Nothing of yours fits yet.")
