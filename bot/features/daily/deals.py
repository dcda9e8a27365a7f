"""Gives each day's deal, and looks after the tables of tries at it."""

import asyncio
import logging
from collections.abc import Mapping

from bot.chat.clock import Alarm, Clock
from bot.chat.limits import RateLimit
from bot.chat.tasks import spawn
from bot.db.errors import StoreError
from bot.db.store import Store
from bot.features.daily import messages as deal_frames
from bot.features.daily import picking as daily
from bot.features.daily.days import closing_time, day_of
from bot.features.daily.messages import Report
from bot.features.daily.queries import Deal, Standings, Try
from bot.table.game import Game, Refusal
from bot.table.local_game import LocalGame
from bot.table.records import Stage
from bot.table.table import RETRY_EVERY, Table
from engine.text import msg

log = logging.getLogger(__name__)

GONE = msg("That deal is over. `/today` has the new one.")

SHARE_EVERY = 3600
"""Seconds before someone may share the same result in the same channel again."""


class DailyDeals:
    def __init__(self, games: Mapping[str, Game], store: Store, clock: Clock) -> None:
        self._games = games
        self._store = store
        self._clock = clock
        self._picking = asyncio.Lock()
        self.shares = RateLimit(clock, 1, SHARE_EVERY)

    @property
    def today(self) -> int:
        return day_of(self._clock.now())

    async def deal(self, day: int) -> Deal:
        """The first request of the day picks it. Games that offer one take turns. Raises `Refusal`."""
        offering = [game for game in self._games.values() if game.daily]
        if not offering:
            raise Refusal(msg("None of my games has a daily deal."))
        async with self._picking:
            if deal := await self._store.deals.of_day(day):
                return deal
            picked = await asyncio.to_thread(daily.pick, offering[day % len(offering)], day)
            return await self._store.deals.propose(picked)

    async def report(self, attempt: Try, user_id: int, guild_id: int | None) -> Report:
        """Raises `Refusal` if the deal is no longer kept."""
        deal = await self._store.deals.of_day(attempt.day)
        if not (deal and (game := self._games.get(deal.game)) and game.daily):
            raise Refusal(GONE)
        await self._store.names.flush()
        standings = (
            await self._store.deals.standings(deal.day, guild_id, user_id) if guild_id else Standings()
        )
        return Report(attempt, standings, game.level(game.daily.expert).title, deal.expert_turns, self.today)

    def watch(self, table: Table) -> None:
        """If this is a try: title it, end it when its deal closes, and add to its result."""
        if (day := table.record.deal_day) is None:
            return
        table.event = deal_frames.in_play(day, self.today)
        over = False

        def close() -> None:
            closing.set_after(RETRY_EVERY)  # in case the ending can't be stored
            table.call_time(0)

        closing = Alarm(self._clock, close)
        closing.set(closing_time(day))

        def changed(_seat: object) -> None:
            nonlocal over
            if table.closed and not over:
                over = True
                closing.set(None)
                if table.record.stage is Stage.OVER:
                    table.event = deal_frames.over(day, self.today)
                    spawn(self.add_result(table))

        table.watchers.append(changed)

    async def add_result(self, finished: LocalGame) -> None:
        """Put the score, place and streak on a finished try. `/today` has them if this fails."""
        record = finished.record
        day, user_id = record.deal_day, record.players[0].user_id or 0
        assert day is not None
        finished.event = deal_frames.over(day, self.today)
        try:
            if attempt := await self._store.deals.try_of(user_id, day):
                report = await self.report(attempt, user_id, record.place.guild_id)
                finished.event = deal_frames.over(day, self.today, report)
                finished.redraw()
        except (Refusal, StoreError) as error:
            log.warning("Game %s is shown without its place: %s", record.id, error)
