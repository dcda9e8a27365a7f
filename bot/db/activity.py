"""Signs of life and counts of play, for `status`."""

from collections.abc import Mapping
from dataclasses import dataclass

from sqlalchemy import Connection, func, select

from bot.db.check import opened
from bot.db.schema import UNFINISHED, games, results, shards

DAY = 24 * 3600


@dataclass(frozen=True, slots=True)
class Played:
    games: int
    """Those that ended, leaving out void ones."""
    players: int
    """The different people in them."""


@dataclass(frozen=True, slots=True)
class Activity:
    shard_count: int | None
    """That of the processes which have started and not signed off; None if there are none."""
    alive_at: Mapping[int, float]
    """By shard, when those processes last had it connected to Discord."""
    live_games: int
    day: Played
    week: Played


async def read_activity(url: str, now: float) -> Activity:
    """Claims and writes nothing. Raises `StoreError`."""
    async with opened(url, read_only=True) as database:
        return await database.snapshot(lambda connection: _activity(connection, now))


def _activity(connection: Connection, now: float) -> Activity:
    owned = connection.execute(select(shards).where(shards.c.owner.is_not(None))).all()
    live = select(func.count()).where(UNFINISHED, games.c.stage == "live")
    return Activity(
        shard_count=owned[0].shard_count if owned else None,
        alive_at={row.shard: row.alive_at for row in owned if row.alive_at is not None},
        live_games=connection.execute(live).scalar_one(),
        day=_played(connection, now - DAY),
        week=_played(connection, now - 7 * DAY),
    )


def _played(connection: Connection, since: float) -> Played:
    recent = (games.c.ended_at > since) & ~games.c.voided
    people = select(func.count(results.c.user_id.distinct())).where(results.c.ended_at > since)
    return Played(
        games=connection.execute(select(func.count()).where(recent)).scalar_one(),
        players=connection.execute(people.where(results.c.verdict != "void")).scalar_one(),
    )
