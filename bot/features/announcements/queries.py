"""What each server is still to be told in its channel for announcements, and how far that has got."""

from collections.abc import Collection
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, delete, exists, literal_column, select, update

from bot.db.database import Database, upsert
from bot.db.schema import UNANNOUNCED, announcements, clubs

AT_A_TIME = 50
"""The most that one `waiting` gives."""


class Announcement(NamedTuple):
    guild_id: int
    topic: str
    period: int
    """Which one of its topic it is, such as a month or a day."""
    tried_at: float | None
    """When it was last sent without an answer that it had been posted."""


class Announcements:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def waiting(self, shard_ids: Collection[int], shard_count: int) -> list[Announcement]:
        """Up to `AT_A_TIME` for these shards' servers, with those that were tried before at the end."""
        c = announcements.c
        shard = c.guild_id.bitwise_rshift(literal_column("22")) % shard_count
        query = select(c.guild_id, c.topic, c.period, c.tried_at).where(UNANNOUNCED, shard.in_(shard_ids))
        query = query.order_by(c.tried_at.nulls_first(), c.period).limit(AT_A_TIME)
        found = await self._database.read(lambda connection: connection.execute(query).all())
        return [Announcement(row.guild_id, row.topic, row.period, row.tried_at) for row in found]

    async def claim(self, announcement: Announcement, now: float) -> bool:
        """Notes that it is being sent. Returns False if it has been tried again since it was read."""
        unchanged = announcements.c.tried_at.is_not_distinct_from(announcement.tried_at)
        claiming = update(announcements).where(_row_of(announcement), UNANNOUNCED, unchanged)
        return await self._database.transact(lambda c: c.execute(claiming.values(tried_at=now)).rowcount == 1)

    async def mark_done(self, announcement: Announcement) -> None:
        """Notes that it was posted, or never will be."""
        marking = update(announcements).where(_row_of(announcement)).values(done=True)
        await self._database.transact(lambda c: c.execute(marking))


def _row_of(announcement: Announcement) -> ColumnElement[bool]:
    c = announcements.c
    of_server = (c.guild_id == announcement.guild_id) & (c.topic == announcement.topic)
    return of_server & (c.period == announcement.period)


def add_announcement(connection: Connection, guild_id: int, topic: str, period: int) -> bool:
    """Returns False if it was added before.

    For a server with no channel it is done at once, so that choosing one later brings no old news.
    """
    wanted = exists().where(clubs.c.guild_id == guild_id, clubs.c.announcements.is_not(None))
    row = upsert(connection, announcements).values(
        guild_id=guild_id, topic=topic, period=period, done=~wanted
    )
    return bool(connection.execute(row.on_conflict_do_nothing().returning(announcements.c.period)).first())


def drop_announcements(connection: Connection, topic: str, up_to_period: int) -> None:
    connection.execute(
        delete(announcements).filter_by(topic=topic).where(announcements.c.period <= up_to_period)
    )
