"""The Spit table as a status line and buttons, whose ids and order never change."""

from collections.abc import Sequence

from bot.games.spit import buttons, wording
from bot.games.spit.racer import OVERLOOKED, Racer
from bot.play.access import GameAccess
from bot.play.board import Board, Button, Style, counted
from engine.game import SEATS, Seat
from engine.spit.moves import CENTERS
from engine.spit.view import Phase, SpitView
from render.spit import describe, picture

MOVES_WORTH_COUNTING = 30
"""The status line counts down the last moves before the limit."""


def build(table: GameAccess, view: SpitView, racers: Sequence[Racer]) -> Board:
    now, names = table.steady_clock.now(), table.names
    picks = [racers[seat].selected(view, seat) if view.phase is Phase.RACE else None for seat in SEATS]
    selected = tuple((seat, pile) for seat, pile in enumerate(picks) if pile is not None)
    locked = tuple(seat for seat in SEATS if now < racers[seat].locked_until and view.phase is Phase.RACE)
    rows = [_stock_row(view, seat, picks[seat], seat in locked, seat in table.people) for seat in SEATS]
    notes = {seat: _note(view, seat, racers[seat], picks[seat], now) for seat in table.people}
    happened, to_go = wording.happened(view, names), view.move_limit - view.moves
    return Board(
        scores=[counted(view.cards_left(seat), "card") for seat in SEATS],
        happened=f"{happened} **{counted(to_go, 'move')} to go.**"
        if 0 < to_go <= MOVES_WORTH_COUNTING
        else happened,
        prompt=_prompt(table, view, racers),
        note=" ".join(
            f"**{names[seat]}:** {note}" if len(notes) > 1 else note for seat, note in notes.items() if note
        ),
        rows=[rows[1], _center_row(view), rows[0]],
        actions=[],
        draw=lambda four_colour: picture(view, four_colour=four_colour, selected=selected, locked=locked),
        alt=describe(view),
        countdown=any((table.time_used(seat) or 0) >= OVERLOOKED for seat in table.people),
    )


def _stock_row(view: SpitView, seat: Seat, selected: int | None, locked: bool, person: bool) -> list[Button]:
    style = Style.RED if locked else Style.BLUE if person else Style.GREY
    return [
        Button(
            buttons.STOCK.id(seat, pile),
            str(stack.top or "·"),
            Style.GREEN if pile == selected else style,
            disabled=not person,
        )
        for pile, stack in enumerate(view.stocks[seat])
    ]


def _center_row(view: SpitView) -> list[Button]:
    slap = view.phase is Phase.SLAP
    left, right = (
        Button(buttons.CENTER.id(center), f"Slap · {stack.size}", Style.RED)
        if slap
        else Button(buttons.CENTER.id(center), str(stack.top or "·"))
        for center, stack in zip(CENTERS, view.centers, strict=True)
    )
    return [left, Button(buttons.SPIT.id(), "Spit!", Style.GREEN if view.may_spit else Style.GREY), right]


def _note(view: SpitView, seat: Seat, racer: Racer, selected: int | None, now: float) -> str:
    if view.phase is Phase.SLAP:
        return ""
    if racer.note and now < racer.note_until:
        return racer.note
    if selected is not None:
        card = view.stocks[seat][selected].top
        if card is None:
            return "Now **tap the card** to move into that gap."
        if len(view.centers_taking(card)) == len(CENTERS):
            return f"{card} fits both piles. **Tap the one you want.**"
    overlooked = racer.could_play_since is not None and now - racer.could_play_since >= OVERLOOKED
    if overlooked and view.plays(seat) and not view.plays(1 - seat):
        return f"👀 **One of your cards fits** {wording.center_cards(view)}. The game waits for it."
    return ""


def _prompt(table: GameAccess, view: SpitView, racers: Sequence[Racer]) -> str:
    names = table.names
    asking = [seat for seat in table.people if racers[seat].wants_spit(view)]
    if view.phase is Phase.SLAP:
        return "✋ **Slap the smaller pile!** You keep the one you tap."
    if view.phase is Phase.READY and len(table.people) == 1:
        return (
            f"Tap **Spit!** to start{_race(view)}. Then tap your blue cards: "
            "one higher or lower than a center card."
        )
    if view.phase is Phase.READY and asking:
        return f"{names[asking[0]]} is ready. {names[1 - asking[0]]}: tap **Spit!** to start."
    if view.phase is Phase.READY:
        return f"Both tap **Spit!** to start{_race(view)}. {names[1]} has the top row, {names[0]} the bottom."
    if asking:
        return f"**Spit!** is coming: {names[1 - asking[0]]} gets a moment to fill a gap."
    gap = any(view.fills(seat) for seat in table.people)
    if view.may_spit:
        return "Nothing fits. " + (
            "Tap a gap and a card to uncover one, or **Spit!**" if gap else "Tap **Spit!**"
        )
    return "Tap a card **one higher or lower** than a center card" + (", or fill a gap." if gap else ".")


def _race(view: SpitView) -> str:
    if view.closed_center is not None:
        return f" race {view.race}, which has a single center"
    return f" race {view.race}" if view.race > 1 else ""
