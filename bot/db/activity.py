"""Heartbeats and counts of play, for `status`."""

from collections.abc import Sequence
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
class Heartbeat:
    """The latest from one shard of a process that has started and not stopped cleanly."""

    shard_count: int
    shard: int
    at: float | None
    """When the shard was last connected to Discord; None if it never was."""
    trouble: str | None
    """What `Health` said was wrong."""


@dataclass(frozen=True, slots=True)
class Activity:
    heartbeats: Sequence[Heartbeat]
    live_games: int
    day: Played
    week: Played


async def read_activity(url: str, now: float) -> Activity:
    """Claims and writes nothing. Raises `StoreError`."""
    async with opened(url, read_only=True) as database:
        return await database.snapshot(lambda connection: _activity(connection, now))


def read_heartbeats(connection: Connection) -> list[Heartbeat]:
    rows = connection.execute(select(shards).where(shards.c.owner.is_not(None)))
    return [Heartbeat(row.shard_count, row.shard, row.alive_at, row.trouble) for row in rows]


def _activity(connection: Connection, now: float) -> Activity:
    live = select(func.count()).where(UNFINISHED, games.c.stage == "live")
    return Activity(
        heartbeats=read_heartbeats(connection),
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
