"""A server's own rules, for every feature to ask: who moderates, who may play and where, and announcements.

To hear of a new bar, add to `host.bar_listeners`.
"""

import discord

from bot.flows.call import Call
from bot.flows.host import Host
from bot.messages.frame import Frame
from bot.messages.transport import Channel
from bot.play.game import Refusal
from engine.text import joined, msg


def is_moderator(call: Call) -> bool:
    """Whether the caller has Manage Server at this moment."""
    permissions = call.interaction.permissions
    return call.interaction.guild_id is not None and (permissions.manage_guild or permissions.administrator)


async def require_welcome(call: Call, *, anywhere: bool = False) -> None:
    """Raises `Refusal` if the caller is barred here or, unless `anywhere`, this isn't a game channel."""
    clubs, place = call.host.store.clubs, call.visitor.place
    if await clubs.is_barred(place.guild_id, call.visitor.user_id):
        raise Refusal(msg("A moderator has barred you from games in this server."))
    channels = () if anywhere else (await clubs.settings(place.guild_id)).game_channels
    channel = call.interaction.channel
    parent_id = channel.parent_id if isinstance(channel, discord.Thread) else None
    if channels and place.channel_id not in channels and parent_id not in channels:
        links = joined(" ", (f"<#{channel_id}>" for channel_id in channels))
        raise Refusal(msg("In this server, games are played in {channels}.", channels=links))


async def announce(host: Host, guild_id: int, frame: Frame) -> int | None:
    """Posts in the server's channel for announcements. Returns the message's id, or None if it has none.

    Raises `StoreError` or `Undelivered`.
    """
    channel_id = (await host.store.clubs.settings(guild_id)).announcements
    return await Channel(host.client, channel_id).send(frame) if channel_id else None
