"""A server's own rules, for every feature to ask: who moderates, who may play and where, and announcements.

To hear of a new bar, add to `app.bar_listeners`.
"""

import discord

from bot.chat.frame import Frame
from bot.chat.transport import Channel
from bot.cli.account import invite_link
from bot.core.app import App
from bot.core.request import Request
from bot.table import admission
from bot.table.game import Refusal
from engine.text import msg


def is_moderator(request: Request) -> bool:
    """Whether the caller has Manage Server at this moment."""
    permissions = request.interaction.permissions
    return request.interaction.guild_id is not None and (
        permissions.manage_guild or permissions.administrator
    )


def moderated_server(request: Request) -> discord.Guild:
    """The server that the caller moderates. Raises `Refusal` for anyone else, or if the bot isn't in it."""
    if not is_moderator(request):
        raise Refusal(msg("Only someone with the **Manage Server** permission can do that."))
    guild = request.app.client.get_guild(request.interaction.guild_id or 0)
    if guild is None:
        link = invite_link(request.interaction.application_id)
        raise Refusal(msg("I must be a member of this server for that. Add me: <{link}>", link=link))
    if guild.unavailable:
        raise Refusal(msg("I'm still connecting to this server. Please try again shortly."))
    return guild


async def require_welcome(request: Request, *, anywhere: bool = False) -> None:
    """Raises `Refusal` if the caller is barred here or, unless `anywhere`, this isn't a game channel."""
    clubs, place = request.app.store.clubs.copy, request.visitor.place
    admission.require_not_barred(clubs, request.visitor.user_id, place, None)
    if not anywhere:
        admission.require_game_channel(clubs, place)


async def announce(app: App, guild_id: int, frame: Frame, *, nonce: str | None = None) -> int | None:
    """Posts in the server's channel for announcements. Returns the message's id, or None if it has none.

    Raises `StoreError` or `Undelivered`.
    """
    settings = await app.store.clubs.settings(guild_id)
    channel_id, frame = settings.announcements, frame.by_default_in(settings.language)
    return await Channel(app.client, channel_id).send(frame, nonce=nonce) if channel_id else None
