"""Servers, channels, threads and DMs, and what the bot may do in them."""

from tests.wire.errors import Refusal
from tests.wire.message import TIMESTAMP
from tests.wire.waiting import Watchers

TEXT_CHANNEL, DM, THREAD = 0, 1, 11
PERMISSIONS = {
    "view_channel": 1 << 10,
    "send_messages": 1 << 11,
    "attach_files": 1 << 15,
    "send_messages_in_threads": 1 << 38,
}
INVITED = sum(PERMISSIONS.values())
# Embed Links, Attach Files and Mention Everyone: all that Discord reports outside the bot's own servers.
ELSEWHERE = 1 << 14 | 1 << 15 | 1 << 17


class Guild:
    def __init__(self, discord, guild_id, bot_present):
        self.discord = discord
        self.id = guild_id
        self.bot_present = bot_present
        self.uploads_blocked = False
        self.channels = []

    def channel(self):
        return self.add(Channel(self.discord, TEXT_CHANNEL, guild=self))

    def add(self, channel):
        self.channels.append(channel)
        channel.announce("CREATE")
        return channel

    def payload(self):
        bot = self.discord.bot_user
        return {
            "id": str(self.id),
            "name": "Server",
            "owner_id": "1",
            "unavailable": False,
            "member_count": 3,
            "verification_level": 0,
            "default_message_notifications": 0,
            "roles": [{"id": str(self.id), "name": "@everyone", "permissions": str(INVITED)}],
            "members": [bot.member | {"user": bot.payload}],
            "channels": [channel.payload() for channel in self.channels if channel.kind == TEXT_CHANNEL],
            "threads": [
                each.payload() for each in self.channels if each.kind == THREAD and not each.archived
            ],
        }


class Channel:
    def __init__(self, discord, kind, *, guild=None, parent=None, people=()):
        self.discord = discord
        self.id = discord.snowflake()
        self.kind = kind
        self.guild = guild
        self.parent = parent
        self.people = people
        self.bot_present = guild.bot_present if guild else len(people) == 1
        self.shard = None
        self.deleted = self.archived = self.locked = False
        self.by_id = {}
        self.watchers = Watchers()
        self._denied = 0
        discord.channels[self.id] = self

    @property
    def messages(self):
        """All that aren't deleted, oldest first, private ones included."""
        return list(self.by_id.values())

    def visible_to(self, user):
        return [each for each in self.messages if each.owner in (None, user) and not each.dismissed]

    def subscribe(self, callback):
        """Call `callback(message)` for every new, edited or deleted message here."""
        return self.watchers.add(callback)

    async def message(self, condition, within=10):
        """The newest message that meets the condition, as soon as one does."""
        return await self.watchers.until(
            lambda: next(filter(condition, reversed(self.messages)), None), within, lambda: self.messages
        )

    def thread(self):
        return self.guild.add(Channel(self.discord, THREAD, guild=self.guild, parent=self))

    def revoke(self, *names):
        """Take permissions from the bot. As on Discord, a thread has its channel's."""
        channel = self.parent or self
        channel._denied |= sum(PERMISSIONS[name] for name in names)
        channel.announce("UPDATE")

    def grant(self, *names):
        channel = self.parent or self
        channel._denied &= ~sum(PERMISSIONS[name] for name in names)
        channel.announce("UPDATE")

    def archive(self, locked=False):
        """Edits fail from now on. A new message reopens the thread, unless it is locked."""
        assert self.kind == THREAD, "only a thread can be archived"
        self.archived, self.locked = True, locked
        self.announce("UPDATE")

    def delete(self):
        for thread in [each for each in self.guild.channels if each.parent is self]:
            thread.delete()
        self.deleted = True
        self.guild.channels.remove(self)
        for message in self.messages:
            message.delete()
        self.announce("DELETE")

    @property
    def app_permissions(self):
        return INVITED & ~(self.parent or self)._denied if self.guild and self.bot_present else ELSEWHERE

    def check_access(self, *, sending=False):
        """Raise unless the bot token may be used here."""
        if self.deleted:
            raise Refusal(10003)
        if not self.bot_present or self._lacks("view_channel"):
            raise Refusal(50001)
        if sending and self._lacks("send_messages_in_threads" if self.parent else "send_messages"):
            raise Refusal(50013)

    def check_write(self, files, *, new):
        """Raise unless a message may be made or edited here, by whichever token."""
        if self.deleted:
            raise Refusal(10003)
        if self.archived and (self.locked or not new):
            raise Refusal(50083)
        if files and self._lacks("attach_files"):
            raise Refusal(50013)
        if files and self.guild and self.guild.uploads_blocked:
            raise Refusal(400001)

    def post(self, message):
        if self.archived:
            self.archived = False
            self.announce("UPDATE")
        self.by_id[message.id] = message
        for user_id in message.pings:
            if user_id in self.discord.users and not message.ephemeral:
                self.discord.users[user_id].pings.append(message)
        self.watchers.tell(message)

    def announce(self, change):
        if self.guild and self.bot_present:
            event = f"{'THREAD' if self.parent else 'CHANNEL'}_{change}"
            self.discord.gateway.dispatch(event, self.payload(), self.guild)

    def payload(self):
        data = {"id": str(self.id), "type": self.kind}
        if self.guild is None:
            return data | {"recipients": [user.payload for user in self.people]}
        bot_id = str(self.discord.bot_user.id)
        data |= {"guild_id": str(self.guild.id), "name": "cards"}
        if self.parent is None:
            overwrite = {"id": bot_id, "type": 1, "allow": "0", "deny": str(self._denied)}
            return data | {"position": 0, "permission_overwrites": [overwrite]}
        return data | {
            "parent_id": str(self.parent.id),
            "owner_id": "1",
            "message_count": len(self.by_id),
            "member_count": 2,
            "thread_metadata": {
                "archived": self.archived,
                "locked": self.locked,
                "auto_archive_duration": 1440,
                "archive_timestamp": TIMESTAMP,
            },
        }

    def _lacks(self, name):
        return (self.parent or self)._denied & PERMISSIONS[name]
