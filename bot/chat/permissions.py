"""Which permissions the bot needs in a channel, and which of them it lacks."""

from collections.abc import Sequence

import discord

from engine.text import msg

TO_POST = ("view_channel", "send_messages")
TO_PLAY = (*TO_POST, "attach_files")
FOR_THREADS = ("view_channel", "create_public_threads", "send_messages_in_threads", "read_message_history")
"""Discord starts a thread from a message only for someone who may read that message."""

# Translators: the permissions' names as Discord's own settings show them.
NAMES = {
    "view_channel": msg("View Channel"),
    "send_messages": msg("Send Messages"),
    "attach_files": msg("Attach Files"),
    "create_public_threads": msg("Create Public Threads"),
    "send_messages_in_threads": msg("Send Messages in Threads"),
    "read_message_history": msg("Read Message History"),
    "mention_everyone": msg("Mention @everyone, @here, and All Roles"),
}


def lacking(channel: discord.abc.GuildChannel, needed: Sequence[str]) -> list[str]:
    """Only View Channel while that is missing, since Discord then keeps the others from the bot."""
    # The base class's answer, since the others take Attach Files away from whoever lacks Send Messages.
    granted = discord.abc.GuildChannel.permissions_for(channel, channel.guild.me)
    if not granted.view_channel:
        return ["view_channel"]
    if isinstance(channel, discord.ForumChannel):  # its posts are threads
        needed = ["send_messages_in_threads" if name == "send_messages" else name for name in needed]
    return [name for name in needed if not getattr(granted, name)]
