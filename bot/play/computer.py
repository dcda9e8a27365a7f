"""The computer's seat: when it moves. What it plays is the game's own business."""

import random
from typing import TYPE_CHECKING, Any

from bot.play.clock import Alarm
from engine.game import Position, Seat

if TYPE_CHECKING:
    from bot.play.table import Table

SPREAD = 0.3
"""The standard deviation of the logarithm of its reaction times in a race."""

MOST_ALLOWED = 0.6
"""The largest share of a reaction time that waiting for its own frame may stand in for."""


class ComputerSeat:
    """Reacts to delivered frames, as a person does.

    Its reaction time starts when a frame shows it a move, and stands still whenever the table has moved
    on and the frame for that is still on its way. So lag slows it in step with its opponent.
    """

    def __init__(self, table: "Table", seat: Seat) -> None:
        self._table = table
        self._seat = seat
        self._random = random.Random(table.record.seed)
        self._alarm = Alarm(table.clock, self._act)
        self._plan: Any = None
        self._wait = 0.0
        self._moved_at: float | None = None

    def stand_still(self) -> None:
        if self._alarm.due is not None:
            self._wait = self._alarm.due - self._table.clock.now()
            self._alarm.set(None)

    def see(self, position: Position[Any, Any]) -> None:
        """The table's current position has been delivered."""
        if self._alarm.due is not None:
            return
        table, now = self._table, self._table.clock.now()
        if self._plan not in position.legal_moves(self._seat):
            level = table.record.players[self._seat].level
            assert level
            owed = position.legal_moves(self._seat)
            self._plan = table.game.choose(position.observe(self._seat), self._seat, level) if owed else None
            self._wait = self._reaction_time(0 if self._moved_at is None else now - self._moved_at)
        self._moved_at = None
        if self._plan is not None:
            self._alarm.set(now + self._wait)

    def _reaction_time(self, round_trip: float) -> float:
        """Having stood still for the opponent's frames, it doesn't also pay for the round trip of its own."""
        pace = self._table.record.computer_pace
        assert pace
        if not self._table.game.realtime:
            return pace
        reaction = pace * self._random.lognormvariate(0, SPREAD)
        return reaction - min(round_trip, reaction * MOST_ALLOWED)

    def _act(self) -> None:
        move, self._plan = self._plan, None
        self._moved_at = self._table.clock.now()
        self._table.move(self._seat, move)
