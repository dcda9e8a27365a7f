"""`/games`, and **Next game** after a turn."""

from functools import partial

from bot.core.app import App
from bot.core.feature import Feature
from bot.features.my_games import command
from bot.features.my_games.command import MY_GAMES, FirstSections
from bot.features.play import NEXT_GAME, next_game_button

__all__ = ["FEATURE", "MY_GAMES", "FirstSections"]


def _set_up(app: App) -> None:
    app.add_part(FirstSections())
    app.lobby.additions.buttons.append(partial(next_game_button, app.lobby))


FEATURE = Feature(
    commands=[command.games],
    buttons={
        MY_GAMES: command.show_games,
        command.GAMES_PAGE: command.turn_page,
        NEXT_GAME: command.next_game,
    },
    set_up=_set_up,
)
