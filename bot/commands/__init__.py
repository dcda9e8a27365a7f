"""The slash commands that all games share, and every button's handler."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from typing import Any

from discord import app_commands

from bot.commands import guides, ranking, settings, stats, tables
from bot.flows import aftermath, leaving, playing, starting
from bot.games import GAMES

COMMANDS: Sequence[app_commands.Command[Any, ..., None] | app_commands.Group] = (
    *(game.command for game in GAMES),
    tables.join,
    tables.play,
    tables.table,
    tables.leave,
    ranking.ranking,
    stats.stats,
    guides.rules,
    guides.learn,
    guides.help_,
    settings.settings,
    settings.forget_me,
)

BUTTONS: Mapping[str, Callable[..., Awaitable[None]]] = {
    "tap": playing.tap,
    "hand": playing.open_hand,
    "table": playing.repost,
    "play": playing.play_typed,
    "accept": starting.accept,
    "decline": starting.decline,
    "withdraw": starting.withdraw,
    "start": starting.start_easiest,
    "leave": leaving.ask,
    "quit": leaving.confirm,
    "dismiss": leaving.dismiss,
    "rematch": aftermath.rematch,
    "review": aftermath.review,
    "replay": aftermath.replay,
    "ranking": ranking.turn_page,
    "rules": guides.show_rules,
    "privacy": guides.show_privacy,
    "learn": guides.start_lesson,
    "lesson": guides.tap_lesson,
    "set": settings.change,
    "forget": settings.forget,
}
"""A button's id is one of these names and its handler's arguments, joined by colons.

Messages outlive releases, so no name or argument here may ever change its meaning.
"""
