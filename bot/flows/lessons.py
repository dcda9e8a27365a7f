"""Lessons in progress, each on its learner's private message."""

from dataclasses import replace
from functools import partial

from bot.messages.frame import Frame
from bot.messages.gate import FrameGate
from bot.messages.table_frames import addressed, illustrated
from bot.messages.writer import Writer
from bot.play.board import Button, Style
from bot.play.clock import Alarm, Clock
from bot.play.game import Game
from bot.play.lesson import Lesson
from bot.play.lobby import Lobby, Visitor
from bot.store.records import Preferences

FORGOTTEN_AFTER = 1800
"""Seconds without a tap. A tap after that starts the lesson again."""


class LessonScreen:
    def __init__(
        self,
        game: Game,
        visitor: Visitor,
        preferences: Preferences,
        lobby: Lobby,
        clock: Clock,
        gate: FrameGate,
    ) -> None:
        self._game_here = partial(lobby.in_channel, visitor.user_id, visitor.place)
        self.writer = Writer(self._frame, clock, gate)
        self._lesson = Lesson(game, visitor, clock, self.writer.refresh)
        self._preferences = preferences

    def tap(self, button: str) -> None:
        self._lesson.tap(button)
        self.writer.refresh()

    def aside(self, button: str) -> str | None:
        return self._lesson.table.controls.aside(button)

    def _frame(self) -> Frame:
        lesson, game = self._lesson, self._lesson.game
        if lesson.step is None:
            play = Button(f"start:{game.name}", f"Play the computer ({game.levels[0].title})", Style.GREEN)
            if (table := self._game_here()) and table.game is game and table.untouched:
                play = play._replace(id=f"{play.id}:{table.id}")
            elif table:
                play = Button(f"table:{table.id}", "Back to your game", Style.GREEN)
            return Frame(f"### 🎓 That's {game.title}!\n{game.lesson_summary}", [[play]])
        board = lesson.table.controls.board(0)
        lines = [
            f"-# Learn {game.title} · step {lesson.steps_done + 1} of {len(game.lesson)}",
            lesson.step.text,
        ]
        lines.append(lesson.correction or board.note or "\u200b")
        frame = Frame("\n".join(lines), addressed([*board.rows, board.actions], f"lesson:{game.name}"))
        shown = partial(lesson.table.shown, lesson.table.match.position)
        return illustrated(replace(frame, on_shown=shown), board, [self._preferences])


class Lessons:
    """At most one per person; starting another replaces it."""

    def __init__(self, lobby: Lobby, clock: Clock, gate: FrameGate) -> None:
        self._lobby = lobby
        self._clock = clock
        self._gate = gate
        self._open: dict[int, tuple[int | None, LessonScreen, Alarm]] = {}

    def start(
        self, game: Game, visitor: Visitor, preferences: Preferences, message_id: int | None
    ) -> LessonScreen:
        self.end(visitor.user_id)
        screen = LessonScreen(game, visitor, preferences, self._lobby, self._clock, self._gate)
        self._open[visitor.user_id] = (
            message_id,
            screen,
            Alarm(self._clock, partial(self.end, visitor.user_id)),
        )
        self.find(visitor.user_id, message_id)
        screen.writer.refresh()
        return screen

    def find(self, user_id: int, message_id: int | None) -> LessonScreen | None:
        if user_id not in self._open or self._open[user_id][0] != message_id:
            return None
        _, screen, expiry = self._open[user_id]
        expiry.set(self._clock.now() + FORGOTTEN_AFTER)
        return screen

    def end(self, user_id: int) -> None:
        if user_id in self._open:
            self._open.pop(user_id)[2].set(None)
