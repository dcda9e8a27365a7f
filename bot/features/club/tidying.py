"""Keeps a server's settings in step when it deletes a channel or a role, or removes the bot."""

import logging

import discord

from bot.chat.limits import RateLimit
from bot.core.app import App
from bot.db.errors import StoreError
from bot.features.club.queries import Clubs

log = logging.getLogger(__name__)


async def drop_deleted(app: App, guild: discord.Guild) -> None:
    """Take channels and roles that no longer exist out of the server's settings."""
    settings = app.part(Clubs).settings(guild.id)
    changes: dict[str, object] = {}
    if (kept := tuple(filter(guild.get_channel, settings.game_channels))) != settings.game_channels:
        changes["game_channels"] = kept
    if settings.announcements and not guild.get_channel(settings.announcements):
        changes["announcements"] = None
    if settings.seat_role and not guild.get_role(settings.seat_role):
        changes["seat_role"] = None
    if changes and not guild.unavailable:
        try:
            await app.part(Clubs).change(guild.id, None, app.clock.now(), **changes)
        except StoreError as error:  # `tidy` will make the change instead
            log.error("%s", error)


async def tidy(app: App, how_often: RateLimit) -> None:
    """Note which servers have removed the bot, erase those long gone, and catch up with missed deletions."""
    if app.client.is_ready() and how_often.take(None):
        await app.part(Clubs).erase_departed({guild.id for guild in app.client.guilds}, app.clock.now())
        for guild in list(app.client.guilds):
            await drop_deleted(app, guild)
