"""The one message with which the bot greets a server that has added it."""

import logging

import discord

from bot.chat import languages, permissions
from bot.chat.frame import Frame
from bot.chat.route import Undelivered
from bot.chat.transport import Channel
from bot.core.app import App
from bot.db.errors import StoreError
from bot.features.club import Clubs
from bot.features.learn.commands import start_rows
from engine.text import joined, msg

log = logging.getLogger(__name__)


async def greet(app: App, guild: discord.Guild) -> None:
    clubs, channel = app.part(Clubs), _channel(guild)
    hello = msg("Hello! I deal two card games. Play the computer now, or see `/help` to play a friend.")
    frame = Frame(
        joined("\n-# ", [hello, msg("Moderators: `/club setup` is optional.")]),
        start_rows(app),
        language=languages.chosen(clubs.settings(guild.id).language, guild.preferred_locale.value),
    )
    try:
        if channel and await clubs.claim_greeting(guild.id):
            await Channel(app.client, channel.id).send(frame)
    except (StoreError, Undelivered) as error:
        log.warning("A new server wasn't greeted: %s", error)


def _channel(guild: discord.Guild) -> discord.TextChannel | None:
    """The channel for Discord's own welcomes, or else the first in which everyone may write."""
    chats = [each for each in guild.text_channels if each.permissions_for(guild.default_role).send_messages]
    choices = filter(None, [guild.system_channel, *chats])
    return next((each for each in choices if not permissions.lacking(each, permissions.TO_POST)), None)
