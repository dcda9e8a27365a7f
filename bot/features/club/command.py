"""`/club`, for a server's moderators."""

import discord
from discord import app_commands

from bot.core.request import Request, slash
from bot.features.club import moderation
from bot.features.club import setup as club_setup
from engine.text import msg

MEMBER = msg("Who. For someone who has left, paste their id")

club = app_commands.Group(
    name="club",
    description=msg("Set up and moderate games in this server"),
    default_permissions=discord.Permissions(manage_guild=True),
    allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False),
    allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
)


@club.command(description=msg("Game channels, threads, announcements and the log"))
@slash
async def setup(request: Request) -> None:
    await club_setup.open_panel(request)


@club.command(description=msg("End a member's game against a person, without counting it"))
@app_commands.describe(member=MEMBER)
@slash
async def end(request: Request, member: discord.User) -> None:
    await moderation.ask_which_to_end(request, member)


@club.command(description=msg("Keep someone out of this server's games and lists"))
@app_commands.describe(member=MEMBER)
@slash
async def bar(request: Request, member: discord.User) -> None:
    await moderation.ask_to_bar(request, member)


@club.command(description=msg("Let a barred member play again"))
@app_commands.describe(member=MEMBER)
@slash
async def unbar(request: Request, member: discord.User) -> None:
    await moderation.ask_to_unbar(request, member)


@club.command(description=msg("Strike a game from this server's season"))
@app_commands.describe(game=msg("The id in the small print of its result"))
@slash
async def void(request: Request, game: app_commands.Range[str, 1, 300]) -> None:
    await moderation.ask_to_void(request, game)
