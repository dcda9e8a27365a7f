"""A thread for each table, in servers that want one."""

from bot.core.app import App
from bot.core.feature import Feature
from bot.features.threads.placing import TableThreads

__all__ = ["FEATURE", "TableThreads"]


def _set_up(app: App) -> None:
    app.lobby.on_finish.append(app.add_part(TableThreads(app)).game_finished)


FEATURE = Feature(set_up=_set_up)
