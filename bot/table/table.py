"""One challenge or game that is stored and timed. A change applies in memory at once, so needs no lock."""

import logging
from collections.abc import Callable
from dataclasses import replace
from typing import Any

from bot.chat.clock import Alarm, Clock
from bot.table import seating
from bot.table.computer import ComputerSeat
from bot.table.local_game import Additions, LocalGame
from bot.table.records import REMATCH_OF, GameRecord, Place, Player, Preferences, Stage
from bot.table.save_state import SaveState
from bot.table.state import DamagedGame, GameState
from bot.table.turn_clocks import Hold
from engine.game import Ending, IllegalMove, Outcome, Position, Seat
from engine.text import msg

log = logging.getLogger(__name__)

RETRY_GRACE = 30
"""Seconds given back to all clocks when the database refuses a change."""

RETRY_EVERY = 5
"""Seconds between tries to store a game after that. Its clocks are held until one succeeds."""


class Table(LocalGame):
    """Holds the current state, the last stored one, and an alarm for when time runs out.

    Watchers hear of a change once it is stored. If it can't be, the stored state is current again.
    """

    def __init__(
        self,
        state: GameState,
        clock: Clock,
        save: Callable[["Table"], None],
        additions: Additions | None = None,
    ) -> None:
        """`save` must lead to `was_stored` or `was_not_stored`."""
        super().__init__(state, clock, additions)
        self.save_state = SaveState(state.record)
        self.on_finish: Callable[[GameRecord], None] | None = None
        """Called once, when this table's result has been stored."""
        self.ended_here = False
        """Whether it was this table, and not another process, that stored the game's end."""
        self._stored = self.state
        self._save = save
        self._alarm = Alarm(self.steady_clock, self._on_alarm)
        self._computers: dict[Seat, ComputerSeat] = {}

    @property
    def closed(self) -> bool:
        return self.save_state.closed

    @property
    def trouble(self) -> str:
        return self.save_state.trouble

    # Changes

    def open(self, *, new: bool = False) -> None:
        """Start the clocks, and store the table if it is `new`."""
        if new:
            self.save_state.last_stored = None
            self.touch()
        self._set_alarm()

    def reseat(self, players: tuple[Player, ...]) -> None:
        """Change who is waiting at a group's table."""
        self._change(self.state.changed(players=players))

    def mark_as_rematch(self, of_game: str) -> None:
        self._store(self.state.changed(details={REMATCH_OF: of_game}))

    def begin(self, players: tuple[Player, ...], *, rated: bool, awaiting: Seat | None = None) -> None:
        """With `awaiting`, the game is paused until that seat taps."""
        state = self.state.begin(players, self._now, rated=rated)
        if awaiting is not None:
            state = state.pause(msg("⏸️ **Waiting** to begin."), self._now, awaiting)
        self._change(state)

    def cancel(self, by: Seat | None = None) -> None:
        if self.record.stage is Stage.OPEN:
            self._change(self.state.cancel(by))

    def move(self, seat: Seat, move: Any, took: float | None = None) -> None:
        if self.closed:
            raise IllegalMove(msg("This game isn't being played."))
        super().move(seat, move, took)

    def leave(self, seat: Seat) -> None:
        if self.record.stage is Stage.LIVE:
            self._change(self.state.leave(seat, self._now))
        elif self.state.goes_on_without(seat):
            self.reseat(seating.without(self.record, seat))
        else:
            self.cancel(seat)

    def erase(self, seat: Seat) -> None:
        """Leave. A game that goes on keeps nothing that says whose seat it was."""
        self.leave(seat)
        if self.record.stage is Stage.LIVE:
            self.preferences[seat] = Preferences()
            self._change(self.state.with_player(seat, self.record.players[seat].erased))

    def come_back(self, seat: Seat) -> None:
        """Give the seat back to its person, if the computer is keeping it while they are away."""
        if self.record.stage is Stage.LIVE and self.record.players[seat].is_away:
            if computer := self._computers.pop(seat, None):
                computer.stand_still()
            self._change(self.state.come_back(seat, self._now))

    def resign(self, seat: Seat) -> None:
        if self.state.may_resign:
            self._change(self.state.resign(seat, self._now))

    def stop(self) -> None:
        """End a live game on a moderator's order. It doesn't count."""
        if self.record.stage is Stage.LIVE:
            self._change(self.state.end(Outcome(Ending.STOPPED, None, counts=False), self._now))

    def abandon(self) -> None:
        """End the game without counting, or cancel the challenge, through nobody's fault."""
        if self.record.stage is Stage.LIVE:
            self._change(self.state.end(Outcome(Ending.ABANDONED, None, counts=False), self._now))
        else:
            self.cancel()

    def discard(self) -> None:
        """Delete a game that is `untouched`, as if it had never been opened."""
        self._change(self.state.cancel(0))

    def time_out(self, *seats: Seat) -> None:
        """End the game without a winner, because these seats have missed a deadline other than a clock's."""
        if self.record.stage is Stage.LIVE:
            outcome = Outcome(Ending.TIMED_OUT, None, False, seats[0])
            self._change(self.state.noting_idle(seats).end(outcome, self._now))

    def tick(self) -> None:
        """A user-installed game is also stored, which finds out whether another shard has adopted it."""
        (self.redraw if self.record.place.bot_present else self.touch)()

    def posted(self, place: Place, message_id: int | None) -> None:
        self._store(self.state.with_message(place, message_id))

    def pinged(self, ping_id: int | None) -> None:
        self._store(self.state.changed(ping_id=ping_id))

    def rename(self, seat: Seat, name: str) -> None:
        self._store(self.state.with_player(seat, replace(self.record.players[seat], name=name)))

    def leave_event(self) -> None:
        """Go on as an ordinary game."""
        self._change(self.state.changed(origin=None))

    def set_preferences(self, seat: Seat, preferences: Preferences) -> None:
        before, self.preferences[seat] = self.preferences[seat], preferences
        if replace(before, lesson_offered=preferences.lesson_offered) != preferences:
            self.redraw()

    def shown(self, position: Position[Any, Any]) -> None:
        super().shown(position)
        held = self.state.clocks.holds or self.state.unattended
        if self.in_play and position is self.match.position and not held:
            for seat in self.state.computers:
                if seat not in self._computers:
                    self._computers[seat] = ComputerSeat(self, seat)
                self._computers[seat].see(position)

    def unload(self) -> None:
        """Free the replayed match, which is replayed again when it is next needed."""
        self.state, self._stored = self.state.without_match(), self._stored.without_match()

    def require_whole(self) -> None:
        """If the stored moves don't replay, close the table and raise `DamagedGame`."""
        try:
            self.view(None)
        except DamagedGame:
            log.error("Game %s is damaged in the database, and is set aside", self.id)
            self.close()
            raise

    def close(self) -> None:
        """Stop for good: the game is over, or no longer this process's to play."""
        if not self.closed:
            self.save_state.closed = True
            self._stop_computers()
            self._set_alarm()
            self.redraw()

    # Time

    def hold(self, reason: Hold, give_back: float = 0) -> None:
        """Stop all clocks. The store learns of downtime from heartbeats, and of other holds from here."""
        new = reason not in self.state.clocks.holds
        self._stop_computers()
        self.state = self.state.hold(reason, give_back, self._now)
        self._set_alarm()
        if new and reason is not Hold.OFFLINE:
            self.store_clocks()

    def release(self, reason: Hold, *, save: bool = True) -> None:
        if reason in self.state.clocks.holds:
            self.state = self.state.release(reason, self._now)
            self._set_alarm()
            if save:
                self.store_clocks()

    def pause(self, reason: str) -> None:
        """Wait for every person to tap before a race goes on. `reason` is a short line for the table."""
        self._stop_computers()
        self._store(self.state.pause(reason, self._now))

    def attend(self, seat: Seat) -> None:
        self._change(self.state.attend(seat, self._now))

    def store_clocks(self) -> None:
        """Store the time left as of now, with nothing new to show."""
        self._store(self.state)

    def _set_alarm(self) -> None:
        if self.closed:
            self._alarm.set(None)
        elif Hold.UNSTORED in self.state.clocks.holds:
            self._alarm.set_after(RETRY_EVERY)
        else:
            self._alarm.set(self.state.due)

    def _on_alarm(self) -> None:
        if Hold.UNSTORED in self.state.clocks.holds:
            self.store_clocks()
            return
        try:
            if self.record.stage is Stage.LIVE:
                self.require_whole()
        except DamagedGame:
            return
        self._change(self.state.time_out(self._now))

    def _stop_computers(self) -> None:
        for computer in self._computers.values():
            computer.stand_still()

    # Storing

    def _change(self, state: GameState) -> None:
        """Make the state current, start the clocks of those who owe a move, store it, and then show it."""
        if self.closed:
            return
        stage = state.record.stage
        playing = stage is Stage.LIVE and not state.unattended
        if not playing or (self._computers and state.match is not self.match):
            self._stop_computers()
        self.state = state  # the controls answer from it
        if playing:
            running = tuple(map(self.controls.owes_move, state.record.seats))
        else:
            running = tuple(seat == 1 and stage is Stage.OPEN for seat in state.clocks.seats)
        self._store(state, running)
        self.save_state.when_stored(self.redraw)

    def _store(self, state: GameState, running: tuple[bool, ...] | None = None) -> None:
        if self.closed:
            return
        self.state = state.stamped(running or state.clocks.running, self._now)
        self.save_state.record = self.record
        self._set_alarm()
        self._save(self)

    def was_stored(self, sent: GameRecord, stored: GameRecord) -> None:
        """The database took `sent`, and now holds `stored`: the same, or a result with its rating changes."""
        self.save_state.last_stored = stored
        self._stored = self.state if stored is self.record else self.state.with_record(stored)
        if self.record is not sent and stored.stage is not Stage.OVER:
            return  # a later change is still on its way
        self.state = self._stored
        self.save_state.settle(stored)
        if Hold.UNSTORED in self.state.clocks.holds:
            self.release(Hold.UNSTORED, save=False)
            self.redraw()
        if stored.stage in (Stage.OVER, Stage.CANCELLED) and not self.closed:
            self.ended_here = True
            self.close()
            if self.on_finish and stored.stage is Stage.OVER:
                self.on_finish(stored)
        self.save_state.run_callbacks()

    def was_not_stored(self, trouble: str, *, lost: bool = False) -> None:
        """Go back to the stored state; or close, if there is none or the game is `lost` to this process."""
        never_stored, news = self.save_state.last_stored is None, trouble != self.trouble
        if not never_stored:
            self.state = self._stored.instead_of(self.state, self._now)
        self.save_state.settle(self.record, trouble)
        if lost or never_stored:
            self.close()
        else:
            self._stop_computers()
            self.state = self.state.hold(Hold.UNSTORED, RETRY_GRACE, self._now)
            self._set_alarm()
            if news:
                self.redraw()
        self.save_state.run_callbacks()

    def ended_elsewhere(self, record: GameRecord | None) -> None:
        """Close a game that another process has ended, taken over, or for None deleted."""
        if record is None:
            self.state = self.state.cancel(None)
        elif record.stage is Stage.OVER:
            self.state = self.state.with_record(record)
        self.save_state.settle(self.record)
        self.close()
        self.save_state.run_callbacks()
