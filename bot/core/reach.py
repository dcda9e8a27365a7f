"""Whether the caller can get to a table's channel."""

import discord

from bot.core.request import Request
from bot.table.directory import server_or_dm
from bot.table.records import Place, Stage
from bot.table.table import Table


def can_see(request: Request, place: Place) -> bool | None:
    """None where the bot can't tell, as for a private thread, or a channel that it can't view itself."""
    guild, member = request.interaction.guild, request.interaction.user
    if place.channel_id == request.visitor.place.channel_id:
        return True
    channel = guild.get_channel_or_thread(place.channel_id) if guild else None
    if channel is None or not isinstance(member, discord.Member) or is_hidden_from_bot(request, place):
        return None
    if not channel.permissions_for(member).view_channel:
        return False
    return None if channel.type is discord.ChannelType.private_thread else True


def is_hidden_from_bot(request: Request, place: Place) -> bool:
    """Whether the channel exists and the bot can't view it.

    Discord then makes up its overwrites and refuses every edit, so neither says anything about the players.
    """
    channel = request.app.client.get_channel(place.parent_id or place.channel_id)
    return (
        isinstance(channel, discord.abc.GuildChannel)
        and not channel.permissions_for(channel.guild.me).view_channel
    )


def is_cut_off(request: Request, table: Table) -> bool:
    """Whether this game of the caller's, in this server, has a table that is lost or kept from them."""
    record = table.record
    if (
        record.stage is not Stage.LIVE
        or record.private
        or server_or_dm(record.place) != server_or_dm(request.visitor.place)
    ):
        return False
    seat, session = record.seat_of(request.visitor.user_id), request.app.sessions.get(table.id)
    left_behind = session is not None and seat in session.consent.left_behind
    return record.stranded or left_behind or can_see(request, record.place) is False
