"""A guided lesson: a game's real board and buttons, on prepared positions. Nothing is stored."""

from collections.abc import Callable
from typing import Any

from bot.chat.clock import Clock, Moment
from bot.table.game import Game, LessonStep
from bot.table.lobby import Visitor
from bot.table.local_game import LocalGame
from bot.table.records import GameRecord, Player, Stage
from bot.table.state import GameState
from bot.table.turn_clocks import Hold
from engine.game import Position
from engine.match import Match
from engine.text import msg


class Lesson:
    def __init__(self, game: Game, visitor: Visitor, clock: Clock, redraw: Callable[[], None]) -> None:
        self.game = game
        self._steps_left = list(game.guide.lesson)
        self.correction = ""
        self._clock = clock
        self._redraw = redraw
        record = GameRecord(
            id="lesson",
            game=game.name,
            stage=Stage.LIVE,
            seed=b"",
            size=game.default_size,
            time_limit=game.computer_time_limit,
            players=(visitor.player, Player(msg("Opponent"))),
            place=visitor.place,
            shard=visitor.shard,
            started_at=clock.now(),
        )
        self._seated = GameState.of(game, record, Moment.now(clock), Hold.LESSON)
        assert game.guide.lesson[0].position
        self.table = self._start_from(game.guide.lesson[0].position)

    @property
    def step(self) -> LessonStep | None:
        """None once the lesson is finished."""
        return next(iter(self._steps_left), None)

    @property
    def steps_done(self) -> int:
        return len(self.game.guide.lesson) - len(self._steps_left)

    def tap(self, button: str) -> None:
        """The step's move leads on to the next step. Any other move is explained and taken back."""
        step, before = self.step, self.table.match
        if step is None:
            return
        self.correction = ""
        self.table.controls.tap(0, button)
        after = self.table.match
        if len(after.entries) > len(before.entries) and self._tick_off(after.entries[-1].move):
            if self.step and self.step is not step and self.step.position:
                self.table = self._start_from(self.step.position)
        elif after is not before:
            self.correction = step.mistake or msg("That's allowed in a real game, but try the move above.")
            self.table = self._start_from(before.position)

    def _tick_off(self, move: object) -> bool:
        """Remove the step that asks for this move, with any optional ones before it. False if none does."""
        for at, step in enumerate(self._steps_left):
            is_due = all(earlier.optional for earlier in self._steps_left[:at])
            if move in step.moves and (is_due or step.optional):
                del self._steps_left[0 if is_due else at : at + 1]
                return True
        return False

    def _start_from(self, position: Position[Any, Any]) -> LocalGame:
        state = self._seated.with_match(Match.replay(position), Moment.now(self._clock))
        table = LocalGame(state, self._clock)
        table.watchers.append(lambda _: self._redraw())
        return table
