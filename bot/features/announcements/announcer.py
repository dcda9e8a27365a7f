"""Closes each month's seasons and each day's deal, and announces their best once in each server."""

import logging
import math
from collections.abc import Collection
from datetime import UTC, datetime

import discord

from bot.chat.clock import steady
from bot.chat.frame import Frame
from bot.chat.layout import rows_of
from bot.chat.route import Undelivered
from bot.chat.transport import sorted_faults
from bot.core.app import App
from bot.features.announcements.queries import AT_A_TIME, Announcement, Topic
from bot.features.club import rules as club_rules
from bot.features.daily.days import DAY, closing_time, last_closed
from bot.features.daily.messages import announcement_frame
from bot.features.ratings.messages import announcement_text
from bot.features.seasons.champions import GRACE
from bot.table import button_ids as ids
from bot.table.board import Button
from engine.season import end_of, month_of
from engine.text import msg

log = logging.getLogger(__name__)

FIRST_WAIT, LONGEST_WAIT = 60, 3600
"""Seconds before an announcement is tried again. By the first, one that was on its way has arrived."""

NONCE_LIFE = 90
"""Seconds for which Discord is trusted to drop a repeated post. It promises "a few minutes"."""


class Announcer:
    """Any process may close a season or a deal. Only the one with the server's shard announces it."""

    def __init__(self, app: App, shard_ids: Collection[int], shard_count: int) -> None:
        self._app = app
        self._shards = (shard_ids, shard_count)
        self._steady = steady(app.clock)
        self._closed: tuple[int, int] | None = None
        """The month before which all seasons have been closed, and the last day whose deal has."""
        self._next_round = math.inf
        self._wait = FIRST_WAIT
        self._busy = False

    async def attend(self) -> None:
        """A chore. It asks the database nothing until something closes, or an announcement is due again."""
        store, now = self._app.store, self._app.clock.now()
        month, day = month_of(now - GRACE), last_closed(now - GRACE)
        if self._busy or ((month, day) == self._closed and self._steady.now() < self._next_round):
            return
        self._busy = True
        try:
            if (month, day) != self._closed:
                while await store.champions.close_due(now):
                    pass
                await store.announcements.add_deals(day)
                self._closed, self._next_round, self._wait = (month, day), -math.inf, FIRST_WAIT
            await self._announce_some()
        finally:
            self._busy = False

    async def _announce_some(self) -> None:
        waiting = await self._app.store.announcements.waiting(*self._shards)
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
        try:
            frame = await self._frame(news)
            if frame and (tried_at is None or not await self._may_have_arrived(news, tried_at)):
                if not await app.store.announcements.claim(news, now):
                    return False
                await club_rules.announce(app, news.guild_id, frame, nonce=f"{news.guild_id:x}-{news.period}")
        except Undelivered as error:
            if tried_at is None or now < _stale_at(news):
                log.warning("A %s wasn't announced (%s). It will be tried again.", news.topic, error)
                return False
            log.warning("A %s wasn't announced (%s), and is too old to try again.", news.topic, error)
        await app.store.announcements.mark_done(news)
        return True

    async def _frame(self, news: Announcement) -> Frame | None:
        """None if there is nobody to name. Its button's id ends in the period, by which it is known again."""
        app, store = self._app, self._app.store
        await store.names.flush()
        if news.topic is Topic.DEAL:
            standings = await store.deals.standings(news.period, news.guild_id)
            return announcement_frame(standings, news.period, app.deals.today) if standings.best else None
        if not (champions := await store.champions.of_month(news.guild_id, news.period)):
            return None
        season = Button(ids.RANKING.id(champions[0].game, "season", "0", str(news.period)), msg("Season"))
        return Frame(announcement_text(list(app.games.values()), champions), [[season]])

    async def _may_have_arrived(self, news: Announcement, tried_at: float) -> bool:
        """Looks in the channel for an announcement whose answer was lost, say because the bot was killed.

        If the channel has had messages since that the bot can't read, one is taken to be it, unless the nonce
        still makes a second post harmless.
        """
        client = self._app.client
        if not (channel_id := (await self._app.store.clubs.settings(news.guild_id)).announcements):
            return False
        since = datetime.fromtimestamp(tried_at - FIRST_WAIT, UTC)  # our clock may be ahead of Discord's
        with sorted_faults():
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


def _stale_at(news: Announcement) -> float:
    return closing_time(news.period) + DAY if news.topic is Topic.DEAL else end_of(news.period) + 7 * DAY
