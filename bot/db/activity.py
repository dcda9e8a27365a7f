"""Heartbeats and counts of play, for `status`."""

from collections.abc import Sequence
from typing import Any

from sqlalchemy import Connection, Row, func, select

from bot.db.schema import UNFINISHED, games, results, shards


def read_heartbeats(connection: Connection) -> Sequence[Row[Any]]:
    """The `shards` rows of processes that have started and not stopped cleanly."""
    return connection.execute(select(shards).where(shards.c.owner.is_not(None))).all()


def count_live(connection: Connection) -> int:
    return connection.execute(select(func.count()).where(UNFINISHED, games.c.stage == "live")).scalar_one()


def count_played(connection: Connection, since: float) -> tuple[int, int]:
    """The games that have ended since then and aren't void, and the different people in them."""
    ended = select(func.count()).where(games.c.ended_at > since, ~games.c.voided)
    people = select(func.count(results.c.user_id.distinct()))
    people = people.where(results.c.ended_at > since, results.c.verdict != "void")
    return connection.execute(ended).scalar_one(), connection.execute(people).scalar_one()
