"""Pings a player who is away when it is their move. A game has at most one such message at a time."""

from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import dataclass

import discord

from bot.chat.clock import Alarm
from bot.chat.frame import Frame
from bot.chat.markup import countdown
from bot.chat.route import Fault, Undelivered
from bot.chat.tasks import spawn
from bot.chat.transport import Channel
from bot.db.errors import StoreError
from bot.table.messages.links import has_panels, way_in
from bot.table.records import Stage
from bot.table.table import Table
from engine.game import Seat
from engine.text import joined, msg

AWAY = 90
"""Seconds without a tap after which a player is taken to have left the table."""

REMINDER_SHARE = 0.2
"""The one reminder comes when this much of the clock is left."""


@dataclass(slots=True)
class _Wait:
    """A stretch in which the game is waiting for one seat."""

    called: bool = False
    reminded: bool = False


class Pings:
    def __init__(
        self,
        table: Table,
        client: discord.Client,
        on_forbidden: Callable[[], None],
        on_no_channel: Callable[[], None],
        on_no_access: Callable[[], None],
        confirm_owner: Callable[[list[Table]], Awaitable[None]],
    ) -> None:
        """`confirm_owner` closes those of the given tables whose game another process has ended."""
        self._table = table
        self._client = client
        self._on_forbidden = on_forbidden
        self._on_no_channel = on_no_channel
        self._on_no_access = on_no_access
        self._confirm_owner = confirm_owner
        self._alarm = Alarm(table.steady_clock, self._call)
        now = table.steady_clock.now()
        self._last_seen = [now for _ in table.state.clocks.seats]
        self._been_here = [False for _ in table.state.clocks.seats]
        self._fetched: Seat | None = None
        self._log = table.record.log
        record = table.record
        # After a restart, whatever was due before it has been sent.
        self._waits: dict[Seat, _Wait] = {
            seat: _Wait(
                called=record.ping_id is not None or record.time_limit - left > AWAY,
                reminded=left < record.time_limit * REMINDER_SHARE,
            )
            for seat, left in enumerate(table.state.clocks.left_at(now))
            if record.running[seat] and record.stage is Stage.LIVE
        }

    def seen(self, seat: Seat) -> None:
        """The player has just used the table, so needs no call to this move."""
        self._last_seen[seat] = self._table.steady_clock.now()
        self._been_here[seat] = True
        if wait := self._waits.get(seat):
            wait.called = True
        if seat == self._fetched and not has_panels(self._table):
            self.withdraw()  # deleted at the first move instead, it would shift the board as a race starts
            self._fetched = None
        self.update()

    def update(self) -> None:
        """Follow a change in the table: delete a ping that it has outdated, and plan the next."""
        table, record = self._table, self._table.record
        if not table.between_people:
            return
        if record.ping_id and (record.log != self._log or record.stage is Stage.OVER):
            self.withdraw()
        self._log = record.log
        live = record.stage is Stage.LIVE and not table.closed
        waited_for = [seat for seat in record.seats if live and record.running[seat]]
        if waited_for != list(self._waits):
            self._waits = {seat: self._waits.get(seat) or _Wait() for seat in waited_for}
        self._alarm.set(min(filter(None, map(self._due, waited_for)), default=None))

    def away(self) -> list[Seat]:
        """The seats whose players haven't used the table lately."""
        now = self._table.steady_clock.now()
        return [
            seat
            for seat in self._table.record.seats
            if not self._been_here[seat] or now - self._last_seen[seat] > AWAY
        ]

    def call_now(self, seat: Seat, frame: Frame) -> None:
        """Send this ping in place of the call to the seat's present move."""
        if wait := self._waits.get(seat):
            wait.called = True
        self._fetched = seat
        spawn(self._send(frame))
        self.update()

    def withdraw(self) -> None:
        """Delete the last ping."""
        record = self._table.record
        if record.ping_id:
            spawn(self._delete(record.place.channel_id, record.ping_id))
            self._table.pinged(None)

    def _due(self, seat: Seat) -> float | None:
        table, wait = self._table, self._waits[seat]
        deadline = table.state.clocks.deadline(seat)
        if (
            deadline is None
            or wait.reminded
            or not (table.preferences[seat].pings and table.record.place.bot_present)
        ):
            return None
        return self._reminder_time(deadline) if wait.called else self._last_seen[seat] + AWAY

    def _reminder_time(self, deadline: float) -> float:
        return deadline - self._table.record.time_limit * REMINDER_SHARE

    def _call(self) -> None:
        table, now = self._table, self._table.steady_clock.now()
        lines, people = [], []
        for seat, wait in self._waits.items():
            due, deadline = self._due(seat), table.state.clocks.deadline(seat)
            user_id = table.record.players[seat].user_id
            if due and deadline and user_id and due <= now:
                wait.called, wait.reminded = True, now >= self._reminder_time(deadline)
                people.append(user_id)
                line = msg(
                    "{player}, it's your move in {game} against **{opponent}**. Time runs out {countdown}.",
                    player=f"<@{user_id}>",
                    game=table.game.title,
                    opponent=table.names[1 - seat],
                    countdown=countdown(table.clock.now() + deadline - now),
                )
                lines.append(joined(" ", ["⏰", line]) if wait.reminded else line)
        if people:
            spawn(self._send(Frame(joined("\n", lines), [[way_in(table)]], pings=tuple(people))))
        self.update()

    async def _send(self, frame: Frame) -> None:
        table = self._table
        before = table.record
        with suppress(StoreError):
            await self._confirm_owner([table])
        if table.closed:
            return
        try:
            ping_id = await Channel(self._client, before.place.channel_id).send(
                frame.by_default_in(before.language)
            )
        except Undelivered as error:
            match error.fault:
                case Fault.FORBIDDEN:
                    self._on_forbidden()
                case Fault.NO_CHANNEL:
                    self._on_no_channel()
                case Fault.NO_ACCESS:
                    self._on_no_access()
            return
        if table.closed or (table.record.log, table.record.place) != (before.log, before.place):
            await self._delete(before.place.channel_id, ping_id)  # overtaken on its way
        else:
            self.withdraw()
            table.pinged(ping_id)

    async def _delete(self, channel_id: int, message_id: int) -> None:
        with suppress(Undelivered):
            await Channel(self._client, channel_id).delete(message_id)
