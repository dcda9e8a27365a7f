"""The servers' settings and bars in memory, so that admitting a player never waits for the database."""

import hmac
from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass, field, fields
from typing import Any, Self

from sqlalchemy import Connection, Row, Table, select

from bot.db.schema import bars, clubs, hash_keys


@dataclass(frozen=True, slots=True)
class ClubSettings:
    """The defaults are those of a server that has set nothing up."""

    game_channels: tuple[int, ...] = ()
    """With none, games may be played in any channel."""
    threads: bool = False
    """Whether each table gets a thread."""
    seat_role: int | None = None
    """The role to ping for an open seat."""
    announcements: int | None = None
    """The channel for champions and tournaments."""
    only_moderators_start_tournaments: bool = False
    language: str | None = None
    """A code of `bot.chat.languages`."""
    time_zone: str | None = None
    """The IANA name of the zone that a game night was last planned in."""

    @classmethod
    def of(cls, row: Row[Any]) -> Self:
        values = {each.name: getattr(row, each.name) for each in fields(cls)}
        values["game_channels"] = tuple(map(int, row.game_channels.split()))
        return cls(**values)


_DEFAULTS = ClubSettings()


def read_key(connection: Connection) -> bytes:
    """The key of every bar's digest; empty until the first bar."""
    return connection.scalar(select(hash_keys.c.value).filter_by(purpose="bars")) or b""


def bar_digest(key: bytes, guild_id: int, user_id: int) -> bytes:
    return hmac.digest(key, f"{guild_id} {user_id}".encode(), "sha256")


@dataclass(slots=True, repr=False)
class ClubCache:
    """Holds only servers that have set something up or barred someone."""

    _settings: dict[int, ClubSettings] = field(default_factory=dict)
    _bars: dict[int, set[bytes]] = field(default_factory=dict)
    _key: bytes = b""

    @classmethod
    def read(cls, connection: Connection, guild_ids: Collection[int] | None = None) -> Self:
        """Of these servers, or of all."""

        def rows(table: Table) -> Collection[Row[Any]]:
            query = select(table)
            return connection.execute(
                query if guild_ids is None else query.where(table.c.guild_id.in_(guild_ids))
            ).all()

        settings = {row.guild_id: each for row in rows(clubs) if (each := ClubSettings.of(row)) != _DEFAULTS}
        digests = defaultdict(set)
        for row in rows(bars):
            digests[row.guild_id].add(row.digest)
        return cls(settings, dict(digests), read_key(connection))

    def update(self, newer: Self, guild_ids: Collection[int] = ()) -> None:
        """Forget what was known of these servers, and take in all that the newer one has."""
        for guild_id in guild_ids:
            self._settings.pop(guild_id, None)
            self._bars.pop(guild_id, None)
        self._settings |= newer._settings
        self._bars |= newer._bars
        self._key = newer._key or self._key

    def settings(self, guild_id: int | None) -> ClubSettings:
        return self._settings.get(guild_id or 0, _DEFAULTS)

    def is_barred(self, guild_id: int | None, user_id: int) -> bool:
        return guild_id in self._bars and bar_digest(self._key, guild_id, user_id) in self._bars[guild_id]
