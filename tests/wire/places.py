"""Servers, channels, threads and DMs, and what the bot and the members may do in them."""

from tests.wire.errors import Refusal
from tests.wire.message import TIMESTAMP
from tests.wire.waiting import Watchers

TEXT_CHANNEL, DM, THREAD, FORUM = 0, 1, 11, 15
OBFUSCATED = 1 << 17
PERMISSIONS = {
    "view_channel": 1 << 10,
    "send_messages": 1 << 11,
    "attach_files": 1 << 15,
    "read_message_history": 1 << 16,
    "create_public_threads": 1 << 35,
    "send_messages_in_threads": 1 << 38,
}
INVITED = sum(PERMISSIONS.values())
MEMBER_PERMISSIONS = PERMISSIONS | {"use_application_commands": 1 << 31, "use_external_apps": 1 << 50}
MANAGE_SERVER = 1 << 5
EVERYONE = sum(MEMBER_PERMISSIONS.values())
# Embed Links, Attach Files and Mention Everyone: all that Discord reports outside the bot's own servers.
ELSEWHERE = 1 << 14 | 1 << 15 | 1 << 17


class Guild:
    def __init__(self, discord, guild_id, bot_present, installed):
        self.discord = discord
        self.id = guild_id
        self.bot_present = bot_present
        self.installed = installed
        """Whether the server has the app's commands, which it can without having the bot."""
        self.uploads_blocked = False
        self.outsiders = set()
        """The users who aren't members. Everyone else is."""
        self.moderators = set()
        self.channels = []

    def channel(self):
        return self.add(Channel(self.discord, TEXT_CHANNEL, guild=self))

    def forum(self):
        """Nothing is said in it, only in its posts, which `thread` makes."""
        return self.add(Channel(self.discord, FORUM, guild=self))

    def add(self, channel):
        self.channels.append(channel)
        channel.announce("CREATE")
        return channel

    def add_bot(self):
        self.bot_present = self.installed = True
        joined = self.payload()
        del joined["unavailable"]  # which is how a new server is told from one that is back
        self.discord.gateway.dispatch("GUILD_CREATE", joined, self)

    def remove_bot(self):
        """A moderator kicks the bot, which uninstalls the app too."""
        self.bot_present = self.installed = False
        self.discord.gateway.dispatch("GUILD_DELETE", {"id": str(self.id)}, self)

    def begin_outage(self):
        """The same event as a removal, but marked as unavailable."""
        self.discord.gateway.dispatch("GUILD_DELETE", {"id": str(self.id), "unavailable": True}, self)

    def end_outage(self):
        self.discord.gateway.dispatch("GUILD_CREATE", self.payload(), self)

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
            "roles": [{"id": str(self.id), "name": "@everyone", "permissions": str(EVERYONE)}],
            "members": [bot.member | {"user": bot.payload}],
            "channels": [channel.payload() for channel in self.channels if channel.kind != THREAD],
            "threads": [
                each.payload() for each in self.channels if each.kind == THREAD and not each.archived
            ],
        }


class Channel:
    def __init__(self, discord, kind, *, guild=None, parent=None, people=(), channel_id=None):
        self.discord = discord
        self.id = channel_id or discord.snowflake()
        self.name = "cards"
        self.owner_id = 1
        self.members = set()
        """Those whom the bot has added to a thread, or mentioned in it."""
        self.hides_after = 1440
        """A thread's quiet minutes."""
        self.kind = kind
        self.guild = guild
        self.parent = parent
        self.people = people
        self.shard = None
        self.deleted = self.archived = self.locked = False
        self.by_id = {}
        self.watchers = Watchers()
        self._denied = 0
        self._denied_to = {}
        discord.channels[self.id] = self

    @property
    def bot_present(self):
        return self.guild.bot_present if self.guild else len(self.people) == 1

    @property
    def installed(self):
        """Whether commands work here without a user install."""
        return self.guild.installed if self.guild else self.bot_present

    @property
    def messages(self):
        """All that aren't deleted, oldest first, private ones included."""
        return list(self.by_id.values())

    def visible_to(self, user):
        if not self.allows(user, "view_channel"):
            return []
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

    def deny(self, user, *names):
        """Set which permissions a member lacks here. With no names they have them all again."""
        channel = self.parent or self
        channel._denied_to[user] = sum(MEMBER_PERMISSIONS[name] for name in names)
        channel.announce("UPDATE")

    def permissions_of(self, user):
        if self.guild and user in self.guild.outsiders:
            return 0
        extra = MANAGE_SERVER if self.guild and user in self.guild.moderators else 0
        return extra | EVERYONE & ~(self.parent or self)._denied_to.get(user, 0)

    def allows(self, user, name):
        return bool(self.permissions_of(user) & MEMBER_PERMISSIONS[name])

    def member(self, user):
        """As an interaction from this channel describes them."""
        return user.member | {"permissions": str(self.permissions_of(user))}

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
        if sending and self.kind == FORUM:
            raise Refusal(50008)
        if sending and self._lacks("send_messages_in_threads" if self.parent else "send_messages"):
            raise Refusal(50013)

    def check_permissions(self, *names):
        if any(map(self._lacks, names)):
            raise Refusal(50013)

    def check_write(self, files, *, new):
        """Raise unless a message may be made or edited here, by whichever token."""
        if self.deleted:
            raise Refusal(10003)
        if self.archived and not new:
            raise Refusal(50083)
        if self.archived and self.locked:
            raise Refusal(160005)
        if files and self._lacks("attach_files"):
            raise Refusal(50013)
        if files and self.guild and self.guild.uploads_blocked:
            raise Refusal(400001)

    def post(self, message):
        if self.archived:
            self.archived = False
            self.announce("UPDATE")
        self.by_id[message.id] = message
        for user in filter(None, map(self.discord.users.get, message.mentions)):
            if not message.ephemeral and self.allows(user, "view_channel"):
                if self.parent:
                    self.members.add(user)
                if message.pings:
                    user.pings.append(message)
        self.watchers.tell(message)

    def announce(self, change):
        if self.guild and self.bot_present:
            event = f"{'THREAD' if self.parent else 'CHANNEL'}_{change}"
            self.discord.gateway.dispatch(event, self.payload(), self.guild)

    def payload(self):
        data = {"id": str(self.id), "type": self.kind}
        if self.guild is None:
            return data | {"recipients": [user.payload for user in self.people]}
        data |= {"guild_id": str(self.guild.id), "name": self.name}
        if self.parent is None and self._lacks("view_channel"):
            made_up = {
                "id": str(self.guild.id),
                "type": 0,
                "allow": "0",
                "deny": str(PERMISSIONS["view_channel"]),
            }
            hidden = {"name": "___hidden___", "flags": OBFUSCATED, "permission_overwrites": [made_up]}
            return data | {"position": 0} | hidden
        if self.parent is None:
            overwrites = [
                {"id": str(user.id), "type": 1, "allow": "0", "deny": str(denied)}
                for user, denied in ({self.discord.bot_user: self._denied} | self._denied_to).items()
            ]
            return data | {"position": 0, "permission_overwrites": overwrites}
        return data | {
            "parent_id": str(self.parent.id),
            "owner_id": str(self.owner_id),
            "message_count": len(self.by_id),
            "member_count": 2,
            "thread_metadata": {
                "archived": self.archived,
                "locked": self.locked,
                "auto_archive_duration": self.hides_after,
                "archive_timestamp": TIMESTAMP,
            },
        }

    def _lacks(self, name):
        return (self.parent or self)._denied & PERMISSIONS[name]
