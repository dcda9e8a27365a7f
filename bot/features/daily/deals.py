"""Gives each day's deal, ends the tries at it when it closes, and announces its best."""

import asyncio

from bot.chat.clock import Alarm
from bot.chat.frame import Frame
from bot.chat.limits import RateLimit
from bot.core.app import App
from bot.features.daily.days import closing_time, day_of, deal_day
from bot.features.daily.deal import Deal, pick
from bot.features.daily.messages import announcement_frame
from bot.features.daily.queries import add_announcements, deal_of, read_standings, store_deal
from bot.table.table import RETRY_EVERY, Table

SHARE_EVERY = 3600
"""Seconds before someone may share the same result in the same channel again."""


class DailyDeals:
    def __init__(self, app: App) -> None:
        self.shares = RateLimit(app.clock, 1, SHARE_EVERY)
        self._app = app
        self._picking = asyncio.Lock()

    async def deal(self, day: int) -> Deal:
        """The first request of the day picks it. Raises `Refusal`."""
        database = self._app.database
        async with self._picking:
            if deal := await database.read(lambda c: deal_of(c, day)):
                return deal
            picked = await asyncio.to_thread(pick, day)
            return await database.transact(lambda c: store_deal(c, picked))

    def end_at_closing_time(self, table: Table) -> None:
        if (day := deal_day(table.record)) is None:
            return

        def end() -> None:
            alarm.set_after(RETRY_EVERY)  # in case the ending can't be stored
            table.time_out(0)

        alarm = Alarm(self._app.clock, end)
        alarm.set(closing_time(day))
        table.watchers.append(lambda _: alarm.set(None) if table.closed else None)

    async def close(self, up_to_day: int) -> None:
        await self._app.database.transact(lambda c: add_announcements(c, up_to_day))

    async def announcement(self, guild_id: int, day: int) -> Frame | None:
        standings = await self._app.database.read(lambda c: read_standings(c, day, guild_id))
        return announcement_frame(standings, day, day_of(self._app.clock.now())) if standings.best else None
