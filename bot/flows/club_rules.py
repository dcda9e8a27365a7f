"""A server's own rules, for every feature to ask: who moderates, who may play and where, and announcements.

To hear of a new bar, add to `host.bar_listeners`.
"""

from bot.flows.call import Call
from bot.flows.host import Host
from bot.messages.frame import Frame
from bot.messages.transport import Channel
from bot.play import admission


def is_moderator(call: Call) -> bool:
    """Whether the caller has Manage Server at this moment."""
    permissions = call.interaction.permissions
    return call.interaction.guild_id is not None and (permissions.manage_guild or permissions.administrator)


async def require_welcome(call: Call, *, anywhere: bool = False) -> None:
    """Raises `Refusal` if the caller is barred here or, unless `anywhere`, this isn't a game channel."""
    clubs, place = call.host.store.clubs.copy, call.visitor.place
    admission.require_not_barred(clubs, call.visitor.user_id, place, None)
    if not anywhere:
        admission.require_game_channel(clubs, place)


async def announce(host: Host, guild_id: int, frame: Frame, *, nonce: str | None = None) -> int | None:
    """Posts in the server's channel for announcements. Returns the message's id, or None if it has none.

    Raises `StoreError` or `Undelivered`.
    """
    settings = await host.store.clubs.settings(guild_id)
    channel_id, frame = settings.announcements, frame.by_default_in(settings.language)
    return await Channel(host.client, channel_id).send(frame, nonce=nonce) if channel_id else None
