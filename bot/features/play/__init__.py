"""At the table: taps, typed moves, showing a game again, leaving it, and looking back on it."""

from bot.chat.buttons import DISMISS
from bot.core.app import App
from bot.core.feature import Feature
from bot.features.play import commands, finished, leaving, playing, showing
from bot.features.play.commands import LeaveQuestions
from bot.features.play.finished import page_frames
from bot.features.play.leaving import ask_to_leave
from bot.features.play.playing import NEXT_GAME, next_game_button
from bot.features.play.showing import open_hand
from bot.table import button_ids as ids

__all__ = [
    "FEATURE",
    "NEXT_GAME",
    "LeaveQuestions",
    "ask_to_leave",
    "next_game_button",
    "open_hand",
    "page_frames",
]


def _set_up(app: App) -> None:
    app.add_part(playing.ChosenMoves(app.clock))
    app.add_part(LeaveQuestions())


FEATURE = Feature(
    commands=[commands.play, commands.table, commands.leave],
    buttons={
        ids.TAP: playing.tap,
        playing.PLAY: playing.play_chosen,
        ids.HAND: open_hand,
        ids.COME_BACK: showing.come_back,
        ids.TABLE: showing.repost,
        ids.LEAVE: ask_to_leave,
        ids.RESIGN: leaving.ask_to_resign,
        leaving.QUIT: leaving.confirm,
        DISMISS: leaving.dismiss,
        ids.REVIEW: finished.review,
        ids.REPLAY: finished.replay,
    },
    set_up=_set_up,
)
