"""Options that several commands share."""

from discord import app_commands

from bot.games import GAMES
from engine.text import msg

PRIVATE = msg("Show it only to you")

game_choices = app_commands.choices(
    game=[app_commands.Choice(name=game.title, value=game.name) for game in GAMES]
)
