"""A game's state with its controls, in memory only: all that a lesson or a finished game needs."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import Any

from bot.chat.buttons import Button
from bot.chat.clock import Clock, Moment, steady
from bot.table.event import Event
from bot.table.game import Controls, Game
from bot.table.records import GameRecord, Preferences, Stage
from bot.table.state import GameState
from engine.game import Ending, IllegalMove, Outcome, Position, Seat
from engine.match import Entry, Match
from engine.text import msg, msg_as

_DEFAULTS = Preferences()
_NO_EVENT = Event()


@dataclass(frozen=True, slots=True)
class Additions:
    """What features add to every table's messages."""

    events: list[Callable[[GameRecord], Event | None]] = field(default_factory=list)
    """Each describes the games whose `origin` it knows."""
    result_lines: list[Callable[[GameRecord], Sequence[str]]] = field(default_factory=list)
    buttons: list[Callable[["LocalGame", Seat | None], Sequence[Button]]] = field(default_factory=list)
    """For the end of a live game's last row, on a seat's private panel or for None the public message."""


class LocalGame:
    """Implements `GameAccess`, where most methods are described. Nothing is stored, and no time runs out."""

    def __init__(self, state: GameState, clock: Clock, additions: Additions | None = None) -> None:
        self.state = state
        self.game: Game = state.game
        self.clock = clock
        self.steady_clock = steady(clock)
        self.additions = additions or Additions()
        self.preferences = [_DEFAULTS] * len(state.clocks.seats)
        self.is_first_game = False
        """Whether one of the players has never had a table before."""
        self.watchers: list[Callable[[Seat | None], None]] = []
        """Called when there is something new to show: to one seat, or for None to everyone."""

    @cached_property
    def controls(self) -> Controls:
        return self.game.controls(self)

    @property
    def record(self) -> GameRecord:
        return self.state.record

    @property
    def id(self) -> str:
        return self.state.record.id

    @property
    def match(self) -> Match[Any]:
        return self.state.match

    @property
    def event(self) -> Event:
        """An empty one, for a game that its players started."""
        if self.record.origin is None:
            return _NO_EVENT
        return next(filter(None, (describe(self.record) for describe in self.additions.events)), _NO_EVENT)

    @property
    def outcome(self) -> Outcome | None:
        """The result as it is shown. An event's match has a winner after a forfeit that doesn't count."""
        outcome = self.record.outcome
        return replace(outcome, winner=self.event.winner) if outcome and not outcome.counts else outcome

    @property
    def names(self) -> Sequence[str]:
        return self.state.names

    @property
    def display_names(self) -> Sequence[str]:
        former = msg_as("a former player, short enough for a picture", "Ex-player")
        named = zip(self.record.players, self.record.shown_names, strict=True)
        return [former if player.is_erased else name for player, name in named]

    @property
    def people(self) -> list[Seat]:
        return self.state.people

    @property
    def kept(self) -> list[Seat]:
        return [seat for seat, player in enumerate(self.record.players) if player.is_kept]

    @property
    def between_people(self) -> bool:
        return self.state.between_people

    @property
    def absent(self) -> frozenset[Seat]:
        return self.state.absent

    @property
    def cancelled_by(self) -> Seat | None:
        return self.state.cancelled_by

    @property
    def rated(self) -> bool:
        return self.record.rated

    @property
    def hinted(self) -> bool:
        return self.record.hinted

    @property
    def allows_hints(self) -> bool:
        return not (self.between_people or self.record.is_group) and self.record.origin is None

    @property
    def closed(self) -> bool:
        """Whether the game will never change again here."""
        return self.record.stage in (Stage.OVER, Stage.CANCELLED)

    @property
    def in_play(self) -> bool:
        return self.record.stage is Stage.LIVE and not (self.absent or self.closed)

    @property
    def is_paused_solo_race(self) -> bool:
        """Whether this is a paused race against the computer, which gives way to a race with a person."""
        return bool(self.absent) and not self.between_people

    @property
    def trouble(self) -> str:
        """Why the last change was taken back, if it was."""
        return ""

    @property
    def untouched(self) -> bool:
        """Whether this is a game against the computer that its person has not begun, and can drop freely."""
        moved = any(entry.seat == 0 for entry in self.match.entries)
        return not (self.between_people or self.record.is_group or moved or self.outcome_of_leaving(0).counts)

    def view(self, seat: Seat | None) -> Any:
        """What the seat sees, with the game's result even if that came from leaving or the clock."""
        view = self.match.position.observe(seat)
        return replace(view, outcome=self.outcome) if self.record.outcome else view

    def rules_await(self, seat: Seat) -> bool:
        return bool(self.match.position.owes_move(seat))

    def time_used(self, seat: Seat) -> float | None:
        deadline = self.state.clocks.deadline(seat)
        return None if deadline is None else self.record.time_limit - (deadline - self.steady_clock.now())

    def deadline(self, seat: Seat) -> float | None:
        """The Unix time at which the seat's clock runs out; None while it stands still."""
        deadline = self.state.clocks.deadline(seat)
        return None if deadline is None else self.clock.now() + deadline - self.steady_clock.now()

    def seats(self, user_id: int) -> bool:
        return self.record.is_seated(user_id)

    def require_legal(self, seat: Seat, move: Any) -> None:
        self.match.position.play(seat, move)

    def outcome_of_leaving(self, seat: Seat, ending: Ending = Ending.LEFT) -> Outcome:
        return self.state.outcome_of_leaving(seat, ending)

    # Changes

    def move(self, seat: Seat, move: Any, took: float | None = None) -> None:
        entry = Entry(seat, move, None if took is None else round(took * 1000))
        self._change(self.state.play(entry, self._now))

    def undo(self, seat: Seat) -> None:
        self._change(self.state.undo(seat, self._now))

    def take_hint(self) -> None:
        if not self.allows_hints:
            raise IllegalMove(msg("This game has no hints."))
        self._change(self.state.changed(hinted=True))

    def refill_clock(self, seat: Seat) -> None:
        self.state = self.state.with_clocks(self.state.clocks.refilled(self.steady_clock.now(), seat))

    def touch(self) -> None:
        self._change(self.state)

    def tick(self) -> None:
        self.redraw()

    def redraw(self, seat: Seat | None = None) -> None:
        for watcher in self.watchers:
            watcher(seat)

    def shown(self, position: Position[Any, Any]) -> None:
        """A frame of this position has reached the game's message."""
        if self.record.stage is Stage.LIVE and not self.closed:
            self.controls.shown(position.observe(None))

    @property
    def _now(self) -> Moment:
        return Moment(self.clock.now(), self.steady_clock.now())

    def _change(self, state: GameState) -> None:
        self.state = state
        self.redraw()
