"""One challenge or game. Everything that changes it goes through here, in order, without waiting."""

import logging
from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import Any

from bot.play.board import plain
from bot.play.clock import Alarm, Clock
from bot.play.computer import ComputerSeat
from bot.play.game import Controls, Game, Refusal
from bot.play.ledger import Ledger
from bot.play.turn_clocks import Hold, TurnClocks
from bot.store.records import GameRecord, Place, Player, Preferences, Stage
from engine.game import SEATS, Ending, IllegalMove, Outcome, Position, Seat
from engine.match import Entry, Match

log = logging.getLogger(__name__)

PAUSE_LIMIT = 3600
"""Seconds that a race interrupted by a restart waits for its players."""

RETRY_GRACE = 30
"""Seconds given back when the database refuses a change, which also spaces out a timeout's retries."""


class Table:
    """A change takes effect in memory at once, and watchers hear of it when it is stored.

    If it can't be stored, the table goes back to its last stored record.
    """

    def __init__(
        self, game: Game, record: GameRecord, clock: Clock, save: Callable[["Table"], None], *holds: Hold
    ) -> None:
        self.game = game
        self.ledger = Ledger(record)
        self.clock = clock
        self.clocks = TurnClocks(record, clock, frozenset(holds))
        self.preferences = [Preferences(), Preferences()]
        self.watchers: list[Callable[[Seat | None], None]] = []
        """Called when there is something new to show: to one seat, or for None to everyone."""
        self.absent: set[Seat] = set()
        """Who has yet to tap a paused race."""
        self.offers_lesson = False
        """Whether this is someone's first game."""
        self.cancelled_by: Seat | None = None
        self._save = save
        self._match: Match[Any] | None = None
        self._alarm = Alarm(clock, self._time_up)
        self._most_moves = len(record.log.split())

    @property
    def record(self) -> GameRecord:
        return self.ledger.record

    @property
    def closed(self) -> bool:
        return self.ledger.closed

    @property
    def id(self) -> str:
        return self.record.id

    @property
    def match(self) -> Match[Any]:
        """Replayed on first use, so that thousands of waiting games cost nothing at start."""
        if self._match is None:
            try:
                self._match = self.game.match(self.record)
            except ValueError:
                log.error("Game %s is damaged in the database, and is set aside", self.id)
                self.close()
                raise Refusal(
                    "This game's saved moves are damaged, so it can't go on. It won't count."
                ) from None
        return self._match

    def rest(self) -> None:
        """Forget the replayed match until it is next needed."""
        self._match = None

    @cached_property
    def controls(self) -> Controls:
        return self.game.controls(self)

    @cached_property
    def _computer(self) -> ComputerSeat | None:
        return None if self.between_people else ComputerSeat(self, 1)

    @cached_property
    def names(self) -> list[str]:
        """The players' names, safe to put in a message."""
        return [plain(player.name) for player in self.record.players]

    @property
    def people(self) -> list[Seat]:
        return [seat for seat, player in enumerate(self.record.players) if player.user_id is not None]

    @property
    def between_people(self) -> bool:
        return self.record.players[-1].level is None

    @property
    def untouched(self) -> bool:
        """Whether this is a game against the computer that its person has not begun, and can drop freely."""
        moved = any(entry.seat == 0 for entry in self.match.entries)
        return not (self.between_people or moved or self.outcome_of_leaving(0).counts)

    def view(self, seat: Seat | None) -> Any:
        """What the seat sees, with the game's result even if that came from leaving or the clock."""
        view = self.match.position.observe(seat)
        return replace(view, outcome=self.record.outcome) if self.record.outcome else view

    def seats(self, user_id: int) -> bool:
        """Whether this person is at the table. Being challenged ties nobody down."""
        seat = self.record.seat_of(user_id)
        return (self.record.stage is Stage.LIVE and seat is not None) or (
            self.record.stage is Stage.OPEN and seat == 0
        )

    # Changes

    def open(self, *, new: bool = False) -> None:
        """Start the clocks, and store the table if it is `new`."""
        if new:
            self.ledger.last_stored = None
            self._commit()
        self._set_alarm()

    def begin(self, opponent: Player, *, rated: bool) -> None:
        for seat in SEATS:
            self.clocks.reset(seat)
        players = (self.record.players[0], opponent)
        self.names = [plain(player.name) for player in players]
        self._commit(stage=Stage.LIVE, players=players, rated=rated, code=None, started_at=self.clock.now())

    def cancel(self, by: Seat | None = None) -> None:
        if self.record.stage is Stage.OPEN:
            self.cancelled_by = by
            self._commit(stage=Stage.CANCELLED)

    def move(self, seat: Seat, move: Any, took: float | None = None) -> None:
        """The one path for people and the computer. Raises `IllegalMove`."""
        self._require_play()
        match = self.match.play(Entry(seat, move, None if took is None else round(took * 1000)))
        # Playing and undoing for ever buys no time.
        if len(match.entries) > self._most_moves or not match.position.may_undo(seat):
            self._most_moves = len(match.entries)
            self.clocks.reset(seat)
        if not self.between_people:
            self.clocks.reset(1)  # the computer's clock runs out only when the table has stalled
        self.set_match(match)

    def undo(self, seat: Seat) -> None:
        self._require_play()
        self.set_match(self.match.undo(seat))

    def set_match(self, match: Match[Any]) -> None:
        self._match = match
        self._stop_computer()
        if match.position.outcome:
            self._end(match.position.outcome)
        else:
            self._commit(log=match.log)

    def outcome_of_leaving(self, seat: Seat, ending: Ending = Ending.LEFT) -> Outcome:
        if self.absent:  # the restart paused it, and our downtime costs nobody
            return Outcome(ending, None, counts=False, leaver=seat)
        return self.match.outcome_of_leaving(seat, ending)

    def leave(self, seat: Seat) -> None:
        if self.record.stage is Stage.LIVE:
            self._end(self.outcome_of_leaving(seat))
        else:
            self.cancel(seat)

    def take_hint(self) -> None:
        self._commit(hinted=True)

    def touch(self) -> None:
        """Store and show a change in who owes a move."""
        self._commit()

    def tick(self) -> None:
        """Show what time alone has changed. Storing finds out if another shard has adopted the game."""
        (self.redraw if self.record.place.bot_present else self._commit)()

    def posted(self, place: Place, message_id: int | None) -> None:
        self._commit(news=False, place=place, message_id=message_id)

    def pinged(self, ping_id: int | None) -> None:
        self._commit(news=False, ping_id=ping_id)

    def _require_play(self) -> None:
        if self.closed or self.record.stage is not Stage.LIVE:
            raise IllegalMove("This game isn't being played.")
        if self.absent:
            raise IllegalMove("The game is paused until its players tap the table.")

    def _end(self, outcome: Outcome) -> None:
        """Every ending comes through here."""
        self._stop_computer()
        self._commit(stage=Stage.OVER, log=self.match.log, outcome=outcome, ended_at=self.clock.now())

    # Time

    def hold(self, reason: Hold, give_back: float = 0) -> None:
        self.clocks.hold(reason)
        self.clocks.give_back(give_back)
        self._stop_computer()
        self._set_alarm()

    def release(self, reason: Hold, *, save: bool = True) -> None:
        if reason in self.clocks.holds:
            self.clocks.release(reason)
            self._set_alarm()
            if save:
                self._commit(news=False)

    def pause(self) -> None:
        """Wait for every person to tap before a race goes on."""
        self.absent = set(self.people)
        self._alarm.set(None)
        self.hold(Hold.PAUSED, give_back=self.record.time_limit)

    def attend(self, seat: Seat) -> None:
        self.absent.discard(seat)
        if not self.absent:
            self.release(Hold.PAUSED)
        self.redraw()

    def _set_alarm(self) -> None:
        if self.closed or self.record.stage not in (Stage.OPEN, Stage.LIVE):
            self._alarm.set(None)
        elif not self.absent:
            self._alarm.set(min(filter(None, map(self.clocks.deadline, SEATS)), default=None))
        elif self._alarm.due is None:
            self._alarm.set(self.clock.now() + PAUSE_LIMIT)

    def _time_up(self) -> None:
        if self.record.stage is Stage.OPEN:
            self.cancel()
            return
        try:
            position = self.match.position
        except Refusal:
            return
        left = self.clocks.read()
        late = [seat for seat in self.people if self.clocks.running[seat] and left[seat] < 1]
        if late and not self.absent:
            self._end(self.outcome_of_leaving(max(late, key=position.cards_behind), Ending.TIMED_OUT))
        else:  # nobody came back, or the computer is waiting for a frame that can't be delivered
            self._end(Outcome(Ending.ABANDONED, None, counts=False))

    # Showing

    def redraw(self, seat: Seat | None = None) -> None:
        for watcher in self.watchers:
            watcher(seat)

    def shown(self, position: Position[Any, Any]) -> None:
        """A frame of this position has reached the table's public message."""
        if self.closed or self.record.stage is not Stage.LIVE:
            return
        self.controls.shown(position.observe(None))
        if self._computer and position is self.match.position and not self.clocks.holds:
            self._computer.see(position)

    def _stop_computer(self) -> None:
        if computer := self.__dict__.get("_computer"):
            computer.stand_still()

    def close(self) -> None:
        """Stop for good: the game is over, or no longer this process's to play."""
        if not self.closed:
            self.ledger.closed = True
            self._stop_computer()
            self._set_alarm()
            self.redraw()

    # Storing

    def _commit(self, *, news: bool = True, **changes: Any) -> None:
        if self.closed:
            return
        stage = changes.get("stage", self.record.stage)
        if news:
            owing = [self.controls.owes_move(seat) for seat in SEATS] if stage is Stage.LIVE else None
            self.clocks.run(owing or (False, stage is Stage.OPEN))
        self.ledger.record = replace(
            self.record,
            time_left=self.clocks.read(),
            running=self.clocks.running,
            clock_at=self.clock.now(),
            **changes,
        )
        self._set_alarm()
        if news:
            self.ledger.when_stored(self.redraw)
        self._save(self)

    def was_stored(self, sent: GameRecord, stored: GameRecord) -> None:
        self.ledger.last_stored = stored
        if stored.stage is Stage.OVER and stored.log != self.record.log:
            self._match = None  # an earlier commit, whose answer was lost, had already ended it
        if self.record is sent or stored.stage is Stage.OVER:
            self.ledger.settle(stored)
            if stored.stage in (Stage.OVER, Stage.CANCELLED):
                self.close()
            self.ledger.tell()

    def was_not_stored(self, trouble: str, *, lost: bool = False) -> None:
        """Go back to the last stored record; or close, if there is none or the game is `lost` to us."""
        before = self.ledger.last_stored
        self.ledger.settle(before or self.record, trouble)
        self._match = None
        if lost or before is None:
            self.close()
        else:
            self._most_moves = len(before.log.split())
            self.clocks.run(before.running)
            self.clocks.give_back(RETRY_GRACE)
            self._stop_computer()
            self._set_alarm()
            self.redraw()
        self.ledger.tell()
