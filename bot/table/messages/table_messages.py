"""All the messages that show one table: the public one, each player's private panel, and pings."""

import asyncio
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import cached_property, partial

import discord

from bot.chat import languages
from bot.chat.clock import Alarm
from bot.chat.frame import Frame
from bot.chat.gate import FrameGate
from bot.chat.reply import Reply
from bot.chat.route import Fault
from bot.chat.tasks import spawn
from bot.chat.transport import Channel, TokenRoute, edit_thread
from bot.chat.writer import Writer
from bot.table.click_order import ClickOrder
from bot.table.messages.links import go_to
from bot.table.messages.moving import MoveConsent
from bot.table.messages.notices import tell_result
from bot.table.messages.pings import Pings
from bot.table.messages.table_message import TableMessage
from bot.table.records import Place, Stage
from bot.table.table import Table
from bot.table.turn_clocks import Hold
from engine.game import Seat
from engine.text import msg

RESEND_AFTER = 2.0
"""Seconds until a game's last frame is sent again, since an edit now and then reverts."""

PROBE_TIME = 1.0
"""Seconds to wait for an edit that shows whether the public message still exists."""

UNLOAD_AFTER = 15 * 60
"""Seconds of quiet, by when every token is dead, after which a waiting game gives back its memory."""

NO_VIEW = msg("Pings need **View Channel**")


class TableMessages:
    def __init__(
        self,
        table: Table,
        client: discord.Client,
        gate: FrameGate,
        on_close: Callable[[], object],
        *,
        on_result_shown: Callable[[str], object],
        confirm_owner: Callable[[list[Table]], Awaitable[None]],
    ) -> None:
        """`on_result_shown` gets the game's id. `confirm_owner` is for `Pings`."""
        self.table = table
        self.gate = gate
        self.obstacle = ""
        """A missing permission that the players should know of."""
        self.was_refused = False
        """Whether Discord has refused the public table, and has taken no frame of it since."""
        self.pings = Pings(table, client, self._ping_failed, confirm_owner)
        self.placeholders: list[Callable[[], Frame | None]] = []
        """While the table is on its way into a thread, gives what the public message shows instead."""
        self._client = client
        self._on_close: Callable[[], object] | None = on_close
        self._on_result_shown = on_result_shown
        self._panels: dict[Seat, TableMessage] = {}
        self._locales: dict[Seat, str] = {}
        self.pings.update()
        table.watchers.append(self._changed)

    # These parts are made at first use, since most restored games only wait.

    @cached_property
    def public(self) -> TableMessage:
        screen = TableMessage(self, self.table.record.message_id, None)
        self._open_channel(screen.writer)
        return screen

    @cached_property
    def click_order(self) -> ClickOrder:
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
        """Note that a player has used one of the table's messages, which in its channel ends `STRANDED`."""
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
        return languages.chosen(self.table.preferences[seat].language, self._locales.get(seat))

    def strand(self) -> None:
        """Hold the game until a player is back at its table, and then give everyone a full clock."""
        if self.table.record.stage is Stage.LIVE:
            self.table.hold(Hold.STRANDED, give_back=self.table.record.time_limit)

    async def find_out_if_gone(self) -> bool:
        """Whether the public message is deleted or out of reach."""
        writer, tried = self.public.writer, asyncio.Event()
        writer.check(tried.set)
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
        """Restart the idle timer that frees this game's memory. Races need none, as they end too soon."""
        if self.table.game.pacing.waits_for_players:
            self._unload_alarm.set_after(UNLOAD_AFTER)

    def _unload(self) -> None:
        self._panels.clear()
        self.public.writer.unload()
        self.table.unload()

    def moved_notice(self) -> Frame:
        return Frame(msg("This table has moved."), [[go_to(self.table)]])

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
        return place.own_thread and await edit_thread(self._client, place.channel_id, archived=False)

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

    def _ping_failed(self, fault: Fault) -> None:
        if fault is Fault.NO_CHANNEL:
            self.strand()
        elif fault is Fault.NO_ACCESS:
            self.obstacle = NO_VIEW
            self._refresh()
        elif fault is Fault.FORBIDDEN:
            self.obstacle = self.obstacle or _no_pings(msg("Send Messages"))
            self._refresh()

    def _changed(self, seat: Seat | None) -> None:
        table = self.table
        if not table.closed:
            (self._panels[seat].writer.refresh if seat in self._panels else self._refresh)()
            self.pings.update()
            self.postpone_unload()
            patience = table.game.pacing.computer_patience
            if patience and any(table.record.running[each] for each in table.state.computers):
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
        """Let the computer move although its table can't be shown, so that typed moves can go on."""
        if not self.public.writer.reachable:
            self.table.shown(self.table.match.position)

    def _refresh(self) -> None:
        for screen in (*self._panels.values(), self.public):
            screen.writer.refresh()


def _no_pings(permission: str) -> str:
    return msg("Pings need **{permission}**", permission=permission)
