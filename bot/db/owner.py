"""Which process owns which games, and how they change hands without losing time off their clocks."""

import secrets
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field
from typing import Any

from sqlalchemy import ColumnElement, Connection, Integer, Row, case, func, literal_column, select, update

from bot.db.database import upsert
from bot.db.errors import AlreadyRunning
from bot.db.schema import UNFINISHED, games, shards
from engine.text import msg


@dataclass(frozen=True, slots=True)
class Owner:
    """This process. Its token marks its shards and games, and it writes to no game marked otherwise."""

    shard_ids: tuple[int, ...]
    shard_count: int
    token: int = field(default_factory=lambda: secrets.randbits(63))

    @property
    def has_every_shard(self) -> bool:
        """Whether this is the only process on the database."""
        return len(self.shard_ids) == self.shard_count

    def shard_of(self, guild_id: int | None) -> int:
        """The shard that Discord sends a server's events to. DMs go to shard 0."""
        return ((guild_id or 0) >> 22) % self.shard_count

    def serves(self, guild_id: int | None) -> bool:
        return self.shard_of(guild_id) in self.shard_ids

    def register(self, connection: Connection) -> None:
        """Marks the shards as ours, which tells any earlier process that it has lost them."""
        connection.execute(update(shards).where(shards.c.shard_count != self.shard_count).values(owner=None))
        connection.execute(
            upsert(connection, shards).on_conflict_do_update(
                index_elements=shards.primary_key, set_={"owner": self.token}
            ),
            [{"shard_count": self.shard_count, "shard": s, "owner": self.token} for s in self.shard_ids],
        )

    def sign_off(self, connection: Connection) -> None:
        """Unmarks our shards. Their last heartbeat stays, since the next start measures downtime from it."""
        connection.execute(update(shards).filter_by(owner=self.token).values(owner=None))

    def is_current(self, connection: Connection) -> bool:
        """Whether no other process has registered for any of our shards since we did."""
        ours = connection.scalar(select(func.count()).where(shards.c.owner == self.token))
        return ours == len(self.shard_ids)

    def beat(
        self, connection: Connection, now: float, shard_ids: Collection[int], trouble: str | None = None
    ) -> None:
        """Notes that the shards are alive, and what is going wrong, if anything. Raises `AlreadyRunning`."""
        self.require_current(connection)
        ours = (shards.c.owner == self.token) & shards.c.shard.in_(shard_ids)
        connection.execute(update(shards).where(ours).values(alive_at=now, trouble=trouble))

    def resume(self, connection: Connection, now: float) -> Sequence[Row[Any]]:
        """Takes every unfinished game of our shards."""
        by_discord = func.coalesce(games.c.guild_id, 0).op(">>")(literal_column("22", Integer))
        shard = case(
            (games.c.shard_count == self.shard_count, games.c.shard), else_=by_discord % self.shard_count
        )
        rows = self.take(connection, shard.in_(self.shard_ids), shard, now)
        # The clocks now stand as of `now`. Without this, the next start would take the same time out again.
        self.beat(connection, now, self.shard_ids)
        return rows

    def take(
        self, connection: Connection, which: ColumnElement[bool], shard: ColumnElement[int] | int, now: float
    ) -> Sequence[Row[Any]]:
        """Moves unfinished games to our `shard`. Only time until their old one was last alive has passed."""
        self.require_current(connection)
        alive_at = (
            select(shards.c.alive_at)
            .where(shards.c.shard_count == games.c.shard_count, shards.c.shard == games.c.shard)
            .scalar_subquery()
        )
        ran = ~games.c.held & (alive_at > games.c.clock_at)
        clock_at = case((ran, now - (alive_at - games.c.clock_at)), else_=now)
        return connection.execute(
            update(games)
            .where(UNFINISHED, which)
            .values(owner=self.token, shard=shard, shard_count=self.shard_count, clock_at=clock_at)
            .returning(games)
        ).all()

    def require_current(self, connection: Connection) -> None:
        """Raises `AlreadyRunning` unless `is_current`."""
        if not self.is_current(connection):
            raise AlreadyRunning(msg("Another copy of the bot has taken over this one's games."))
