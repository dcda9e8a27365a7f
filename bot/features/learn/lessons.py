"""Lessons in progress, each on its learner's private message."""

from functools import partial

from cachetools import TTLCache

from bot.chat.buttons import WORD, Button, ButtonKind, Style
from bot.chat.clock import steady
from bot.chat.frame import Frame
from bot.chat.lines import as_tall_as, block, line, small, stacked
from bot.chat.writer import Writer
from bot.core.app import App
from bot.features.learn.lesson import Lesson
from bot.table import button_ids as ids
from bot.table.board import Board, Words, short_names
from bot.table.game import Game, LessonStep
from bot.table.lobby import Visitor
from bot.table.messages.status import seat_lines
from bot.table.messages.table_frames import addressed, board_frame
from bot.table.records import Preferences
from engine.text import msg

LESSON = ButtonKind[str, str]("lesson", WORD, WORD)
"""A game's name, and a button of its board."""

FORGOTTEN_AFTER = 1800
"""Seconds without a tap. A tap after that starts the lesson again."""

MOST_LESSONS = 10_000
"""With more at once, the longest untouched starts again at its next tap."""

NOTE_HEIGHT = 2


class LessonScreen:
    def __init__(
        self, app: App, game: Game, visitor: Visitor, preferences: Preferences, message_id: int | None
    ) -> None:
        self.message_id = message_id
        language = app.languages.given(preferences.language, visitor.user_id)
        self._game_here = partial(app.lobby.in_channel, visitor.user_id, visitor.place)
        self.writer = Writer(lambda: self._frame().by_default_in(language), app.clock, app.gate)
        self._lesson = Lesson(game, visitor, app.clock, self.writer.refresh)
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
            if (table := self._game_here()) and table.game is game:
                back = Button(ids.TABLE.id(table.id), msg("Back to your game"), Style.GREEN)
                play = (
                    play._replace(id=ids.START_INSTEAD.id(game.name, table.id)) if table.untouched else back
                )
            return Frame(
                stacked(msg("### 🎓 That's {game}!", game=game.title), game.guide.lesson_summary), [[play]]
            )
        board = lesson.table.controls.board(0)
        rows = addressed([*board.rows, board.actions], partial(LESSON.id, game.name))
        shown = partial(lesson.table.shown, lesson.table.match.position)
        return board_frame(partial(self._text, lesson.step, board), rows, board, [self._preferences], shown)

    def _text(self, step: LessonStep, board: Board, words: Words | None) -> str:
        """Every step is given the height of the longest, so that the buttons stay put."""
        lesson, steps = self._lesson, self._lesson.game.guide.lesson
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

    def __init__(self, app: App) -> None:
        self._app = app
        self._open = TTLCache[int, LessonScreen](MOST_LESSONS, FORGOTTEN_AFTER, steady(app.clock).now)

    def start(
        self, game: Game, visitor: Visitor, preferences: Preferences, message_id: int | None
    ) -> LessonScreen:
        self._open[visitor.user_id] = screen = LessonScreen(self._app, game, visitor, preferences, message_id)
        screen.writer.refresh()
        return screen

    def find(self, user_id: int, message_id: int | None) -> LessonScreen | None:
        """The person's lesson, if it is on that message. It is then kept for longer."""
        screen = self._open.get(user_id)
        if screen is None or screen.message_id != message_id:
            return None
        self._open[user_id] = screen
        return screen

    async def end(self, user_id: int) -> None:
        self._open.pop(user_id, None)
