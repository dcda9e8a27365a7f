"""All the messages that show one table: the public one, each player's private panel, and pings."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, partial

import discord

from bot.chat import languages
from bot.chat.answer import HeldAnswer
from bot.chat.clock import Alarm
from bot.chat.frame import Frame
from bot.chat.gate import FrameGate
from bot.chat.reply import Reply
from bot.chat.route import Undelivered
from bot.chat.tasks import spawn
from bot.chat.thread import Thread
from bot.chat.transport import EDIT_TIMEOUT, Channel, TokenRoute
from bot.chat.writer import REFUSED, Writer
from bot.table.click_order import ClickOrder
from bot.table.game import Refusal
from bot.table.messages.links import go_to
from bot.table.messages.moving import MoveConsent
from bot.table.messages.notices import tell_result
from bot.table.messages.pings import Pings
from bot.table.messages.table_frames import table_frame, verdict
from bot.table.pacing import TURNS
from bot.table.records import Place, Stage
from bot.table.table import Table
from bot.table.turn_clocks import Hold
from engine.game import Seat
from engine.text import msg

RESEND_AFTER = 2.0
"""Seconds until a game's last frame is sent again, since an edit now and then reverts."""

UNSEEN = TURNS.computer_patience

PROBE_TIME = 1.0
"""Seconds to wait for an edit that shows whether the public message still exists."""

UNLOAD_AFTER = 15 * 60
"""Seconds of quiet, by when every token is dead, after which a waiting game gives back its memory."""

HELD = msg(
    "Discord refused to show your game, so its clocks are stopped. `/table` tries again, "
    "and `/leave` ends it without counting."
)
CALLED_OFF = msg(
    "Discord refused to show your game, so I've called it off. It doesn't count. Try another channel."
)
TRY_KEPT = msg("Discord refused to show your table. Your try is kept: use `/today` again, here or elsewhere.")
NO_VIEW = msg("Pings need **View Channel**")


class TableMessage:
    """One message, kept showing a table. It never shows what isn't stored yet."""

    def __init__(self, screens: "TableMessages", message_id: int | None, panel: Seat | None) -> None:
        self.message_id = message_id
        self.panel = panel
        self.remark = ""
        """Small print for the next frames, until the next tap."""
        self._screens = screens
        self._replacement: Frame | None = None
        self._abandoned = False
        self.writer = Writer(
            self._draw, screens.table.clock, screens.gate, self._outage, self._stranded, self._refused
        )
        self.writer.reopen = screens.reopen_thread

    def abandon(self) -> None:
        """Never edit the message again: it shows another table now."""
        self._abandoned = True

    def replace_with(self, replacement: Frame) -> None:
        """Show this frame from now on, in place of the table."""
        self._replacement = replacement.by_default_in(self._screens.table.record.language)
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
        remarks = filter(None, (self.remark, self._screens.obstacle))
        language = None if self.panel is None else self._screens.language_of(self.panel)
        return table_frame(self._screens.table, self.panel, list(remarks), language)

    def _draw(self) -> Frame | None:
        table = self._screens.table
        if self._replacement or self._abandoned:
            return self._replacement
        if table.save_state.unsaved:
            table.save_state.when_stored(self.writer.refresh)
            return None
        if table.closed and table.record.stage in (Stage.OPEN, Stage.LIVE):
            return None  # it belongs to another process now
        if (
            self.panel is None
            and self._screens.placeholders
            and (placeholder := self._screens.placeholders[0]())
        ):
            return placeholder
        frame = self.frame()
        if self._screens.was_refused and self.panel is None:
            return replace(frame, on_shown=partial(self._shown_after_all, frame))
        return frame

    def _shown_after_all(self, frame: Frame) -> None:
        self._screens.was_refused = False
        if frame.on_shown:
            frame.on_shown()

    def _stranded(self) -> None:
        if self is self._screens.public:
            self._screens.strand()

    async def _refused(self, outright: bool) -> str:
        """Nobody stays in a game they can't see. It is held; or called off if new, or refused before."""
        screens, table = self._screens, self._screens.table
        if self._replacement or table.closed:
            return verdict(table) if table.record.outcome else REFUSED
        if table.record.deal_day is not None:  # calling it off would use up the day's one try
            return TRY_KEPT
        if self is screens.public and (not table.record.log or (outright and screens.was_refused)):
            table.abandon()
        elif outright:
            screens.was_refused |= self is screens.public
            screens.strand()
        with suppress(Refusal):
            await table.save_state.stored()
        return CALLED_OFF if table.closed else HELD if table.record.stranded else REFUSED

    def _outage(self, failing: bool) -> None:
        table = self._screens.table
        if self.panel is None and failing and not self._replacement:
            # discord.py retries for a while before it says that an edit failed
            table.hold(
                Hold.UNDELIVERED, give_back=0 if Hold.UNDELIVERED in table.clocks.holds else EDIT_TIMEOUT
            )
        elif self.panel is None:
            table.release(Hold.UNDELIVERED)
            self._screens.pings.update()


class TableMessages:
    def __init__(
        self,
        table: Table,
        client: discord.Client,
        gate: FrameGate,
        on_close: Callable[[], object],
        *,
        on_result_shown: Callable[[str], object] = lambda _: None,
        confirm_owner: Callable[[list[Table]], Awaitable[None]] | None = None,
    ) -> None:
        """`on_result_shown` gets the game's id. `confirm_owner` is for `Pings`."""
        self.table = table
        self.gate = gate
        self.obstacle = ""
        """A missing permission that the players should know of."""
        self.was_refused = False
        """Whether Discord has refused the public table, and has taken no frame of it since."""
        self.pings = Pings(table, client, self._cannot_ping, self.strand, confirm_owner, self._cannot_view)
        self.placeholders: list[Callable[[], Frame | None]] = []
        """While the table is on its way into a thread, gives what the public message shows instead."""
        self._client = client
        self._on_close: Callable[[], object] | None = on_close
        self._on_result_shown = on_result_shown
        self._panels: dict[Seat, TableMessage] = {}
        self._locales: list[str | None] = [None, None]
        self.pings.update()
        table.watchers.append(self._changed)

    # These parts are made at first use, since most restored games only wait.

    @cached_property
    def public(self) -> TableMessage:
        screen = TableMessage(self, self.table.record.message_id, None)
        self._open_channel(screen.writer)
        return screen

    @cached_property
    def arrivals(self) -> ClickOrder:
        return ClickOrder(self.table.steady_clock)

    @cached_property
    def consent(self) -> MoveConsent:
        return MoveConsent()

    @cached_property
    def _unseen(self) -> Alarm:
        return Alarm(self.table.steady_clock, self._go_on_unseen)

    @cached_property
    def _unload_alarm(self) -> Alarm:
        return Alarm(self.table.steady_clock, self._unload)

    def visited(self, seat: Seat, interaction: discord.Interaction) -> None:
        """A player has used one of the table's messages. In its channel, that shows the channel is there."""
        self._locales[seat] = interaction.locale.value
        self.check_permissions(interaction)
        self.reopen_channel()
        if interaction.channel_id == self.table.record.place.channel_id:
            self.consent.present(seat)
            if self.table.record.stranded:
                self.table.release(Hold.STRANDED)
                self.table.redraw()
        self.pings.seen(seat)

    def language_of(self, seat: Seat) -> str:
        """The language of the seat's panel."""
        return languages.chosen(self.table.preferences[seat].language, self._locales[seat])

    def strand(self) -> None:
        """Hold the game until a player is back at its table, and then give both a full clock."""
        if self.table.record.stage is Stage.LIVE:
            self.table.hold(Hold.STRANDED, give_back=self.table.record.time_limit)

    async def find_out_if_gone(self) -> bool:
        """Whether the public message is deleted or out of reach. Discord tells only by refusing an edit."""
        writer, tried = self.public.writer, asyncio.Event()
        writer.refresh()
        writer.when_idle(tried.set)
        with suppress(TimeoutError):
            await asyncio.wait_for(tried.wait(), PROBE_TIME)
        return self.table.record.stranded or not writer.reachable

    def post(self, place: Place, message_id: int | None, route: TokenRoute | None = None) -> None:
        """Make that message the public table, and turn the one before it into a link."""
        old, self.public = self.public, TableMessage(self, message_id, None)
        if place.channel_id != self.table.record.place.channel_id:
            self.pings.withdraw()
        self.table.posted(place, message_id)
        self.reopen_channel()
        old.replace_with(self.moved_notice())
        if route:
            self.public.writer.offer(route)

    def postpone_unload(self) -> None:
        """Restart the idle timer that frees this game's memory. A race is over before it could ring."""
        if self.table.game.pacing.waits_for_players:
            self._unload_alarm.set_after(UNLOAD_AFTER)

    def _unload(self) -> None:
        self._panels.clear()
        self.public.writer.unload()
        self.table.unload()

    def moved_notice(self) -> Frame:
        return Frame(msg("This table has moved."), [[go_to(self.table.record)]])

    def panel(self, seat: Seat, message_id: int | None) -> TableMessage:
        """Make that private message the seat's panel. Any other copy stays as it is until it is clicked."""
        if seat not in self._panels or message_id is None or self._panels[seat].message_id != message_id:
            self._panels[seat] = TableMessage(self, message_id, seat)
        return self._panels[seat]

    def clicked(self, place: Place, message_id: int) -> TableMessage | None:
        """Note a click on a public copy of the table, and give its screen; None if the table has moved on.

        A copy newer than the recorded one becomes the table: its id never reached us, or the database.
        """
        if message_id > (self.table.record.message_id or 0):
            self.public.message_id = message_id
            self.public.writer.channel = None
            self.table.posted(place, message_id)
        self.reopen_channel()
        return self.public if message_id == self.table.record.message_id else None

    def reopen_channel(self) -> None:
        """Let the public message be edited through its channel, which a click shows may be possible again."""
        self._open_channel(self.public.writer)

    def _open_channel(self, writer: Writer) -> None:
        record = self.table.record
        if record.place.bot_present and record.message_id and not writer.channel:
            writer.channel = Channel(self._client, record.place.channel_id).route_to(record.message_id)
            writer.start()

    async def reopen_thread(self) -> bool:
        """Unarchive the table's thread, if it is the bot's own."""
        place = self.table.record.place
        return place.own_thread and await Thread(self._client, place.channel_id).reopen()

    def check_permissions(self, interaction: discord.Interaction) -> None:
        place = self.table.record.place
        if place.guild_id and place.bot_present and interaction.channel_id == place.channel_id:
            granted, in_thread = interaction.app_permissions, isinstance(interaction.channel, discord.Thread)
            allowed = granted.send_messages_in_threads if in_thread else granted.send_messages
            missing = msg("Send Messages in Threads") if in_thread else msg("Send Messages")
            self.obstacle = "" if allowed or not self.table.between_people else _no_pings(missing)
            self.obstacle = self.obstacle if granted.view_channel else NO_VIEW

    async def borrow_token(self, reply: Reply, interaction: discord.Interaction) -> None:
        """Where only tokens can edit the table, answer a click on it so that its token does.

        What the click asked for then comes as a follow-up.
        """
        record = self.table.record
        if interaction.message and interaction.message.id == record.message_id:
            shut_out = interaction.guild_id and not interaction.app_permissions.view_channel
            if shut_out or not self.public.writer.channel:
                self.check_permissions(interaction)
                await self.public.answer(reply, self.public.writer.refresh)

    def _cannot_view(self) -> None:
        self.obstacle = NO_VIEW
        self._refresh()

    def _cannot_ping(self) -> None:
        self.obstacle = self.obstacle or _no_pings(msg("Send Messages"))
        self._refresh()

    def _changed(self, seat: Seat | None) -> None:
        table = self.table
        if not table.closed:
            (self._panels[seat].writer.refresh if seat in self._panels else self._refresh)()
            self.pings.update()
            self.postpone_unload()
            patience = table.game.pacing.computer_patience
            if patience and not table.between_people and table.record.running[1]:
                self._unseen.set_after(patience)
        elif self._on_close:
            self._unseen.set(None)
            self._unload_alarm.set(None)
            self._on_close()
            self._on_close = None
            self._refresh()
            self.pings.update()
            self.public.writer.when_idle(partial(self._on_result_shown, table.id))
            if table.ended_here:
                spawn(tell_result(table, self._client, self.pings.away()))
            table.clock.call_later(RESEND_AFTER, self._refresh)
        else:
            self._refresh()

    def _go_on_unseen(self) -> None:
        if not self.public.writer.reachable:
            self.table.shown(self.table.match.position)

    def _refresh(self) -> None:
        for screen in (*self._panels.values(), self.public):
            screen.writer.refresh()


def _no_pings(permission: str) -> str:
    return msg("Pings need **{permission}**", permission=permission)
