"""Posts each announcement once, in its server's channel for them, whatever fails on the way."""

import logging
import math
from collections.abc import Awaitable, Callable
from datetime import UTC, datetime
from typing import NamedTuple

import discord

from bot.chat.clock import steady
from bot.chat.frame import Frame
from bot.chat.layout import rows_of
from bot.chat.route import Undelivered
from bot.chat.transport import Channel, as_undelivered
from bot.core.app import App
from bot.features.announcements.queries import AT_A_TIME, Announcement, Announcements
from bot.features.club import Clubs, server_language

log = logging.getLogger(__name__)

FIRST_WAIT, LONGEST_WAIT = 60, 3600
"""Seconds before an announcement is tried again. By the first, one that was on its way has arrived."""

NONCE_LIFE = 90
"""Seconds for which Discord is trusted to drop a repeated post. It promises "a few minutes"."""

GRACE = 30
"""Seconds after a period's end before it is closed, for results that are on their way to the database."""


class Topic(NamedTuple):
    """Something that is announced for each period, such as a month's champions."""

    last_ended: Callable[[float], int]
    """The latest period that is over at a time."""
    close: Callable[[int], Awaitable[None]]
    """Calls `add_announcement` for all periods up to this one. Any process may, at any time."""
    frame: Callable[[int, int], Awaitable[Frame | None]]
    """For a server and a period; None if there is nothing to say. A button's id must end in the period."""
    stale_at: Callable[[int], float]
    """When a period's announcement is no longer worth another try."""


class Announcer:
    """Only the process with a server's shard posts there."""

    def __init__(self, app: App) -> None:
        self.topics: dict[str, Topic] = {}
        """By their stored names."""
        self._app = app
        self._stored = Announcements(app.database)
        self._steady = steady(app.clock)
        self._closed: dict[str, int] = {}
        """By topic, the last period that this process has closed."""
        self._next_round = math.inf
        self._wait = FIRST_WAIT
        self._busy = False

    async def check(self) -> None:
        """It asks the database nothing until a period ends, or an announcement is due again."""
        if self._busy or not self._app.client.is_ready():  # until then a server's language isn't known
            return
        self._busy = True
        try:
            for name, topic in self.topics.items():
                if (period := topic.last_ended(self._app.clock.now() - GRACE)) != self._closed.get(name):
                    await topic.close(period)
                    self._closed[name], self._next_round, self._wait = period, -math.inf, FIRST_WAIT
            if self._steady.now() >= self._next_round:
                await self._announce_some()
        finally:
            self._busy = False

    async def _announce_some(self) -> None:
        owner = self._app.store.owner
        waiting = await self._stored.waiting(owner.shard_ids, owner.shard_count)
        settled = [await self._announce(each) for each in waiting]
        if len(waiting) == AT_A_TIME and (waiting[-1].tried_at is None or any(settled)):
            self._next_round = self._steady.now()
        elif all(settled):
            self._next_round, self._wait = math.inf, FIRST_WAIT
        else:
            self._next_round, self._wait = self._steady.now() + self._wait, min(2 * self._wait, LONGEST_WAIT)

    async def _announce(self, news: Announcement) -> bool:
        """Returns False if it must be tried again. Only a repeated failure gives it up, never downtime."""
        app, now, tried_at = self._app, self._app.clock.now(), news.tried_at
        if tried_at is not None and abs(now - tried_at) < FIRST_WAIT:
            return False
        topic, settings = self.topics.get(news.topic), app.part(Clubs).settings(news.guild_id)
        if topic and (channel_id := settings.announcements):
            try:
                await app.people.names.flush()
                frame = await topic.frame(news.guild_id, news.period)
                if frame and (
                    tried_at is None or not await self._may_have_arrived(news, channel_id, tried_at)
                ):
                    if not await self._stored.claim(news, now):
                        return False
                    nonce = f"{news.guild_id:x}-{news.period}"
                    await Channel(app.client, channel_id).send(
                        frame.by_default_in(server_language(app, news.guild_id)), nonce=nonce
                    )
            except Undelivered as error:
                if tried_at is None or now < topic.stale_at(news.period):
                    log.warning("A %s wasn't announced (%s). It will be tried again.", news.topic, error)
                    return False
                log.warning("A %s wasn't announced (%s), and is too old to try again.", news.topic, error)
        await self._stored.mark_done(news)
        return True

    async def _may_have_arrived(self, news: Announcement, channel_id: int, tried_at: float) -> bool:
        """Looks in the channel for an announcement whose answer was lost, say because the bot was killed.

        If the channel has had messages since that the bot can't read, one is taken to be it, unless the nonce
        still makes a second post harmless.
        """
        client = self._app.client
        since = datetime.fromtimestamp(tried_at - FIRST_WAIT, UTC)  # our clock may be ahead of Discord's
        with as_undelivered():
            newest = getattr(await client.fetch_channel(channel_id), "last_message_id", None)
            if newest is None or discord.utils.snowflake_time(newest) < since:
                return False
            channel = client.get_partial_messageable(channel_id)
            try:
                messages = [message async for message in channel.history(after=since, limit=100)]
            except discord.Forbidden:
                messages = []
        if not messages:
            return self._app.clock.now() - tried_at > NONCE_LIFE
        rows = [row for message in messages if message.author == client.user for row in rows_of(message)]
        return any(button.id.endswith(f":{news.period}") for row in rows for button in row)
