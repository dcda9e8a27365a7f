"""What each server is still to be told in its channel for announcements, and how far that has got."""

from collections.abc import Collection
from enum import StrEnum
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, exists, literal, literal_column, select, update

from bot.db.database import Database, upsert
from bot.db.schema import UNANNOUNCED, announcements, clubs, deal_lists

AT_A_TIME = 50
"""The most that one `waiting` gives."""


class Topic(StrEnum):
    SEASON = "season"
    DEAL = "deal"


class Announcement(NamedTuple):
    guild_id: int
    topic: Topic
    period: int
    """The season's month, or the deal's day."""
    tried_at: float | None
    """When a post set out whose fate is unknown."""


class Announcements:
    def __init__(self, database: Database) -> None:
        self._database = database

    async def add_deals(self, last_day: int) -> None:
        """Adds each deal up to that day, once, for every server where somebody tried it.

        Without a channel it is done at once, so that choosing one later brings no old news.
        """
        listed = deal_lists.c
        wanted = exists().where(clubs.c.guild_id == listed.guild_id, clubs.c.announcements.is_not(None))
        played = select(listed.guild_id, literal(Topic.DEAL.value), listed.day, ~wanted)
        played = played.where(listed.day <= last_day).group_by(listed.guild_id, listed.day)
        await self._database.transact(
            lambda c: c.execute(
                upsert(c, announcements)
                .from_select(
                    ["guild_id", "topic", "period", "done"], played.order_by(listed.guild_id, listed.day)
                )
                .on_conflict_do_nothing()
            )
        )

    async def waiting(self, shard_ids: Collection[int], shard_count: int) -> list[Announcement]:
        """Up to `AT_A_TIME` for these shards' servers, with those that were tried before at the end."""
        c = announcements.c
        shard = c.guild_id.bitwise_rshift(literal_column("22")) % shard_count
        query = select(c.guild_id, c.topic, c.period, c.tried_at).where(UNANNOUNCED, shard.in_(shard_ids))
        query = query.order_by(c.tried_at.nulls_first(), c.period).limit(AT_A_TIME)
        found = await self._database.read(lambda connection: connection.execute(query).all())
        return [Announcement(row.guild_id, Topic(row.topic), row.period, row.tried_at) for row in found]

    async def claim(self, announcement: Announcement, now: float) -> bool:
        """Notes that its post sets out. Returns False if another has since it was read."""
        unchanged = announcements.c.tried_at.is_not_distinct_from(announcement.tried_at)
        claiming = update(announcements).where(_row_of(announcement), UNANNOUNCED, unchanged)
        return await self._database.transact(lambda c: c.execute(claiming.values(tried_at=now)).rowcount == 1)

    async def mark_done(self, announcement: Announcement) -> None:
        """Notes that it was posted, or never will be."""
        marking = update(announcements).where(_row_of(announcement)).values(done=True)
        await self._database.transact(lambda c: c.execute(marking))


def add_season(connection: Connection, guild_id: int, month: int) -> bool:
    """Returns False if that month was added before."""
    row = upsert(connection, announcements).values(guild_id=guild_id, topic=Topic.SEASON.value, period=month)
    return bool(connection.execute(row.on_conflict_do_nothing().returning(announcements.c.period)).first())


def _row_of(announcement: Announcement) -> ColumnElement[bool]:
    c = announcements.c
    of_server = (c.guild_id == announcement.guild_id) & (c.topic == announcement.topic.value)
    return of_server & (c.period == announcement.period)
