"""Streaks at the daily deal. Only a day on which the bot was down for under an hour can end one.

The bot counts the time for which it serves, so every kind of outage shows alike, as time that is missing.
"""

from collections.abc import Collection

from sqlalchemy import ColumnElement, Connection, exists, func, select

from bot.core.app import App
from bot.db.database import upsert
from bot.db.schema import tries, uptime
from bot.features.daily.days import DAY, day_of, last_closed

WHOLE_DAY = DAY - 3600
"""Seconds of service beyond which a day can end a streak."""

STORE_EVERY = 60
"""Seconds."""


class UptimeCounter:
    def __init__(self, app: App) -> None:
        self._app = app
        self._unstored = 0.0

    async def count_heartbeat(self) -> None:
        app = self._app
        self._unstored += app.heartbeat
        if self._unstored >= STORE_EVERY:
            seconds, self._unstored = self._unstored, 0
            day, shards = day_of(app.clock.now()), sorted(app.outages.online)
            await app.database.write(lambda c: add_uptime(c, day, shards, seconds))


def add_uptime(connection: Connection, day: int, shards: Collection[int], seconds: float) -> None:
    adding = upsert(connection, uptime).values([{"day": day, "shard": s, "seconds": seconds} for s in shards])
    connection.execute(
        adding.on_conflict_do_update(
            index_elements=uptime.primary_key, set_={"seconds": uptime.c.seconds + seconds}
        )
    )


def streak_before(connection: Connection, user_id: int, day: int, shard: int) -> int:
    """The streak that a try on that day and shard adds to."""
    finished = select(tries.c.day, tries.c.streak).where(tries.c.user_id == user_id, tries.c.streak > 0)
    last = connection.execute(finished.where(tries.c.day < day).order_by(tries.c.day.desc())).first()
    if last is None:
        return 0
    whole_days = select(uptime).where(uptime.c.shard == shard, uptime.c.seconds > WHOLE_DAY)
    missed = connection.execute(whole_days.where(uptime.c.day > last.day, uptime.c.day < day)).first()
    return 0 if missed else int(last.streak)


def holds_a_streak(now: float) -> ColumnElement[bool]:
    """Selects each person's last finished try, if only days with an outage have closed since."""
    whole_days = select(uptime.c.day).where(uptime.c.day <= last_closed(now)).group_by(uptime.c.day)
    latest = whole_days.having(func.min(uptime.c.seconds) > WHOLE_DAY).order_by(uptime.c.day.desc()).limit(1)
    later = tries.alias()
    return (
        tries.c.streak.is_not(None)
        & (tries.c.day >= func.coalesce(latest.scalar_subquery(), 0))
        & ~exists().where(later.c.user_id == tries.c.user_id, later.c.day > tries.c.day, later.c.streak > 0)
    )
