"""Closes each month's seasons, and announces their champions once."""

import logging
import math
from collections.abc import Collection
from datetime import UTC, datetime

import discord

from bot.flows import club_rules
from bot.flows.host import Host
from bot.messages.frame import Frame
from bot.messages.lists import crowning_text
from bot.messages.route import Undelivered
from bot.messages.transport import sorted_faults
from bot.play import button_ids as ids
from bot.play.board import Button
from bot.play.clock import steady
from bot.store.champions import AT_A_TIME, GRACE, Crowning
from engine.season import end_of, month_of
from engine.text import msg

log = logging.getLogger(__name__)

FIRST_WAIT, LONGEST_WAIT = 60, 3600
"""Seconds before an announcement is tried again. By the first, one that was on its way has arrived."""

GIVE_UP_AFTER = 7 * 24 * 3600
"""Seconds into the new month after which an announcement that has failed isn't tried again."""


class Herald:
    """Any process may close a season. Only the one with the server's shard announces it."""

    def __init__(self, host: Host, shard_ids: Collection[int], shard_count: int) -> None:
        self._host = host
        self._shards = (shard_ids, shard_count)
        self._steady = steady(host.clock)
        self._month: int | None = None
        """All months before this one have been closed."""
        self._next_round = math.inf
        self._wait = FIRST_WAIT
        self._busy = False

    async def attend(self) -> None:
        """A chore. It asks the database nothing until a month ends, or an announcement is due again."""
        now = self._host.clock.now()
        month = month_of(now - GRACE)
        if self._busy or (month == self._month and self._steady.now() < self._next_round):
            return
        self._busy = True
        try:
            while await self._host.store.champions.crown(now):
                pass
            await self._announce_some()
            self._month = month
        finally:
            self._busy = False

    async def _announce_some(self) -> None:
        waiting = await self._host.store.champions.unannounced(*self._shards)
        settled = [await self._announce(crowning) for crowning in waiting]
        if len(waiting) == AT_A_TIME and (waiting[-1].tried_at is None or any(settled)):
            self._next_round = self._steady.now()
        elif all(settled):
            self._next_round, self._wait = math.inf, FIRST_WAIT
        else:
            self._next_round, self._wait = self._steady.now() + self._wait, min(2 * self._wait, LONGEST_WAIT)

    async def _announce(self, crowning: Crowning) -> bool:
        """Returns False if it must be tried again."""
        host, store, now = self._host, self._host.store, self._host.clock.now()
        tried_at = crowning.tried_at
        if tried_at is not None and abs(now - tried_at) < FIRST_WAIT:
            return False
        await store.names.flush()
        champions = await store.champions.of_month(crowning.guild_id, crowning.month)
        too_late = tried_at is not None and now > end_of(crowning.month) + GIVE_UP_AFTER
        if champions and not too_late:
            season = Button(
                ids.RANKING.id(champions[0].game, "season", "0", str(crowning.month)), msg("Season")
            )
            try:
                if tried_at is None or not await self._may_have_arrived(crowning, tried_at):
                    if not await store.champions.claim(crowning, now):
                        return False
                    frame = Frame(crowning_text(list(host.games.values()), champions), [[season]])
                    nonce = f"{crowning.guild_id:x}s{crowning.month}"
                    await club_rules.announce(host, crowning.guild_id, frame, nonce=nonce)
            except Undelivered as error:
                log.warning("A season's champions weren't announced (%s). It will be tried again.", error)
                return False
        await store.champions.mark_announced(crowning)
        return True

    async def _may_have_arrived(self, crowning: Crowning, tried_at: float) -> bool:
        """Looks in the channel for an announcement whose answer was lost, say because the bot was killed.

        If the channel has had messages since that the bot can't read, one is taken to be it.
        """
        client = self._host.client
        if not (channel_id := (await self._host.store.clubs.settings(crowning.guild_id)).announcements):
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
                return True
        own = [message for message in messages if message.author == client.user]
        return not messages or any(_announces(message, crowning.month) for message in own)


def _announces(message: discord.Message, month: int) -> bool:
    rows = [row for row in message.components if isinstance(row, discord.ActionRow)]
    buttons = [ids.RANKING.parse(button.custom_id or "") for row in rows for button in row.children]
    return any(arguments and arguments[-1] == str(month) for arguments in buttons)
