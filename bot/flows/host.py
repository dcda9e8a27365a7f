"""The parts of one running bot, and their life: start, connection, and stop."""

import asyncio
import gc
import logging
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

import discord
from discord import app_commands

from bot.flows.lessons import Lessons
from bot.messages.gate import FrameGate
from bot.messages.screens import Screens
from bot.play.clock import Alarm, Clock
from bot.play.game import Game
from bot.play.limits import Allowance
from bot.play.lobby import Lobby, Visitor
from bot.play.table import Table
from bot.play.tasks import drain, spawn
from bot.play.turn_clocks import Hold
from bot.store import AlreadyRunning, Store, StoreError
from bot.store.records import Preferences, Stage

log = logging.getLogger(__name__)

HEARTBEAT = 10.0
"""Seconds between signs of life in the database. A crash gives players at most this much extra time."""

UNNOTICED_OUTAGE = 60
"""Seconds a dead gateway connection can go unnoticed, which are given back when it is found dead."""

LAST_FRAMES = 1.5
"""Seconds that a stop waits for edits on their way, such as a result."""

SHORT_CLOCK = 600
REDRAWS_A_SECOND = 25
"""After an outage, well within Discord's global limit."""


class Host:
    def __init__(
        self,
        tree: app_commands.CommandTree[Any],
        games: Sequence[Game],
        store: Store,
        clock: Clock,
        *,
        heartbeat: float,
        on_evicted: Callable[[StoreError], None],
    ) -> None:
        self.tree = tree
        self.client: discord.Client = tree.client
        self.games = {game.name: game for game in games}
        self.store = store
        self.clock = clock
        self.gate = FrameGate(clock)
        self.lobby = Lobby(self.games, store, clock, self._show)
        self.screens: dict[str, Screens] = {}
        self.lessons = Lessons(self.lobby, clock, self.gate)
        self.studio = asyncio.Lock()
        """Held for a replay or a review, so that only one thread at a time competes with live games."""
        self.requests = Allowance(clock, 30, 3)
        self.pings_by_pair = Allowance(clock, 1, 600)
        self.pings_by_target = Allowance(clock, 3, 600)
        self._online: set[int] = set()
        self._offline_since: dict[int, float] = {}
        self._heartbeat = heartbeat
        self._pulse = Alarm(clock, lambda: spawn(self._beat()))
        self._on_evicted = on_evicted

    def _show(self, table: Table) -> None:
        self.screens[table.id] = Screens(
            table, self.client, self.gate, lambda: self.screens.pop(table.id, None)
        )

    async def start(self) -> None:
        """Seat the stored games, with their clocks held until their shard connects."""
        gc.disable()  # all that is made here stays, so scanning it again and again would only delay the start
        try:
            tables = await self.lobby.restore(await self.store.games.resume(self.clock.now()), Hold.OFFLINE)
        finally:
            gc.enable()
        for table in tables:
            self._offline_since[table.record.shard] = self.clock.now()
            if table.game.realtime and table.record.stage is Stage.LIVE:
                table.pause()
        log.info("%d unfinished games and challenges restored", len(tables))
        self._pulse.set(self.clock.now() + self._heartbeat)

    async def stop(self) -> None:
        self._pulse.set(None)
        for table in self.lobby.tables.values():
            table.hold(Hold.OFFLINE)
        await self.lobby.saver.flush()
        await self._sign_of_life()
        self._online.clear()
        await drain(LAST_FRAMES)

    async def adopt(self, visitor: Visitor) -> None:
        """Take over games here from another process: user-installed play can reach any shard."""
        place = visitor.place
        records = await self.store.games.adopt(
            place.guild_id, place.channel_id, visitor.shard, self.clock.now()
        )
        await self.lobby.restore(records)

    async def set_preferences(self, user_id: int, preferences: Preferences) -> None:
        """Store them, and apply them to the person's tables at once."""
        await self.store.people.set_preferences(user_id, preferences)
        for table in self.lobby.tables_of(user_id):
            seat = table.record.seat_of(user_id)
            assert seat is not None
            before, table.preferences[seat] = table.preferences[seat], preferences
            if replace(before, lesson_offered=preferences.lesson_offered) != preferences:
                table.redraw()

    def disconnected(self, shard: int) -> None:
        if shard in self._online:
            self._online.remove(shard)
            self._offline_since[shard] = self.clock.now()
            for table in self._tables_of(shard):
                table.hold(Hold.OFFLINE, give_back=UNNOTICED_OUTAGE)

    def connected(self, shard: int) -> None:
        if shard in self._online:
            return
        self._online.add(shard)
        now = self.clock.now()
        long_outage = now - self._offline_since.pop(shard, now) > HEARTBEAT
        tables = self._tables_of(shard)
        for table in tables:
            table.release(Hold.OFFLINE, save=long_outage)
            self.screens[table.id].pings.update()
        for place, table in enumerate(filter(_may_look_wrong, tables)):
            self.clock.call_later(place / REDRAWS_A_SECOND, table.redraw)

    def _tables_of(self, shard: int) -> Iterable[Table]:
        return [table for table in self.lobby.tables.values() if table.record.shard == shard]

    async def _beat(self) -> None:
        self._pulse.set(self.clock.now() + self._heartbeat)
        await self._sign_of_life()

    async def _sign_of_life(self) -> None:
        try:
            await self.store.games.heartbeat(self.clock.now(), set(self._online))
        except AlreadyRunning as error:
            self._on_evicted(error)
        except StoreError as error:
            log.error("%s", error)


def _may_look_wrong(table: Table) -> bool:
    """Whether an outage may have left a countdown, a last move or the computer's turn hanging."""
    record = table.record
    running = [seat for seat, runs in enumerate(record.running) if runs]
    just_moved = any(record.time_limit - table.clocks.read()[seat] < 2 * HEARTBEAT for seat in running)
    computers_turn = not table.between_people and record.running[1]
    return record.time_limit <= SHORT_CLOCK or just_moved or computers_turn
