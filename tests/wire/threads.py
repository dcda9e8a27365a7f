"""The routes that start, fill and archive a thread."""

from tests.wire.content import Frame
from tests.wire.errors import Refusal, require
from tests.wire.message import Message
from tests.wire.places import TEXT_CHANNEL, THREAD, Channel


def _channel(call, kind):
    if call.channel is None:
        raise Refusal(10003)
    call.channel.check_access()
    if call.channel.kind != kind:
        raise Refusal(50024)
    return call.channel


def start(discord, call):
    """The thread has the id of the message that it starts from."""
    channel = _channel(call, TEXT_CHANNEL)
    channel.check_permissions("create_public_threads", "read_message_history")
    message = channel.by_id.get(int(call.parts[3]))
    if message is None or message.ephemeral:
        raise Refusal(10008)
    if message.id in discord.channels:
        raise Refusal(160004)
    require(1 <= len(call.payload["name"]) <= 100, "a thread's name must have 1 to 100 characters")
    require(call.payload["auto_archive_duration"] in (60, 1440, 4320, 10080), "no such archive duration")
    thread = Channel(discord, THREAD, guild=channel.guild, parent=channel, channel_id=message.id)
    thread.name, thread.owner_id = call.payload["name"], discord.bot_user.id
    thread.hides_after = call.payload["auto_archive_duration"]
    return channel.guild.add(thread).payload()


def add_member(discord, call):
    thread = _channel(call, THREAD)
    thread.check_access(sending=True)
    if thread.archived:
        raise Refusal(50083)
    user = discord.users[int(call.parts[3])]
    if user not in thread.members:  # Discord's own notice of it notifies them
        notice = Frame(call.route, 0, content=f"The bot added {user.mention} to the thread.")
        thread.post(Message(thread, notice, mentioned=frozenset({user.id})))


def edit(discord, call):
    """Without Manage Threads, the bot may change its own threads, and reopen any that isn't locked."""
    thread, changes = _channel(call, THREAD), call.payload
    if thread.locked or (thread.owner_id != discord.bot_user.id and changes != {"archived": False}):
        raise Refusal(50013)
    if thread.archived and changes.get("archived") is not False:
        raise Refusal(50083)
    thread.name, thread.archived = changes.get("name", thread.name), changes.get("archived", thread.archived)
    thread.hides_after = changes.get("auto_archive_duration", thread.hides_after)
    thread.announce("UPDATE")
    return thread.payload()
