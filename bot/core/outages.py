"""Holds the clocks whenever the bot can't serve its players, so that our downtime costs nobody any time."""

import logging
from collections.abc import Callable, Collection, Iterable, Mapping

from bot.chat.backoff import GlobalBackoff
from bot.chat.clock import Clock, steady
from bot.table.lobby import Lobby
from bot.table.messages.results import REDRAWS_A_SECOND
from bot.table.messages.session import Session
from bot.table.records import Stage
from bot.table.table import Table
from bot.table.turn_clocks import Hold
from engine.text import msg

log = logging.getLogger(__name__)

UNNOTICED_OUTAGE = 60
"""Seconds a dead gateway connection can go unnoticed, which are given back when it is found dead."""

SHORT_CLOCK = 600
"""A table whose clock is at most this long is redrawn after any outage, since its countdown will be off."""

CLOCK_JUMP = 3.0
"""Seconds by which Unix time must part from steady time before countdowns are worth redrawing."""

BRIEF_OUTAGE = 10.0
"""Seconds of outage up to which the clocks aren't stored again afterwards."""


class Outages:
    def __init__(self, lobby: Lobby, sessions: Mapping[str, Session], clock: Clock) -> None:
        self.online: set[int] = set()
        """The shards that are connected."""
        self.backoff = GlobalBackoff(clock, self._backoff_began, self._backoff_ended)
        self.on_resume: list[Callable[[Collection[int]], None]] = []
        """Each gets the shards that are back after an outage, or after the machine's clock jumped."""
        self._lobby = lobby
        self._sessions = sessions
        self._clock = clock
        self._steady = steady(clock)
        self._clock_gap: float | None = None
        self._offline_since: dict[int, float] = {}

    def is_online(self, shard: int) -> bool:
        """Whether Discord's taps reach this shard, and its requests reach Discord."""
        return shard in self.online and not self.backoff.active

    def restored(self, tables: Iterable[Table]) -> None:
        """These tables have been loaded at start. Races wait for their players to come back."""
        for table in tables:
            self._offline_since[table.record.shard] = self._steady.now()
            _pause_if_racing(table)

    def disconnected(self, shard: int) -> None:
        if shard in self.online:
            self.online.remove(shard)
            self._offline_since[shard] = self._steady.now()
            for table in self._tables_of(shard):
                table.hold(Hold.OFFLINE, give_back=UNNOTICED_OUTAGE)

    def connected(self, shard: int) -> None:
        if shard in self.online:
            return
        self.online.add(shard)
        now = self._steady.now()
        long_outage = now - self._offline_since.pop(shard, now) > BRIEF_OUTAGE
        tables = self._tables_of(shard)
        self._release(tables, Hold.OFFLINE, save=long_outage)
        self._resume([shard], filter(_needs_redraw, tables))

    def strand(self, tables: Iterable[Table]) -> None:
        """Hold these games, whose channel has been deleted or whose server has removed the bot."""
        for table in tables:
            self._sessions[table.id].strand()

    def follow_clock_jump(self) -> None:
        """If the machine has slept or frozen, or its clock was set, store and show every deadline afresh.

        No player's time has changed, but deadlines are stored and shown in Unix time.
        """
        gap = self._clock.now() - self._steady.now()
        if self._clock_gap is None:
            self._clock_gap = gap
        elif abs(gap - self._clock_gap) > CLOCK_JUMP:
            log.warning("The clock jumped by %.0f s, which costs no player any time", gap - self._clock_gap)
            self._clock_gap, tables = gap, list(self._lobby.tables.values())
            for table in tables:
                table.store_clocks()
            self._resume(self.online, tables)

    def _backoff_began(self, seconds: float) -> None:
        for table in list(self._lobby.tables.values()):
            table.hold(Hold.BLOCKED)
            if seconds > UNNOTICED_OUTAGE:  # its players won't be watching when it ends
                _pause_if_racing(table)

    def _backoff_ended(self) -> None:
        log.info("The wait that Discord asked for is over")
        tables = list(self._lobby.tables.values())
        self._release(tables, Hold.BLOCKED, save=True)
        self._resume(self.online, tables)

    def _release(self, tables: Iterable[Table], reason: Hold, *, save: bool) -> None:
        for table in tables:
            table.release(reason, save=save)
            self._sessions[table.id].pings.update()

    def _resume(self, shards: Collection[int], to_redraw: Iterable[Table]) -> None:
        for place, table in enumerate(sorted(to_redraw, key=lambda table: table.record.time_limit)):
            self._clock.call_later(place / REDRAWS_A_SECOND, table.redraw)
        for callback in self.on_resume:
            callback(shards)

    def _tables_of(self, shard: int) -> list[Table]:
        return [table for table in self._lobby.tables.values() if table.record.shard == shard]


def _pause_if_racing(table: Table) -> None:
    if table.game.pacing.pauses_after_restart and table.record.stage is Stage.LIVE:
        table.pause(msg("⏸️ **Paused** after an outage."))


def _needs_redraw(table: Table) -> bool:
    """Whether an outage may have left a wrong countdown, a move unshown, or the computer waiting."""
    record, left = table.record, table.state.clocks.left_at(table.steady_clock.now())
    running = [seat for seat, runs in enumerate(record.running) if runs]
    just_moved = any(record.time_limit - left[seat] < 2 * BRIEF_OUTAGE for seat in running)
    computers_turn = any(seat in running for seat in table.state.computers)
    return record.time_limit <= SHORT_CLOCK or just_moved or computers_turn
