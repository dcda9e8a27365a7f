"""A table with its messages, and the one method through which taps and typed moves reach it."""

from collections.abc import Callable
from itertools import chain
from typing import NamedTuple

from bot.chat import languages
from bot.chat.buttons import Button, Rows
from bot.chat.lines import stacked
from bot.chat.refusal import Refusal
from bot.table import button_ids
from bot.table.local_game import LocalGame
from bot.table.messages.status import FINISHING_TURN, YOU_LEFT, paused
from bot.table.messages.table_message import TableMessage
from bot.table.messages.table_messages import TableMessages
from bot.table.records import Stage
from bot.table.typed_moves import meant_move
from engine.game import IllegalMove, Seat, UnreadableMove
from engine.text import Catalog, msg

OVER = msg("That game is over. `/help` shows how to start another.")
OUTDATED = msg("⚠️ **Out of date:** not played.")


class Tap(NamedTuple):
    button: str
    """The id that the game's board gave it."""
    screen: TableMessage
    rows: Callable[[], Rows]
    """The buttons that Discord says the tapped message has."""


class TypedMove(NamedTuple):
    text: str
    language: str = languages.ENGLISH
    """The typist's. Words of the table's language, and English ones, are understood too."""


class Unplayed(Refusal):
    """A move that was turned away, for a reason that the table's message shows by itself."""


def seat_of(table: LocalGame, user_id: int) -> Seat:
    """Raises `Refusal` for an onlooker, which someone who has left a group's game is until it ends."""
    seat = table.record.seat_of(user_id)
    if seat is None and table.record.is_group:
        raise Refusal(msg("You have no seat at this table. `/help` shows how to open your own."))
    if seat is None:
        raise Refusal(
            msg(
                "This game is between **{first}** and **{second}**. `/help` shows how to start your own.",
                first=table.names[0],
                second=table.names[-1],
            )
        )
    if table.record.players[seat].has_left and table.record.stage is Stage.LIVE:
        raise Refusal(YOU_LEFT)
    return seat


class Session(TableMessages):
    def submit(
        self,
        user_id: int,
        stamp: int,
        attempt: Tap | TypedMove,
        *,
        on_made: Callable[[str], object] = lambda _: None,
        on_refused: Callable[[Exception], object],
    ) -> None:
        """Judge a move by five questions in turn: whose is it, and is it over, paused, stale or illegal?

        `stamp` is the interaction's id. One of the callbacks is called as soon as the move is judged, which
        between two racers is a moment later. `on_made` gets a typed move's result in words.
        """
        seat = seat_of(self.table, user_id)

        def judge() -> None:
            try:
                told = self._judge(seat, attempt)
            except Exception as error:  # noqa: BLE001 - the player hears of it, also when a timer called this
                on_refused(error)
            else:
                on_made(told)

        if self.table.game.pacing.orders_clicks and self.table.between_people:
            self.click_order.add(stamp, judge)
        else:
            judge()

    def _judge(self, seat: Seat, attempt: Tap | TypedMove) -> str:
        table = self.table
        if table.record.stage is Stage.OPEN:
            raise Refusal(msg("The game hasn't begun: it is still waiting for an opponent."))
        if table.closed or table.record.stage is not Stage.LIVE:
            raise Unplayed(OVER)
        if table.record.players[seat].is_away:
            table.come_back(seat)
            raise Unplayed(msg("You have your seat back. Look at the table, then move."))
        if table.record.players[seat].is_kept:
            raise Unplayed(FINISHING_TURN)
        if table.absent == {seat} and not table.record.log:
            table.attend(seat)  # nothing has happened that they would need to look at first
        elif table.absent:
            table.attend(seat)
            raise Unplayed(
                paused(table) if table.absent else msg("The pause is over. Look at the table, then move.")
            )
        if isinstance(attempt, TypedMove):
            return self._make_typed(seat, attempt)  # it is read against the table as it is now
        stale = table.game.pacing.refuses_stale_taps and self._is_stale(attempt)
        attempt.screen.remark = OUTDATED if stale else ""
        if stale:
            attempt.screen.writer.refresh()
            raise Unplayed(OUTDATED)
        table.controls.tap(seat, attempt.button)
        return ""

    def _is_stale(self, tap: Tap) -> bool:
        """Whether the player was looking at something other than the table as it is.

        While a frame is on its way, only the tapped button must be unchanged, so that quick taps count.
        """
        writer = tap.screen.writer
        saw = _board_buttons(writer.shown.rows if writer.shown else tap.rows())
        frame = tap.screen.frame()
        current = _board_buttons(frame.rows if writer.shown else frame.translated_rows())
        if writer.shown and writer.catching_up:
            tapped = button_ids.TAP.id(self.table.id, tap.button)
            return saw.get(tapped) != current.get(tapped)
        return saw != current

    def _make_typed(self, seat: Seat, typed: TypedMove) -> str:
        game, view = self.table.game, self.table.view(seat)
        try:
            move = meant_move(game, typed.text, view, seat, typed_catalogs(self.table, typed.language))
            return self._with_recap(seat, self.table.controls.make(seat, move))
        except UnreadableMove as error:
            refusal = msg("I can't read that as a move. {advice}", advice=error.text)
        except IllegalMove as error:
            refusal = msg("That move isn't allowed. {reason}", reason=error.text)
        # A refusal doesn't wait for the database, and may show only what is stored.
        raise Refusal(refusal if self.table.save_state.unsaved else self._with_recap(seat, refusal))

    def _with_recap(self, seat: Seat, answer: str) -> str:
        """The answer to a typed move, and then the cards that the player needs for their next."""
        recap = self.table.game.recap
        if recap is None or self.table.record.outcome:
            return answer
        return stacked(answer, recap(self.table.view(seat), seat))


def typed_catalogs(table: LocalGame, language: str) -> list[Catalog]:
    """The languages in which someone may type a move: their own and the table's."""
    return list(dict.fromkeys(map(languages.catalog, (language, table.record.language))))


def _board_buttons(rows: Rows) -> dict[str, Button]:
    return {
        button.id: button
        for button in chain(*rows)
        if button_ids.TAP.parse(button.id) and not button.disabled
    }
