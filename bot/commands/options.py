"""Options that several commands share."""

from discord import app_commands

from bot.games import GAMES

game_choices = app_commands.choices(
    game=[app_commands.Choice(name=game.title, value=game.name) for game in GAMES]
)
