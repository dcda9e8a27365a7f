"""What a tap on a Spite & Malice table does."""

from bot.games.spite_malice import board, wording
from bot.games.spite_malice.board import Intent
from bot.games.spite_malice.typed import Undo
from bot.play.board import Board
from bot.play.table import Table
from engine.game import IllegalMove, Seat
from engine.spite_malice.hint import hint
from engine.spite_malice.moves import Drop, Move, Play, Source
from engine.spite_malice.view import SpiteView

TIME_TO_READ = 0.7
"""Seconds before a second tap on Hint counts as having read the warning, and not as a double tap."""


class SpiteControls:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._intents = [Intent(), Intent()]
        self._log = table.record.log

    def _view(self, seat: Seat | None) -> SpiteView:
        view: SpiteView = self._table.view(seat)
        return view

    def _intent(self, seat: Seat | None) -> Intent:
        """An intent lasts only as long as the position it was formed in."""
        if self._log != self._table.record.log:
            self._log, self._intents = self._table.record.log, [Intent(), Intent()]
        return Intent() if seat is None else self._intents[seat]

    def board(self, viewer: Seat | None) -> Board:
        return board.build(self._table, self._view(viewer), self._intent(viewer))

    def aside(self, button: str) -> str | None:
        return wording.piles(self._view(None), self._table.names) if button == board.PILES.id else None

    def owes_move(self, seat: Seat) -> bool:
        return bool(self._table.match.position.owes_move(seat))

    def shown(self, view: SpiteView) -> None:
        pass

    def make(self, seat: Seat, move: Move | Undo) -> str:
        if isinstance(move, Undo):
            self._table.undo(seat)
            return "Taken back."
        done = len(self._view(seat).this_turn)
        turn = self._view(seat).turn
        self._table.move(seat, move)
        view = self._view(seat)
        steps = view.this_turn if view.turn == turn else view.last_turn if view.turn == turn + 1 else ()
        told = wording.turn("You", steps[done:]) if steps else "Done."
        hand = " ".join(str(card) for card in view.hand if card) or "empty"
        return f"{told} Your hand: {hand}."

    def tap(self, seat: Seat, button: str) -> None:
        view, intent = self._view(seat), self._intent(seat)
        intent.note = intent.hint = ""
        try:
            if seat != view.to_move:
                raise IllegalMove(f"It's **{self._table.names[view.to_move]}**'s turn.")
            self._tap(seat, view, intent, button)
        except IllegalMove as refusal:
            intent.note = str(refusal)
        self._table.redraw(seat)

    def _tap(self, seat: Seat, view: SpiteView, intent: Intent, button: str) -> None:
        match button.split("."):
            case ["side"]:
                self._tap_card(seat, view, intent, Source.SIDE, 0)
            case ["hand", slot]:
                self._tap_card(seat, view, intent, Source.HAND, int(slot))
            case ["hold", hold] if intent.hand_slot is not None:
                self._table.move(seat, Drop(intent.hand_slot, int(hold)))
            case ["hold", hold]:
                self._tap_card(seat, view, intent, Source.HOLD, int(hold))
            case ["center", center] if intent.selected:
                self._table.move(seat, Play(*intent.selected, int(center)))
            case ["center", _]:
                raise IllegalMove("Tap one of your own cards. If it fits, it goes to its center by itself.")
            case ["drop"]:
                intent.dropping = any(view.hand) and not (intent.dropping or intent.selected)
                intent.selected = None
            case ["undo"]:
                self._table.undo(seat)
            case _:
                self._hint(view, intent)

    def _tap_card(self, seat: Seat, view: SpiteView, intent: Intent, source: Source, index: int) -> None:
        card = view.card_at(source, index)
        if source is not Source.HAND and intent.dropping:
            raise IllegalMove("First **tap the hand card** to drop, or **Cancel**.")
        if card is None:
            if source is Source.HOLD:
                raise IllegalMove("That hold pile is empty. To drop a card there, tap the hand card first.")
            return
        centers = view.centers_taking(card)
        if not centers and source is not Source.HAND:
            raise IllegalMove(f"{card} doesn't fit yet: the centers need {wording.needed(view)}.")
        if intent.dropping or len({len(view.centers[center]) for center in centers}) != 1:
            intent.selected = (source, index)
        else:
            self._table.move(seat, Play(source, index, centers[0]))

    def _hint(self, view: SpiteView, intent: Intent) -> None:
        record, now = self._table.record, self._table.clock.now()
        if record.rated and not record.hinted:
            intent.warned_at = min(intent.warned_at, now)
            if now - intent.warned_at < TIME_TO_READ:
                intent.note = (
                    "After a hint this game can **gain no points**, but can still lose them. "
                    "Tap **Hint** again to see it."
                )
                return
        if not record.hinted:
            self._table.take_hint()
        advice = hint(view)
        intent.hint = f"💡 **{wording.move(view, advice.move)}.** {advice.reason}"
