"""A command or a click, from its sending to the death of its token."""

import asyncio
import time

from tests.wire.content import MAX_UPLOAD
from tests.wire.errors import Refusal
from tests.wire.waiting import Watchers

COMMAND, CLICK, AUTOCOMPLETE = 2, 3, 4
IN_GUILD, IN_BOT_DM, IN_PRIVATE_CHANNEL = 0, 1, 2


def context_of(channel):
    return IN_GUILD if channel.guild else IN_BOT_DM if channel.bot_present else IN_PRIVATE_CHANNEL


def _server_install(channel):
    return {"0": str(channel.guild.id) if channel.guild else "0"}


def _owners(user, channel, clicked):
    """A click is authorized by the install that made its message, whoever clicks."""
    if clicked:
        return clicked.interaction.owners if clicked.interaction else _server_install(channel)
    own = {"1": str(user.id)} if user.has_app or not channel.installed else {}
    return own | (_server_install(channel) if channel.installed else {})


class Interaction:
    def __init__(self, user, channel, kind, clicked=None):
        self._discord = channel.discord
        self.id = self._discord.snowflake()
        # Real tokens start with "interaction:" in base64, and that is what a log must never show.
        self.token = f"aW50ZXJhY3Rpb246{self.id:x}c2ltdWxhdGVk"
        self.user = user
        self.channel = channel
        self.kind = kind
        self.clicked = clicked
        self.owners = _owners(user, channel, clicked)
        """Its `authorizing_integration_owners`."""
        self.sent_at = time.monotonic()
        self.status = "waiting"
        self.answer = self.latency = self.original = self.choices = None
        self.followups = []
        self._late = False
        self._timer = self._sent = None
        self._watchers = Watchers()

    def __repr__(self):
        return f"<interaction {self.status}, answer {self.answer}, messages {self.messages}>"

    def __await__(self):
        return self._watchers.until(
            lambda: self.status != "waiting" and self, None, self.__repr__
        ).__await__()

    @property
    def answered(self):
        return self.status == "answered"

    @property
    def forced_private(self):
        """Whether all its new messages are private, whatever the bot asks for."""
        return "0" not in self.owners and not self.channel.allows(self.user, "use_external_apps")

    @property
    def messages(self):
        return [self.original, *self.followups] if self.answer in (4, 5) else list(self.followups)

    async def reply(self, within=10):
        await self
        if not self.answered:
            raise TimeoutError(f"No reply can come to {self!r}")
        return await self.channel.watchers.until(
            lambda: next((each for each in self.messages if not each.thinking), None), within, self.__repr__
        )

    def send(self, data):
        discord = self._discord
        discord.interactions[self.token] = self
        discord.counts.interactions += 1
        if self.clicked:
            self.clicked.pending.add(self.user)
        self._timer = asyncio.get_running_loop().call_later(discord.limits.answer_within, self._give_up)
        payload = self._payload(data)
        if discord.history:
            self._sent = payload
        self._deliver(payload)
        return self

    def deliver_again(self):
        """The gateway sends the very same event once more."""
        assert self._sent, "it was never sent, or the simulator keeps no history"
        self._deliver(self._sent)
        return self

    def check_open(self):
        """Raise unless the first answer may come now."""
        counts = self._discord.counts
        if self.answered:
            counts.answered_twice += 1
            raise Refusal(40060)
        if self.status == "unanswered":
            counts.late += not self._late
            self._late = True
            raise Refusal(10062)

    def check_token(self):
        """Raise unless the token may be used for edits and follow-ups."""
        limits = self._discord.limits
        if time.monotonic() - self.sent_at > limits.token_lifetime or self.id < self._discord.expired_before:
            raise Refusal(limits.dead_token_code)
        if not self.answered:
            raise Refusal(10015)

    def accept(self, answer):
        self._timer.cancel()
        self.answer, self.latency = answer, time.monotonic() - self.sent_at
        self._settle("answered")

    def _deliver(self, payload):
        self._discord.gateway.dispatch("INTERACTION_CREATE", payload, self.channel.guild, self.channel.shard)

    def _give_up(self):
        self._discord.counts.unanswered += 1
        self._settle("unanswered")

    def _settle(self, status):
        self.status, self._timer = status, None
        if self.clicked:
            self.clicked.pending.discard(self.user)
        self._watchers.tell(self)

    def _payload(self, data):
        user, channel, guild = self.user, self.channel, self.channel.guild
        payload = {
            "id": str(self.id),
            "application_id": str(self._discord.bot_user.id),
            "type": self.kind,
            "token": self.token,
            "version": 1,
            "data": data,
            "channel_id": str(channel.id),
            "channel": channel.payload(),
            "context": context_of(channel),
            "authorizing_integration_owners": self.owners,
            "app_permissions": str(channel.app_permissions),
            "attachment_size_limit": MAX_UPLOAD,
            "locale": self.user.locale,
            "entitlements": [],
        }
        if guild:
            payload["guild_id"] = str(guild.id)
            payload["guild"] = {"id": str(guild.id), "locale": "en-US", "features": []}
            payload["member"] = channel.member(user) | {"user": user.payload}
        else:
            payload["user"] = user.payload
        if self.clicked:
            payload["message"] = self.clicked.payload()
        return payload
