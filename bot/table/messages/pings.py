"""Pings players who are away from a table, and deletes each message once it has done its work.

A game has at most one ping about a move, which the next move deletes. A call, as to a game that has begun,
stays until its own players have acted. Nothing is deleted during a race, since that would shift the board.
"""

from collections.abc import Awaitable, Callable, Collection
from contextlib import suppress
from dataclasses import dataclass

import discord

from bot.chat.clock import Alarm
from bot.chat.frame import Frame
from bot.chat.route import Fault, Undelivered
from bot.chat.tasks import spawn
from bot.chat.transport import Channel
from bot.db.errors import StoreError
from bot.table.messages.links import way_in
from bot.table.messages.notices import seat_kept, your_move
from bot.table.records import Stage
from bot.table.table import Table
from engine.game import Seat
from engine.text import joined

AWAY = 90
"""Seconds without a tap after which a player is taken to have left the table."""

REMINDER_SHARE = 0.2
"""The one reminder comes when this much of the clock is left."""


@dataclass(slots=True)
class _Wait:
    """A stretch in which the game is waiting for one seat."""

    called: bool = False
    reminded: bool = False


@dataclass(slots=True)
class _Call:
    awaited: set[Seat]
    channel_id: int
    on_answered: Callable[[Seat], object]
    message_id: int | None = None
    """None while it is on its way, or if it couldn't be sent."""


class Pings:
    def __init__(
        self,
        table: Table,
        client: discord.Client,
        on_undelivered: Callable[[Fault], None],
        confirm_owner: Callable[[list[Table]], Awaitable[None]],
    ) -> None:
        """`confirm_owner` closes those of the given tables whose game another process has ended."""
        self._table = table
        self._client = client
        self._on_undelivered = on_undelivered
        self._confirm_owner = confirm_owner
        self._alarm = Alarm(table.steady_clock, self._ping)
        now = table.steady_clock.now()
        self._last_seen = [now for _ in table.state.clocks.seats]
        self._been_here = [False for _ in table.state.clocks.seats]
        self._calls: list[_Call] = []
        self._kept = self._kept_seats()
        self._log = table.record.log
        record = table.record
        # After a restart, whatever was due before it has been sent.
        self._waits: dict[Seat, _Wait] = {
            seat: _Wait(
                called=record.ping_id is not None or record.time_limit - left > AWAY,
                reminded=left < record.time_limit * REMINDER_SHARE,
            )
            for seat, left in enumerate(table.state.clocks.left_at(now))
            if record.stage is Stage.LIVE and record.running[seat] and seat not in table.state.computers
        }

    def seen(self, seat: Seat) -> None:
        """The player has just used the table, so needs no call to this move."""
        self._last_seen[seat] = self._table.steady_clock.now()
        self._been_here[seat] = True
        if wait := self._waits.get(seat):
            wait.called = True
        for call in self._calls:
            if seat in call.awaited:
                call.awaited.remove(seat)
                call.on_answered(seat)
        self.update()

    def update(self) -> None:
        """Follow a change in the table: delete a ping that it has outdated, and plan the next."""
        table, record = self._table, self._table.record
        if not table.between_people:
            return
        live = record.stage is Stage.LIVE and not table.closed
        if not (live and table.game.pacing.needs_full_attention):
            self._delete_answered_calls()
            if record.log != self._log or record.stage is Stage.OVER or table.state.unattended:
                self.withdraw()
        self._log = record.log
        before, self._kept = self._kept, self._kept_seats()
        for seat in self._kept - before if live else ():
            if table.preferences[seat].pings:
                self.call([seat], seat_kept(table, seat))
        people = [seat for seat in table.people if live and not record.players[seat].is_kept]
        waited_for = [seat for seat in people if record.running[seat]]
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

    def call(
        self, seats: Collection[Seat], frame: Frame, on_answered: Callable[[Seat], object] = lambda _: None
    ) -> None:
        """Send this at once, in place of any ping about those seats' present move.

        `on_answered` gets each of the seats when its player next uses the table.
        """
        for seat in self._waits.keys() & seats:
            self._waits[seat].called = True
        self._calls.append(_Call(set(seats), self._table.record.place.channel_id, on_answered))
        if self._table.record.place.bot_present:
            spawn(self._send_call(self._calls[-1], frame))

    def withdraw(self) -> None:
        """Delete the last ping."""
        record = self._table.record
        if record.ping_id:
            spawn(self._delete(record.place.channel_id, record.ping_id))
            self._table.pinged(None)

    def _kept_seats(self) -> set[Seat]:
        return {seat for seat, player in enumerate(self._table.record.players) if player.is_away}

    def _delete_answered_calls(self) -> None:
        """A call also goes once its players can't come back any more."""
        players, over = self._table.record.players, self._table.closed
        gone = {seat for seat, player in enumerate(players) if player.has_left or (over and player.is_away)}
        for call in list(self._calls):
            if call.message_id and call.awaited <= gone:
                self._calls.remove(call)
                spawn(self._delete(call.channel_id, call.message_id))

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

    def _ping(self) -> None:
        table, now = self._table, self._table.steady_clock.now()
        lines, people = [], []
        for seat, wait in self._waits.items():
            due, deadline = self._due(seat), table.state.clocks.deadline(seat)
            user_id = table.record.players[seat].user_id
            if due and deadline and user_id and due <= now:
                wait.called, wait.reminded = True, now >= self._reminder_time(deadline)
                people.append(user_id)
                line = your_move(table, seat, table.clock.now() + deadline - now)
                lines.append(joined(" ", ["⏰", line]) if wait.reminded else line)
        if people:
            spawn(self._send_ping(Frame(joined("\n", lines), [[way_in(table)]], pings=tuple(people))))
        self.update()

    async def _send_call(self, call: _Call, frame: Frame) -> None:
        call.message_id = await self._send(frame)
        self.update()

    async def _send_ping(self, frame: Frame) -> None:
        table, before = self._table, self._table.record
        if not (ping_id := await self._send(frame)):
            return
        if table.closed or (table.record.log, table.record.place) != (before.log, before.place):
            await self._delete(before.place.channel_id, ping_id)  # overtaken on its way
        else:
            self.withdraw()
            table.pinged(ping_id)

    async def _send(self, frame: Frame) -> int | None:
        table, before = self._table, self._table.record
        with suppress(StoreError):
            await self._confirm_owner([table])
        if table.closed:
            return None
        try:
            return await Channel(self._client, before.place.channel_id).send(
                frame.by_default_in(before.language)
            )
        except Undelivered as error:
            self._on_undelivered(error.fault)
            return None

    async def _delete(self, channel_id: int, message_id: int) -> None:
        with suppress(Undelivered):
            await Channel(self._client, channel_id).delete(message_id)
