"""`/club`, for a server's moderators."""

import discord
from discord import app_commands

from bot.core.request import Request, slash
from bot.features.club import moderation, setup
from engine.text import msg

MEMBER = msg("Who. For someone who has left, paste their id")

CLUB_COMMAND = app_commands.Group(
    name="club",
    description=msg("Set up and moderate games in this server"),
    default_permissions=discord.Permissions(manage_guild=True),
    allowed_contexts=app_commands.AppCommandContext(guild=True, dm_channel=False, private_channel=False),
    allowed_installs=app_commands.AppInstallationType(guild=True, user=False),
)


@CLUB_COMMAND.command(name="setup", description=msg("Game channels, threads, announcements and the log"))
@slash
async def open_setup(request: Request) -> None:
    await setup.open_panel(request)


@CLUB_COMMAND.command(description=msg("End a member's game against a person, without counting it"))
@app_commands.describe(member=MEMBER)
@slash
async def end(request: Request, member: discord.User) -> None:
    await moderation.ask_which_to_end(request, member)


@CLUB_COMMAND.command(description=msg("Keep someone out of this server's games and lists"))
@app_commands.describe(member=MEMBER)
@slash
async def bar(request: Request, member: discord.User) -> None:
    await moderation.ask_to_bar(request, member)


@CLUB_COMMAND.command(description=msg("Let a barred member play again"))
@app_commands.describe(member=MEMBER)
@slash
async def unbar(request: Request, member: discord.User) -> None:
    await moderation.ask_to_unbar(request, member)
