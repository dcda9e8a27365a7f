"""The parts of one running bot, and their life: start, connection, and stop."""

import logging
from collections.abc import Awaitable, Callable, Iterable, Sequence
from functools import partial
from typing import Any

import discord
from discord import app_commands

from bot.chat.backoff import GlobalBackoff
from bot.chat.clock import Alarm, Clock, steady
from bot.chat.gate import FrameGate
from bot.chat.limits import RateLimit
from bot.chat.render_queue import RenderQueue
from bot.chat.tasks import drain, spawn
from bot.core import heap
from bot.db.errors import AlreadyRunning, StoreError
from bot.db.store import Store
from bot.features.daily.deals import DailyDeals
from bot.features.learn.lessons import Lessons
from bot.features.threads.placing import TableThreads
from bot.features.tournaments.runners import TournamentRunners
from bot.table.button_ids import UNKNOWN_BUTTON
from bot.table.game import Game, Refusal
from bot.table.lobby import Lobby, Visitor
from bot.table.messages.results import REDRAWS_A_SECOND, ResultDelivery
from bot.table.messages.session import Session
from bot.table.records import Preferences, Stage
from bot.table.table import Table
from bot.table.turn_clocks import Hold

log = logging.getLogger(__name__)

HEARTBEAT = 10.0
"""Seconds between signs of life in the database. A crash gives players at most this much extra time."""

UNNOTICED_OUTAGE = 60
"""Seconds a dead gateway connection can go unnoticed, which are given back when it is found dead."""

LAST_FRAMES = 1.5
"""Seconds that a stop waits for edits on their way, such as a result."""

SHORT_CLOCK = 600
"""A table whose clock is at most this long is redrawn after any outage, since its countdown will be off."""

JUMP = 3.0
"""Seconds by which Unix time must part from steady time before countdowns are worth redrawing."""

DOUBLE_TAP = 3.0
"""Seconds within which a second tap on one answer to "Which game?" is ignored."""

TIDY_EVERY = 3600


class App:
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
        self.block = GlobalBackoff(clock, self._blocked, self._unblocked)
        self.lobby = Lobby(self.games, store, clock, self._open_session)
        self.screens: dict[str, Session] = {}
        """Each unfinished table's session, by game id."""
        self.lessons = Lessons(self.lobby, clock, self.gate)
        self.languages = self.lobby.languages
        self.threads = TableThreads(
            self.client, self.games, self.lobby, self.screens, store, clock, self.gate
        )
        self.render_queue = RenderQueue(self.languages.private)
        self.deals = DailyDeals(self.games, store, clock)
        self.lobby.seat_listeners.append(self.deals.watch)
        self.support_contact: str | None = None
        """Where players can report a problem."""
        self.chores: list[Callable[[], Awaitable[None]]] = []
        """Each is awaited at every heartbeat, while one of our shards is connected."""
        self.bar_listeners: list[Callable[[int, int], Awaitable[None]]] = []
        """Each is awaited with a server's id and a person's, once a moderator's bar on them is stored."""
        self.tournaments = TournamentRunners(self)
        self.requests = RateLimit(clock, 30, 3)
        self.chosen_moves = RateLimit(clock, 1, DOUBLE_TAP)
        self.pings_by_pair = RateLimit(clock, 1, 600)
        self.pings_by_target = RateLimit(clock, 3, 600)
        self._results = ResultDelivery(self.client, self.games, store, clock, self.gate)
        self._steady = steady(clock)
        self._clock_gap: float | None = None
        self._online: set[int] = set()
        self._offline_since: dict[int, float] = {}
        self._heartbeat = heartbeat
        self._pulse = Alarm(self._steady, lambda: spawn(self._beat()))
        self._tidying = RateLimit(clock, 1, TIDY_EVERY)
        self._on_evicted = on_evicted

    def game(self, name: str) -> Game:
        """The game that a button names. Raises `Refusal` if there is none."""
        if name not in self.games:
            raise Refusal(UNKNOWN_BUTTON)
        return self.games[name]

    def _open_session(self, table: Table) -> None:
        self.screens[table.id] = Session(
            table,
            self.client,
            self.gate,
            partial(self.screens.pop, table.id, None),
            on_result_shown=self._results.note_shown,
            confirm_owner=self.lobby.drop_lost,
        )

    async def start(self) -> None:
        """Seat the stored games, with their clocks held until their shard connects."""
        with heap.for_long():
            tables = await self.lobby.restore(await self.store.games.resume(self.clock.now()), Hold.OFFLINE)
        for table in tables:
            self._offline_since[table.record.shard] = self._steady.now()
            if table.game.pacing.pauses_after_restart and table.record.stage is Stage.LIVE:
                table.pause()
        log.info("%d unfinished games and challenges restored", len(tables))
        await self.tournaments.start()
        self._pulse.set_after(self._heartbeat)
        self.follow_clock_jump()
        await self._results.show_missed()
        await self.threads.start()

    async def stop(self) -> None:
        self._pulse.set(None)
        self.block.stop()
        self.follow_clock_jump()
        for table in list(self.lobby.tables.values()):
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
        self.languages.people.set(user_id, preferences.language)
        for table in self.lobby.tables_of(user_id):
            table.set_preferences(table.record.seat_of(user_id) or 0, preferences)

    def disconnected(self, shard: int) -> None:
        if shard in self._online:
            self._online.remove(shard)
            self._offline_since[shard] = self._steady.now()
            for table in self._tables_of(shard):
                table.hold(Hold.OFFLINE, give_back=UNNOTICED_OUTAGE)

    def connected(self, shard: int) -> None:
        if shard in self._online:
            return
        self._online.add(shard)
        now = self._steady.now()
        long_outage = now - self._offline_since.pop(shard, now) > HEARTBEAT
        tables = self._tables_of(shard)
        for table in tables:
            table.release(Hold.OFFLINE, save=long_outage)
            self.screens[table.id].pings.update()
        self._redraw(filter(_may_look_wrong, tables))
        self.tournaments.resume([shard])

    def is_online(self, shard: int) -> bool:
        """Whether Discord's taps reach this shard, and its requests reach Discord."""
        return shard in self._online and not self.block.active

    def _blocked(self, seconds: float) -> None:
        for table in list(self.lobby.tables.values()):
            table.hold(Hold.BLOCKED)
            racing = table.game.pacing.pauses_after_restart and table.record.stage is Stage.LIVE
            if racing and seconds > UNNOTICED_OUTAGE:  # its players won't be watching when it ends
                table.pause()

    def _unblocked(self) -> None:
        log.info("The wait that Discord asked for is over")
        self.tournaments.resume(self._online)
        tables = list(self.lobby.tables.values())
        for table in tables:
            table.release(Hold.BLOCKED)
            self.screens[table.id].pings.update()
        self._redraw(sorted(tables, key=lambda table: table.record.time_limit))

    def strand(self, tables: Iterable[Table]) -> None:
        """Hold these games, whose channel has been deleted or whose server has removed the bot."""
        for table in tables:
            self.screens[table.id].strand()

    def follow_clock_jump(self) -> None:
        """If the machine has slept or frozen, or its clock was set, store and show every deadline afresh.

        No player's time has changed, but deadlines are stored and shown in Unix time.
        """
        gap = self.clock.now() - self._steady.now()
        if self._clock_gap is None:
            self._clock_gap = gap
        elif abs(gap - self._clock_gap) > JUMP:
            log.warning("The clock jumped by %.0f s, which costs no player any time", gap - self._clock_gap)
            self.tournaments.resume(self._online)
            self._clock_gap, tables = gap, list(self.lobby.tables.values())
            for table in tables:
                table.store_clocks()
            self._redraw(sorted(tables, key=lambda table: table.record.time_limit))

    def _redraw(self, tables: Iterable[Table]) -> None:
        for place, table in enumerate(tables):
            self.clock.call_later(place / REDRAWS_A_SECOND, table.redraw)

    def _tables_of(self, shard: int) -> Iterable[Table]:
        return [table for table in self.lobby.tables.values() if table.record.shard == shard]

    async def _beat(self) -> None:
        self._pulse.set_after(self._heartbeat)
        self.follow_clock_jump()
        await self._sign_of_life()
        for chore in self.chores if self._online and not self.block.active else ():
            try:
                await chore()
            except StoreError as error:
                log.error("%s", error)

    async def _sign_of_life(self) -> None:
        try:
            await self.store.games.heartbeat(self.clock.now(), set(self._online))
            await self._results.store_shown()
            await self.lobby.drop_lost()
            await self.store.names.flush()
            if self._tidying.take(None):
                await self.store.people.expire(self.clock.now())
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
