"""One message that shows a table."""

from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Protocol

from bot.chat.answer import HeldAnswer
from bot.chat.frame import Frame
from bot.chat.gate import FrameGate
from bot.chat.refusal import Refusal
from bot.chat.reply import Reply
from bot.chat.route import Undelivered
from bot.chat.transport import EDIT_TIMEOUT
from bot.chat.writer import REFUSED, Writer
from bot.table.messages.pings import Pings
from bot.table.messages.table_frames import table_frame, verdict
from bot.table.records import Stage
from bot.table.table import Table
from bot.table.turn_clocks import Hold
from engine.game import Seat
from engine.text import msg

HELD = msg(
    "Discord refused to show your game, so its clocks are stopped. `/table` tries again, "
    "and `/leave` ends it without counting."
)

CALLED_OFF = msg(
    "Discord refused to show your game, so I've called it off. It doesn't count. Try another channel."
)


class SharedState(Protocol):
    """What all the messages of one table have in common. `TableMessages` describes each part."""

    table: Table
    gate: FrameGate
    obstacle: str
    was_refused: bool
    pings: Pings
    placeholders: list[Callable[[], Frame | None]]

    @property
    def public(self) -> "TableMessage": ...

    def language_of(self, seat: Seat) -> str: ...

    def strand(self) -> None: ...

    async def reopen_thread(self) -> bool: ...


class TableMessage:
    """One message, kept showing a table. It never shows what isn't stored yet."""

    def __init__(self, shared: SharedState, message_id: int | None, panel: Seat | None) -> None:
        self.message_id = message_id
        self.panel = panel
        self.remark = ""
        """Small print for the next frames, until the next tap."""
        self._shared = shared
        self._replacement: Frame | None = None
        self._abandoned = False
        self.writer = Writer(
            self._draw, shared.table.clock, shared.gate, self._outage, self._stranded, self._refused
        )
        self.writer.reopen = shared.reopen_thread

    def abandon(self) -> None:
        """Never edit the message again: it shows another table now."""
        self._abandoned = True

    def replace_with(self, replacement: Frame) -> None:
        """Show this frame from now on, in place of the table."""
        self._replacement = replacement.by_default_in(self._shared.table.record.language)
        self._outage(False)
        self.writer.refresh()

    async def answer(self, reply: Reply, act: Callable[[], None] | None = None) -> None:
        """Answer a click on this message, and write with its token from now on.

        `act` takes effect before the answer sets out, so a slow answer doesn't lose the player a race. On a
        message in words, the answer waits a moment to carry the frame that `act` leads to.
        """
        with self.writer.expecting_token():
            answer = HeldAnswer(reply) if act and self.writer.wants_answer else None
            if answer:
                self.writer.offer_answer(answer)
            try:
                if act:
                    act()
            finally:
                with suppress(Undelivered):
                    await (answer.given() if answer else reply.acknowledge())
                    self.writer.offer(reply.route)

    def frame(self) -> Frame:
        remarks = filter(None, (self.remark, self._shared.obstacle))
        reader = 0 if self._shared.table.record.private else self.panel
        language = None if reader is None else self._shared.language_of(reader)
        return table_frame(
            self._shared.table, self.panel, list(remarks), language, busy=self._shared.gate.omits_pictures
        )

    def _draw(self) -> Frame | None:
        table = self._shared.table
        if self._replacement or self._abandoned:
            return self._replacement
        if table.save_state.unsaved:
            table.save_state.when_stored(self.writer.refresh)
            return None
        if table.closed and table.record.stage in (Stage.OPEN, Stage.LIVE):
            return None  # it belongs to another process now
        if (
            self.panel is None
            and self._shared.placeholders
            and (placeholder := self._shared.placeholders[0]())
        ):
            return placeholder
        frame = self.frame()
        if self._shared.was_refused and self.panel is None:
            return replace(frame, on_shown=partial(self._shown_after_all, frame))
        return frame

    def _shown_after_all(self, frame: Frame) -> None:
        self._shared.was_refused = False
        if frame.on_shown:
            frame.on_shown()

    def _stranded(self) -> None:
        if self is self._shared.public:
            self._shared.strand()

    async def _refused(self, outright: bool) -> str:
        """Holds a game that Discord won't show, or calls it off if it is new or was refused before.

        Returns what its players are told.
        """
        shared, table = self._shared, self._shared.table
        if self._replacement or table.closed:
            return verdict(table) if table.record.outcome else REFUSED
        if table.record.private:  # its cards can't be played a second time
            return table.event.when_refused
        if self is shared.public and (not table.record.log or (outright and shared.was_refused)):
            table.abandon()
        elif outright:
            shared.was_refused |= self is shared.public
            shared.strand()
        with suppress(Refusal):
            await table.save_state.stored()
        return CALLED_OFF if table.closed else HELD if table.record.stranded else REFUSED

    def _outage(self, failing: bool) -> None:
        table = self._shared.table
        if self.panel is None and failing and not self._replacement:
            # discord.py retries for a while before it says that an edit failed
            table.hold(
                Hold.UNDELIVERED,
                give_back=0 if Hold.UNDELIVERED in table.state.clocks.holds else EDIT_TIMEOUT,
            )
        elif self.panel is None:
            table.release(Hold.UNDELIVERED)
            self._shared.pings.update()
