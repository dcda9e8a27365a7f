"""Lessons in progress, each on its learner's private message."""

from functools import partial

from bot.chat.clock import Alarm, Clock, steady
from bot.chat.frame import Frame
from bot.chat.gate import FrameGate
from bot.chat.lines import as_tall_as, block, line, short_names, small, stacked
from bot.chat.writer import Writer
from bot.features.learn.lesson import Lesson
from bot.table import button_ids as ids
from bot.table.board import Board, Button, Style, Words
from bot.table.game import Game, LessonStep
from bot.table.lobby import Lobby, Visitor
from bot.table.messages.status import seat_lines
from bot.table.messages.table_frames import addressed, board_frame
from bot.table.records import Preferences
from engine.text import msg

FORGOTTEN_AFTER = 1800
"""Seconds without a tap. A tap after that starts the lesson again."""

NOTE_HEIGHT = 2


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
        language = lobby.languages.given(preferences.language, visitor.user_id)
        self._game_here = partial(lobby.in_channel, visitor.user_id, visitor.place)
        self.writer = Writer(lambda: self._frame().by_default_in(language), clock, gate)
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
            play = Button(
                ids.START.id(game.name),
                msg("Play the computer ({level})", level=game.levels[0].title),
                Style.GREEN,
            )
            if (table := self._game_here()) and table.game is game and table.untouched:
                play = play._replace(id=ids.START_INSTEAD.id(game.name, table.id))
            elif table:
                play = Button(ids.TABLE.id(table.id), msg("Back to your game"), Style.GREEN)
            return Frame(
                stacked(msg("### 🎓 That's {game}!", game=game.title), game.lesson_summary), [[play]]
            )
        board = lesson.table.controls.board(0)
        rows = addressed([*board.rows, board.actions], partial(ids.LESSON.id, game.name))
        shown = partial(lesson.table.shown, lesson.table.match.position)
        return board_frame(partial(self._text, lesson.step, board), rows, board, [self._preferences], shown)

    def _text(self, step: LessonStep, board: Board, words: Words | None) -> str:
        """Every step is given the height of the longest, so that the buttons stay put."""
        lesson, steps = self._lesson, self._lesson.game.lesson
        progress = msg(
            "{game} · step {step} of {steps}",
            game=lesson.game.title,
            step=lesson.steps_done + 1,
            steps=len(steps),
        )
        table = seat_lines(short_names(lesson.table.display_names), board, 0, words) if words else []
        return stacked(
            small(progress),
            *map(line, table),
            as_tall_as([each.text for each in steps], step.text),
            block(NOTE_HEIGHT, lesson.correction or board.note),
        )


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
        expiry = Alarm(steady(self._clock), partial(self.end, visitor.user_id))
        self._open[visitor.user_id] = (message_id, screen, expiry)
        self.keep(visitor.user_id)
        screen.writer.refresh()
        return screen

    def find(self, user_id: int, message_id: int | None) -> LessonScreen | None:
        """The person's lesson, if it is on that message."""
        on_message, screen, _ = self._open.get(user_id, (None, None, None))
        return screen if on_message == message_id else None

    def keep(self, user_id: int) -> None:
        """Restart the timer after which the person's lesson is forgotten."""
        if user_id in self._open:
            self._open[user_id][2].set_after(FORGOTTEN_AFTER)

    def end(self, user_id: int) -> None:
        if user_id in self._open:
            self._open.pop(user_id)[2].set(None)
