"""What a tap on a Spite & Malice table does."""

from bot.chat.buttons import UNKNOWN_BUTTON
from bot.chat.refusal import Refusal
from bot.games.spite_malice import board, buttons, wording
from bot.games.spite_malice.board import Intent
from bot.table.access import GameAccess
from bot.table.board import Board, short_names
from bot.table.game import Hint
from engine.game import IllegalMove, Seat, Undo
from engine.spite_malice.hint import hint
from engine.spite_malice.moves import HOLD_SOURCES, Drop, Move, Play, Source
from engine.spite_malice.view import SpiteView
from engine.text import Text, msg

TIME_TO_READ = 0.7
"""Seconds before a second tap on Hint counts as having read the warning, and not as a double tap."""

_PLACES = {button: place for place, button in buttons.CARDS.items()}


class SpiteControls:
    def __init__(self, table: GameAccess[SpiteView, Move]) -> None:
        self._table = table
        self._intents: dict[Seat | None, tuple[SpiteView, Intent]] = {}
        """What each seat has begun to do, and the view in which they began it."""

    def _intent(self, seat: Seat | None, view: SpiteView) -> Intent:
        """The seat's intent, or an empty one if the position has changed since it was formed."""
        formed_in, intent = self._intents.get(seat, (None, Intent()))
        return intent if formed_in == view else Intent()

    def board(self, viewer: Seat | None) -> Board:
        view = self._table.view(viewer)
        return board.build(self._table, view, self._intent(viewer, view))

    def aside(self, button: str) -> str | None:
        return wording.piles(self._table.view(None), self._table.names) if button == board.PILES.id else None

    def owes_move(self, seat: Seat) -> bool:
        return self._table.rules_await(seat)

    def shown(self, view: SpiteView) -> None:
        pass

    def make(self, seat: Seat, move: Move | Undo | Hint) -> str:
        if isinstance(move, Hint):
            return self._typed_hint(seat)
        self._intents.pop(seat, None)
        if isinstance(move, Undo):
            self._table.undo(seat)
            return msg("Taken back.")
        before = self._table.view(seat)
        self._table.move(seat, move)
        view = self._table.view(seat)
        if view.turn == before.turn:
            return wording.own_move(view.this_turn[-1])
        if view.turn > before.turn + 1 and view.seats == 2:
            return msg("Done. Your opponent had no move, and passed.")
        return wording.own_move(next(turn.steps[-1] for turn in view.last_round if turn.seat == seat))

    def _typed_hint(self, seat: Seat) -> str:
        if not self._table.allows_hints:
            raise IllegalMove(msg("This game has no hints."))
        view = self._table.view(seat)
        if seat != view.to_move:
            raise IllegalMove(msg("It isn't your turn."))
        self.tap(seat, buttons.HINT.id())
        return self._intent(seat, view).hint or msg(
            "With a hint you **gain no points**, but can still lose them. Type `hint` again to see it."
        )

    def tap(self, seat: Seat, button: str) -> None:
        view = self._table.view(seat)
        intent = self._intent(seat, view)
        self._intents[seat] = (view, intent)
        intent.note = intent.hint = ""
        try:
            if seat != view.to_move:
                mover = short_names(self._table.display_names)[view.to_move]
                raise IllegalMove(msg("It's **{name}**'s turn.", name=mover))
            self._tap(seat, view, intent, button)
        except IllegalMove as refusal:
            intent.note = refusal.text
        self._table.redraw(seat)

    def _tap(self, seat: Seat, view: SpiteView, intent: Intent, button: str) -> None:
        if place := _PLACES.get(button):
            self._tap_place(seat, view, intent, *place)
        elif (center := buttons.CENTER.parse(button)) and intent.selected:
            self._table.move(seat, Play(*intent.selected, *center))
        elif center:
            raise IllegalMove(msg("That's what a center needs.\nYour own cards are below."))
        elif button == buttons.DROP.id():
            intent.toggle_drop(view)
        elif button == buttons.UNDO.id():
            self._table.undo(seat)
        elif button == buttons.HINT.id() and not self._table.between_people:
            self._hint(view, intent)
        else:
            raise Refusal(UNKNOWN_BUTTON)

    def _tap_place(self, seat: Seat, view: SpiteView, intent: Intent, source: Source, index: int) -> None:
        if source is Source.PARTNER_HOLD and intent.ending_turn(view):
            raise IllegalMove(msg("Drop on your own hold piles.\n**Drop…** again cancels."))
        if source is not Source.HOLD or intent.hand_slot is None:
            self._tap_card(seat, view, intent, source, index)
        elif intent.choosing_center(view):
            raise IllegalMove(msg("**Tap a green center** for ★,\nor **Drop…** to drop it."))
        else:
            self._table.move(seat, Drop(intent.hand_slot, index))

    def _tap_card(self, seat: Seat, view: SpiteView, intent: Intent, source: Source, index: int) -> None:
        card = view.card_at(source, index)
        if intent.selected == (source, index):
            intent.selected, intent.dropping = None, False
            return
        if source is not Source.HAND and intent.dropping:
            raise IllegalMove(msg("Only a hand card can drop.\n**Drop…** again cancels."))
        if card is None:
            if source in HOLD_SOURCES:
                raise IllegalMove(msg("That hold pile is empty."))
            return
        centers = view.centers_taking(card)
        if not centers and source is not Source.HAND:
            raise IllegalMove(
                msg(
                    "{card} doesn't fit yet: the centers need {ranks}.", card=card, ranks=wording.needed(view)
                )
            )
        if intent.dropping or len({len(view.centers[center]) for center in centers}) != 1:
            intent.selected = (source, index)
        else:
            self._table.move(seat, Play(source, index, centers[0]))

    def _hint(self, view: SpiteView, intent: Intent) -> None:
        table, now = self._table, self._table.steady_clock.now()
        if table.rated and not table.hinted:
            intent.warned_at = min(intent.warned_at, now)
            if now - intent.warned_at < TIME_TO_READ:
                intent.note = msg(
                    "With a hint you **gain no points**,\nbut can still lose them.\n"
                    "Tap **Hint** again to see it."
                )
                return
        if not table.hinted:
            table.take_hint()
        advice = hint(view)
        intent.hint = Text(
            "💡 **{move}.** {reason}", {"move": wording.move(view, advice.move), "reason": advice.reason}
        )
