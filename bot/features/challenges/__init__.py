"""Starting a game: against the computer, by a challenge or an open seat, at a group's table, or as a rematch.

A game's own slash command calls `play_computer`, `challenge` or `open_table`.
"""

from bot.core.app import App
from bot.core.feature import Feature
from bot.features.challenges import declines, group_tables, joining, rematch, starting
from bot.features.challenges.group_tables import open_table
from bot.features.challenges.inviting import ChallengePings, challenge
from bot.features.challenges.joining import JOIN
from bot.features.challenges.starting import RATED, is_this_bot, level_choices, play_computer
from bot.table import button_ids as ids
from bot.table.storage.callbacks import StorageCallbacks
from engine.text import msg

__all__ = [
    "FEATURE",
    "JOIN",
    "RATED",
    "challenge",
    "is_this_bot",
    "level_choices",
    "open_table",
    "play_computer",
]


def _set_up(app: App) -> None:
    app.add_part(ChallengePings(app.clock))
    app.lobby.additions.buttons.append(starting.easier_button)


FEATURE = Feature(
    commands=[joining.join_by_code],
    buttons={
        ids.START: starting.start_easiest,
        ids.START_INSTEAD: starting.start_easiest,
        ids.ACCEPT: joining.accept,
        ids.JOIN_TEAM: joining.accept,
        ids.OPEN_TABLE: group_tables.open_usual_table,
        ids.GET_UP: group_tables.get_up,
        ids.BEGIN: group_tables.start,
        JOIN: joining.join_from_list,
        ids.DECLINE: joining.decline,
        ids.WITHDRAW: joining.withdraw,
        ids.REMATCH: rematch.rematch,
    },
    storage=StorageCallbacks(erase=declines.erase, expire=declines.drop_old),
    set_up=_set_up,
    privacy=[
        msg("- For a day, whose challenge you declined"),
        msg("- In a group's game, whether you ran out of time or left"),
    ],
)
