"""A message as its readers see it."""

import time
from dataclasses import replace

from tests.wire.content import EPHEMERAL, LOADING, SILENT, attachment_url, mentions
from tests.wire.waiting import Watchers

TIMESTAMP = "2025-01-01T00:00:00+00:00"
AT_ONCE = 2
"""Seconds. It is an estimate."""


class Message:
    def __init__(self, channel, frame, interaction=None, mentioned=frozenset()):
        self._discord = discord = channel.discord
        self.id = discord.snowflake()
        self.channel = channel
        self.interaction = interaction
        self.ephemeral = bool(frame.flags & EPHEMERAL)
        self.owner = interaction.user if self.ephemeral else None
        self.mentions = mentioned
        self.pings = frozenset() if frame.flags & SILENT else mentioned
        self.wasted_pings = set()
        """Those whose mention was edited away at once, so that they got no notification, or a useless one."""
        self.notification = frame.content
        """What a phone shows for it: the first version's `content`, so nothing for Components V2."""
        self.created_at = time.monotonic()
        self.deleted = self.dismissed = False
        self.frame = self._before = frame
        self.version = 1
        self.history = [frame] if discord.history else []
        self.pending = set()
        """The users whose click is waiting for its answer."""
        self._watchers = Watchers()

    def __repr__(self):
        state = "deleted " * self.deleted + "private " * self.ephemeral + "thinking " * self.thinking
        return f"<{state}message {self.text!r} {self.labels}>"

    @property
    def text(self):
        return self.frame.text

    @property
    def rows(self):
        return self.frame.rows

    @property
    def buttons(self):
        return [button for row in self.frame.rows for button in row]

    @property
    def labels(self):
        return [[button.label for button in row] for row in self.frame.rows]

    @property
    def pictures(self):
        return self.frame.pictures

    @property
    def has_picture(self):
        return bool(self.frame.pictures)

    @property
    def thinking(self):
        return bool(self.frame.flags & LOADING)

    def button(self, label):
        """The first button with this label, an enabled one if there is one."""
        found = [button for button in self.buttons if button.label == label]
        if not found:
            raise LookupError(f"No button {label!r} on {self!r}")
        return min(found, key=lambda button: button.disabled)

    def subscribe(self, callback):
        """Call `callback(message)` at every edit and at deletion. Returns the function that stops it."""
        return self._watchers.add(callback)

    async def until(self, condition, within=10):
        return await self._watchers.until(lambda: condition(self) and self, within, self.__repr__)

    def changed(self, within=10):
        """Awaits the first edit after this call, or the deletion."""
        version = self.version
        return self.until(lambda _: self.version > version or self.deleted, within)

    def delete(self):
        self.deleted = True
        self.channel.by_id.pop(self.id, None)
        self._announce()

    def dismiss(self):
        """Its owner closes a private message. Edits of it go on succeeding."""
        assert self.ephemeral, "only a private message can be dismissed"
        self.dismissed = True

    def age(self, seconds):
        self.created_at -= seconds

    def show(self, frame):
        self._before, self.frame = self.frame, frame
        self.version += 1
        if self.pings and frame.at - self.created_at < AT_ONCE:
            self.wasted_pings |= self.pings - mentions(frame)
        if self._discord.history:
            self.history.append(frame)
        self._announce()

    def revert(self):
        self.show(replace(self._before, route="revert", at=time.monotonic()))

    def payload(self):
        frame = self.frame
        data = {
            "id": str(self.id),
            "channel_id": str(self.channel.id),
            "type": 20 if self.interaction else 0,
            "author": self._discord.bot_user.payload,
            "content": frame.content,
            "components": frame.components,
            "flags": frame.flags,
            "attachments": [_attachment(picture) for picture in frame.attachments],
            "embeds": [],
            "mentions": [],
            "mention_roles": [],
            "timestamp": TIMESTAMP,
            "edited_timestamp": TIMESTAMP if self.version > 1 else None,
        }
        if interaction := self.interaction:
            data["webhook_id"] = data["application_id"] = str(self._discord.bot_user.id)
            data["interaction_metadata"] = {
                "id": str(interaction.id),
                "type": interaction.kind,
                "user": interaction.user.payload,
                "authorizing_integration_owners": interaction.owners,
            }
        return data

    def _announce(self):
        self._watchers.tell(self)
        self.channel.watchers.tell(self)


def _attachment(picture):
    url = attachment_url(picture)
    return {
        "id": str(picture.id),
        "filename": picture.filename,
        "size": picture.size,
        "url": url,
        "proxy_url": url,
    }
