"""A game at one moment, as an immutable value: its record, its match and its clocks."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

from bot.chat.clock import Moment
from bot.chat.markup import plain
from bot.chat.refusal import Refusal
from bot.table.game import Game
from bot.table.records import ALL_IDLE, Attendance, GameRecord, Place, Player, Stage
from bot.table.turn_clocks import Clocks, Hold
from engine.cards import with_item
from engine.game import Ending, IllegalMove, Outcome, Seat
from engine.match import Entry, Match
from engine.text import msg

PAUSE_LIMIT = 3600
"""Seconds that a paused or stranded game waits for its players, or a turn's length if that is longer."""

_AWAITING_PLAYERS = frozenset({Hold.PAUSED, Hold.STRANDED})
_AFTER_A_TURN = {Attendance.LATE: Attendance.WAS_LATE, Attendance.WAS_LATE: Attendance.PRESENT}
_NOT_STORED = frozenset({Hold.OFFLINE, Hold.UNSTORED})
"""Holds that a record doesn't mention: downtime is known from heartbeats, and storing ends `UNSTORED`."""


class DamagedGame(Refusal):
    def __init__(self) -> None:
        super().__init__(msg("This game's saved moves are damaged, so it can't go on. It won't count."))


class _Replay:
    """A record's match, replayed on first use so that thousands of waiting games cost nothing at start."""

    def __init__(self, game: Game, record: GameRecord, match: Match[Any] | None = None) -> None:
        self._game, self._record = game, record
        if match:
            self.match = match

    @cached_property
    def match(self) -> Match[Any]:
        try:
            return self._game.match(self._record)
        except ValueError:
            raise DamagedGame from None


@dataclass(frozen=True, slots=True, repr=False)
class GameState:
    """Every change returns a new state, so taking one back is keeping the old state."""

    game: Game
    record: GameRecord
    """Its clock fields are a copy for storage, which `stamped` brings up to date."""
    clocks: Clocks
    _replay: _Replay
    _most_moves: int
    """The length that the log has reached, counting moves that were then undone."""
    _waiting_since: float
    """When the game was paused or stranded, or if later when somebody last moved."""
    absent: frozenset[Seat] = frozenset()
    """Who has yet to tap a paused race."""
    pause_reason: str = ""
    """A short line that says why, while anyone is `absent`."""
    cancelled_by: Seat | None = None

    @classmethod
    def of(cls, game: Game, record: GameRecord, now: Moment, *holds: Hold) -> Self:
        clocks = Clocks.resumed(record, now, frozenset(holds))
        return cls(game, record, clocks, _Replay(game, record), _moves(record), now.steady)

    # Queries

    @property
    def match(self) -> Match[Any]:
        """Raises `DamagedGame`."""
        return self._replay.match

    @property
    def names(self) -> Sequence[str]:
        """The players' names, safe to put in a message."""
        return [plain(name) for name in self.record.shown_names]

    @property
    def people(self) -> list[Seat]:
        return [seat for seat, player in enumerate(self.record.players) if player.user_id is not None]

    @property
    def computers(self) -> list[Seat]:
        """The seats that the computer plays now: its own, and those that it keeps for people."""
        return [seat for seat, player in enumerate(self.record.players) if player.level or player.is_kept]

    @property
    def between_people(self) -> bool:
        """Whether more than one seat is a person's, or may yet be. Leaving changes nothing."""
        begun = self.record.stage in (Stage.LIVE, Stage.OVER)
        return not begun or sum(player.level is None for player in self.record.players) > 1

    @property
    def unattended(self) -> bool:
        """Whether the computer is keeping every person's seat. It then waits for one of them to come back."""
        return all(player.level or player.is_away or player.has_left for player in self.record.players)

    @property
    def awaits_players(self) -> bool:
        """Whether the game is paused, stranded or unattended. If it ends meanwhile, it doesn't count."""
        return self.unattended or not _AWAITING_PLAYERS.isdisjoint(self.clocks.holds)

    @property
    def due(self) -> float | None:
        """The steady time at which to call `time_out`, if there is one."""
        if self.record.stage not in (Stage.OPEN, Stage.LIVE):
            return None
        if self.awaits_players:
            return self._waiting_since + max(PAUSE_LIMIT, self.record.time_limit)
        return min(
            [due for due in map(self.clocks.deadline, self.clocks.seats) if due is not None], default=None
        )

    @property
    def may_resign(self) -> bool:
        """True in a game for two, once both have moved."""
        record, log = self.record, f" {self.record.log}"
        return record.stage is Stage.LIVE and not record.is_group and " 0" in log and " 1" in log

    def awaits(self, seat: Seat) -> bool:
        """Whether the seat's person has a move to make, or in a paused race has yet to come back."""
        if self.record.stage is not Stage.LIVE or self.record.players[seat].is_kept:
            return False
        return seat in self.absent if self.absent else self.record.running[seat]

    def outcome_of_leaving(self, seat: Seat, ending: Ending = Ending.LEFT) -> Outcome:
        if self.awaits_players or self.record.is_group:
            return Outcome(ending, None, counts=False, leaver=seat)
        return self.match.outcome_of_leaving(seat, ending)

    def goes_on_without(self, seat: Seat) -> bool:
        """Whether this is a group's table, with another person who hasn't left it."""
        others = [self.record.players[each] for each in self.people if each != seat]
        return self.record.is_group and not all(player.has_left for player in others)

    # Changes to the game

    def begin(self, players: tuple[Player, ...], now: Moment, *, rated: bool) -> Self:
        """The challenge has been accepted, or the group's table starts."""
        record = replace(self.record, stage=Stage.LIVE, players=players, rated=rated, code=None)
        begun = self.with_record(replace(record, started_at=now.unix))
        return replace(begun, clocks=self.clocks.refilled(now.steady, *self.clocks.seats))

    def cancel(self, by: Seat | None) -> Self:
        """The challenge was withdrawn or declined by that seat, or for None has expired."""
        return replace(self, record=replace(self.record, stage=Stage.CANCELLED), cancelled_by=by)

    def play(self, entry: Entry, now: Moment) -> Self:
        """Raises `IllegalMove`."""
        self._require_play()
        match, state = self.match.play(entry), self
        attendance = self.record.players[entry.seat].attendance
        if attendance in _AFTER_A_TURN and not self._same_turn(match, entry.seat):
            state = self._with_attendance(entry.seat, _AFTER_A_TURN[attendance], now)
        return state.with_match(
            match,
            now,
            clocks=self._clocks_after(match, entry.seat, now.steady),
            _most_moves=len(match.entries) if self._is_progress(match, entry.seat) else self._most_moves,
            _waiting_since=now.steady,
        )

    def undo(self, seat: Seat, now: Moment) -> Self:
        """Raises `IllegalMove`."""
        self._require_play()
        return self.with_match(self.match.undo(seat), now)

    def leave(self, seat: Seat, now: Moment) -> Self:
        if self.goes_on_without(seat):
            return self._with_attendance(seat, Attendance.LEFT, now)
        return self.end(self.outcome_of_leaving(seat), now)

    def come_back(self, seat: Seat, now: Moment) -> Self:
        """A person who is away takes their seat back from the computer."""
        return self._with_attendance(seat, Attendance.PRESENT, now)

    def resign(self, seat: Seat, now: Moment) -> Self:
        return self.end(Outcome(Ending.RESIGNED, 1 - seat, leaver=seat), now)

    def time_out(self, now: Moment) -> Self:
        """The state once the time in `due` has passed."""
        if self.record.stage is Stage.OPEN:
            return self.cancel(None)
        left = self.clocks.left_at(now.steady)
        playing = [seat for seat in self.people if seat not in self.computers]
        late = [seat for seat in playing if self.clocks.running[seat] and left[seat] < 1]
        if self.awaits_players or (self.record.is_group and not late):
            return self.end(Outcome(Ending.ABANDONED, None, counts=False), now)
        if self.record.is_group:
            again = self.record.players[late[0]].attendance is Attendance.WAS_LATE
            return self._with_attendance(late[0], Attendance.AWAY if again else Attendance.LATE, now)
        # The computer is late only if the table was deleted, and its opponent chose not to post it again.
        leaver = max(late or self.people, key=self.match.position.cards_behind)
        idle = [
            seat for seat in self.people if self.clocks.running[seat] and left[seat] < self.clocks.limit / 2
        ]
        return self.noting_idle(idle).end(self.outcome_of_leaving(leaver, Ending.TIMED_OUT), now)

    def noting_idle(self, seats: Sequence[Seat]) -> Self:
        everyone = len(seats) == len(self.record.players)
        return self.changed(details={**self.record.details, ALL_IDLE: True}) if everyone else self

    def end(self, outcome: Outcome, now: Moment) -> Self:
        """Every ending comes through here."""
        record = replace(self.record, stage=Stage.OVER, outcome=outcome, ended_at=now.unix)
        return replace(self, record=record)

    def with_match(self, match: Match[Any], now: Moment, **changes: Any) -> Self:
        """With other moves made. `changes` are to other fields of the state."""
        record = replace(self.record, log=match.log, final_position=match.position.outcome and match.position)
        state = replace(self, record=record, _replay=_Replay(self.game, record, match), **changes)
        return state.end(match.position.outcome, now) if match.position.outcome else state

    def with_message(self, place: Place, message_id: int | None) -> Self:
        if self.record.place.own_thread and place.channel_id == self.record.place.channel_id:
            place = self.record.place  # a visitor's place doesn't say whose thread it is
        if self.record.private:  # no route through a channel leads to a private message
            place = replace(place, bot_present=False)
        return self.changed(place=place, message_id=message_id)

    def with_player(self, seat: Seat, player: Player) -> Self:
        return self.changed(players=with_item(self.record.players, seat, player))

    def changed(self, **fields: Any) -> Self:
        """With these fields of the record replaced. They must not concern its moves or clocks."""
        return replace(self, record=replace(self.record, **fields))

    # Changes to the clocks

    def with_clocks(self, clocks: Clocks) -> Self:
        return replace(self, clocks=clocks)

    def hold(self, reason: Hold, give_back: float, now: Moment) -> Self:
        clocks = self.clocks.with_holds(self.clocks.holds | {reason}, now.steady)
        since = self._waiting_since if self.awaits_players else now.steady
        return replace(
            self, clocks=clocks.given_back(give_back, now.steady, *self.clocks.seats), _waiting_since=since
        )

    def release(self, reason: Hold, now: Moment) -> Self:
        return self.with_clocks(self.clocks.with_holds(self.clocks.holds - {reason}, now.steady))

    def pause(self, reason: str, now: Moment, *seats: Seat) -> Self:
        """Wait for these seats, or else for every person, to tap; and then go on with full clocks."""
        held = self.hold(Hold.PAUSED, self.record.time_limit, now)
        return replace(held, absent=frozenset(seats or self.people), pause_reason=reason)

    def attend(self, seat: Seat, now: Moment) -> Self:
        state = replace(self, absent=self.absent - {seat})
        return state if state.absent else state.release(Hold.PAUSED, now)

    # Storage

    def stamped(self, running: Sequence[bool], now: Moment) -> Self:
        """With these seats' clocks running from now on, and the clocks written into the record."""
        clocks = self.clocks.with_running(running, now.steady)
        record = replace(
            self.record,
            time_left=clocks.left,
            running=clocks.running,
            clock_at=now.unix,
            held=not clocks.holds <= _NOT_STORED,
            stranded=Hold.STRANDED in clocks.holds,
        )
        return replace(self, record=record, clocks=clocks)

    def with_record(self, record: GameRecord) -> Self:
        """With another version of this game's record, and the same clocks."""
        state = replace(self, record=record)
        if record.log == self.record.log:
            return state
        return replace(state, _replay=_Replay(self.game, record), _most_moves=_moves(record))

    def instead_of(self, refused: Self, now: Moment) -> Self:
        """This state in place of a later one that couldn't be stored. Holds and the pause go on."""
        clocks = refused.clocks.with_running(self.record.running, now.steady)
        paused = replace(self, absent=refused.absent, pause_reason=refused.pause_reason)
        return replace(paused, clocks=clocks, _waiting_since=refused._waiting_since)

    def without_match(self) -> Self:
        """The same state, using less memory until its match is next needed."""
        return replace(self, _replay=_Replay(self.game, self.record))

    def _require_play(self) -> None:
        if self.record.stage is not Stage.LIVE:
            raise IllegalMove(msg("This game isn't being played."))
        if self.absent:
            raise IllegalMove(msg("The game is paused until its players tap the table."))

    def _with_attendance(self, seat: Seat, attendance: Attendance, now: Moment) -> Self:
        """Whoever plays the seat from now on has a full clock."""
        state = self.with_player(seat, replace(self.record.players[seat], attendance=attendance))
        return replace(state, clocks=self.clocks.refilled(now.steady, seat), _waiting_since=now.steady)

    def _same_turn(self, match: Match[Any], seat: Seat) -> bool:
        turn_of = self.game.turn_of
        return bool(match.position.owes_move(seat)) and (
            not turn_of or turn_of(match.position) == turn_of(self.match.position)
        )

    def _is_progress(self, match: Match[Any], seat: Seat) -> bool:
        """False for a play in place of one that was undone, so that playing and undoing buys no time."""
        return len(match.entries) > self._most_moves or not match.position.may_undo(seat)

    def _clocks_after(self, match: Match[Any], seat: Seat, now: float) -> Clocks:
        clocks = self.clocks.refilled(now, *computers) if (computers := self.computers) else self.clocks
        seconds_back = self.game.pacing.seconds_back
        if seconds_back is None or not self._same_turn(match, seat):
            return clocks.refilled(now, seat)
        return clocks.given_back(seconds_back if self._is_progress(match, seat) else 0, now, seat)


def _moves(record: GameRecord) -> int:
    return len(record.log.split())
