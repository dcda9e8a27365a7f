"""The Spite & Malice table as a status line and buttons, whose ids and order never change."""

import math
from dataclasses import dataclass

from bot.games.spite_malice import buttons, wording
from bot.play.access import GameAccess
from bot.play.board import Board, Button, Style, counted
from engine.cards import JOKER, RANK_LABELS, Card, Pile
from engine.game import SEATS
from engine.spite_malice.moves import CENTERS, HOLDS, SLOTS, Play, Source
from engine.spite_malice.view import SpiteView
from render.spite_malice import describe, picture

PILES = Button(buttons.PILES.id(), "Piles")


@dataclass(slots=True)
class Intent:
    """What a player has begun to do with their taps."""

    selected: tuple[Source, int] | None = None
    dropping: bool = False
    """After Drop…, a hand card is selected even if it fits."""
    note: str = ""
    hint: str = ""
    """Shown only while the record says that a hint was taken."""
    warned_at: float = math.inf

    def choosing_center(self, view: SpiteView) -> bool:
        return (
            self.selected is not None
            and not self.dropping
            and bool(view.centers_taking(view.card_at(*self.selected)))
        )

    @property
    def hand_slot(self) -> int | None:
        return self.selected[1] if self.selected and self.selected[0] is Source.HAND else None


def build(table: GameAccess, view: SpiteView, intent: Intent) -> Board:
    selected = intent.selected
    return Board(
        scores=[counted(view.areas[seat].side_size, "side card") for seat in SEATS],
        happened=wording.happened(view, table.names),
        prompt=_prompt(table, view, intent),
        note=intent.note or (intent.hint if table.hinted else ""),
        rows=[] if view.seat is None else _rows(view, intent),
        actions=[PILES] if view.seat is None else _actions(table, intent),
        draw=lambda four_colour: picture(view, four_colour=four_colour, selected=selected),
        alt=describe(view),
        countdown=table.between_people,
    )


def _rank(card: Card) -> str:
    return RANK_LABELS[card.rank]


def _hold_label(hold: Pile, *, dropping: bool) -> str:
    if dropping:
        return f"Drop on {_rank(hold[-1])}" if hold else "Drop here"
    return _rank(hold[-1]) + (f" ×{len(hold)}" if len(hold) > 1 else "") if hold else "·"


def _rows(view: SpiteView, intent: Intent) -> list[list[Button]]:
    assert view.seat is not None
    area, on_turn = view.areas[view.seat], view.seat == view.to_move

    def style(source: Source, index: int) -> Style:
        if intent.selected == (source, index):
            return Style.GREEN
        return Style.BLUE if on_turn and view.card_at(source, index) else Style.GREY

    centers = [
        Button(buttons.CENTER.id(center), f"★ as {wording.needs(view.centers[center])}", Style.GREEN)
        if intent.choosing_center(view)
        else Button(buttons.CENTER.id(center), f"Needs {wording.needs(view.centers[center])}")
        for center in CENTERS
    ]
    dropping = intent.hand_slot is not None
    drop_style = Style.GREY if intent.choosing_center(view) else Style.GREEN
    return [
        [Button(buttons.SIDE.id(), f"Side {area.side_top or '·'}", style(Source.SIDE, 0)), *centers],
        [
            Button(buttons.HAND.id(slot), str(view.hand[slot] or "·"), style(Source.HAND, slot))
            for slot in SLOTS
        ],
        [
            Button(
                buttons.HOLD.id(hold),
                _hold_label(area.holds[hold], dropping=dropping),
                drop_style if dropping else style(Source.HOLD, hold),
            )
            for hold in HOLDS
        ],
    ]


def _actions(table: GameAccess, intent: Intent) -> list[Button]:
    drop = Button(buttons.DROP.id(), "Cancel" if intent.dropping or intent.selected else "Drop…")
    hint = [] if not table.allows_hints else [Button(buttons.HINT.id(), "Hint")]
    return [drop, Button(buttons.UNDO.id(), "Undo"), PILES, *hint]


def _prompt(table: GameAccess, view: SpiteView, intent: Intent) -> str:
    mover = table.names[view.to_move]
    if view.seat is None:
        return f"**{mover}**'s turn. Players, tap **My hand** to play."
    if view.seat != view.to_move:
        return f"Waiting for **{mover}**…"
    if intent.choosing_center(view):
        return "**Tap the center** for your Joker."
    if intent.hand_slot is not None:
        return f"**Tap a hold pile** to drop {view.hand[intent.hand_slot]} there and end your turn."
    if intent.dropping:
        return "**Tap the hand card** to drop."
    plays = [move for move in view.legal_moves() if isinstance(move, Play)]
    if not any(view.hand):
        return "**Your turn.** With no hand and nothing to draw, you must play what fits."
    if not plays:
        return "**Your turn.** Nothing fits, so tap a hand card, then a hold pile to drop it on."
    only_jokers = all(
        (card := view.card_at(play.source, play.index)) and card.rank == JOKER for play in plays
    )
    wanted = "a Joker" if only_jokers else f"any {wording.needed(view)}"
    return f"**Your turn.** Tap {wanted} to play it, or **Drop…** a hand card to end your turn."
