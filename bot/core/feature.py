"""What a feature is made of."""

from collections.abc import Awaitable, Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any

from discord import app_commands

from bot.chat.buttons import ButtonKind
from bot.core.app import App
from bot.table.game import Game
from bot.table.storage.callbacks import StorageCallbacks

Command = app_commands.Command[Any, ..., None] | app_commands.Group

PICKS_GAME = {"picks_game": True}
"""The `extras` of a command whose `game` option offers the games."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Feature:
    commands: Sequence[Command] = ()
    buttons: Mapping[ButtonKind[*tuple[Any, ...]], Callable[..., Awaitable[None]]] = field(
        default_factory=dict
    )
    """Each handler takes the `Request`, and then the arguments in the button's id."""
    storage: StorageCallbacks = field(default_factory=StorageCallbacks)
    set_up: Callable[[App], object] = lambda _: None
    """Adds the feature's parts and callbacks to a new bot, after those of the features listed before it."""
    privacy: Sequence[str] = ()
    """List items for the privacy page: what the feature keeps about a person."""


def all_commands(games: Sequence[Game], features: Sequence[Feature]) -> list[Command]:
    commands = [command for feature in features for command in feature.commands]
    choices = [
        app_commands.Choice(name=app_commands.locale_str(game.title), value=game.name) for game in games
    ]
    for command in commands:
        if command.extras == PICKS_GAME:
            app_commands.choices(game=choices)(command)
    return [*(game.command for game in games), *commands]
