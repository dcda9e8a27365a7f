"""The computer's seat: when it moves. What it plays is the game's own business."""

import random
from typing import Any

from bot.chat.clock import Alarm
from bot.table.local_game import LocalGame
from engine.game import Position, Seat

SPREAD = 0.55
"""The standard deviation of the logarithm of its reaction times in a race.

A steadier computer would be a walkover or hopeless for players whose pace falls between two levels.
"""

MOST_ALLOWED = 0.6
"""The largest share of a reaction time that may pass while its own frame is on the way."""


class ComputerSeat:
    """Times a computer player's moves, so that lag slows it as much as it slows a person.

    Its reaction time starts when Discord confirms a frame that shows it a move. That comes as long after
    the frame is there as a click takes to reach us, which allows for the round trip. It stands still
    whenever the table has moved on and the frame for that is still on its way, and never moves meanwhile.

    In a race, a move of its own may leave the opponent's alone. They go on thinking while that frame
    travels, so that time counts towards its next reaction too.
    """

    def __init__(self, table: LocalGame, seat: Seat) -> None:
        self._table = table
        self._seat = seat
        self._random = random.Random(table.record.seed)
        self._alarm = Alarm(table.steady_clock, self._act)
        self._plan: Any = None
        self._wait = 0.0
        self._thinking_ahead_since: float | None = None

    def stand_still(self) -> None:
        """Stop the reaction time, and keep what is left of it for the next `see`."""
        now = self._table.steady_clock.now()
        if self._alarm.due is not None:
            self._wait = self._alarm.due - now
            self._alarm.set(None)
        elif self._thinking_ahead_since is not None:
            self._wait -= min(now - self._thinking_ahead_since, self._wait * MOST_ALLOWED)
            self._thinking_ahead_since = None

    def see(self, position: Position[Any, Any]) -> None:
        """The table's current position has been delivered."""
        if self._alarm.due is not None:
            return
        self.stand_still()
        if self._plan not in position.legal_moves(self._seat):
            self._make_plan(position)
        if self._plan is not None:
            self._alarm.set(self._table.steady_clock.now() + self._wait)

    def _make_plan(self, position: Position[Any, Any]) -> None:
        pace = self._table.record.computer_pace
        assert pace
        self._plan = self._choose(position, self._seat)
        races = self._table.game.pacing.computer_races
        self._wait = pace * self._random.lognormvariate(0, SPREAD) if races else pace

    def _choose(self, position: Position[Any, Any], seat: Seat) -> Any:
        group = self._table.game.group
        level = self._table.record.players[self._seat].level or (group and group.level)
        assert level
        if not position.legal_moves(seat):
            return None
        return self._table.game.choose(position.observe(seat), seat, level)

    def _act(self) -> None:
        table, opponent = self._table, 1 - self._seat
        move, self._plan = self._plan, None
        # A race's table is open to both seats, so this guess at the opponent's move peeks at nothing.
        theirs = self._choose(table.match.position, opponent) if table.game.pacing.computer_races else None
        table.move(self._seat, move)
        if theirs is not None and theirs in table.match.position.legal_moves(opponent):
            self._make_plan(table.match.position)
            self._thinking_ahead_since = table.steady_clock.now()
