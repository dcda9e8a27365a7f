"""Tells each server that wants announcements who did best at yesterday's deal."""

import hashlib

from bot.flows.club_rules import announce
from bot.flows.host import Host
from bot.messages.deal_frames import announcement_frame
from bot.messages.route import Fault, Undelivered
from bot.store.days import closing_time

SETTLING = 30
"""Seconds after a deal closes in which other processes may still be storing its last results."""

PER_HEARTBEAT = 20
"""Servers that hear at one heartbeat, so that thousands don't crowd out the games."""


class DealAnnouncer:
    """Posts once for each server. A post that fails or is cut short is repeated for two minutes at most."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._finished_day: int | None = None
        self._busy = False

    async def chore(self) -> None:
        host, day = self._host, self._host.deals.today - 1
        if self._busy or day == self._finished_day or host.clock.now() < closing_time(day) + SETTLING:
            return
        self._busy = True
        try:
            waiting = list(filter(host.store.games.serves, await host.store.deals.unannounced(day)))
            for guild_id in waiting[:PER_HEARTBEAT]:
                await self._announce(day, guild_id)
            if not waiting:
                self._finished_day = day
        finally:
            self._busy = False

    async def _announce(self, day: int, guild_id: int) -> None:
        deals = self._host.store.deals
        standings = await deals.standings(day, guild_id)
        if standings.best and await deals.begin_announcement(day, guild_id, self._host.clock.now()):
            # Discord drops a message whose nonce it has seen in the last few minutes.
            nonce = hashlib.blake2b(f"deal {day} {guild_id}".encode(), digest_size=12).hexdigest()
            try:
                await announce(self._host, guild_id, announcement_frame(standings), nonce=nonce)
            except Undelivered as error:
                if error.fault is Fault.PASSING:
                    return
        await deals.end_announcement(day, guild_id)
