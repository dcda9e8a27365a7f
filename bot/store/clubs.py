"""What a server's moderators have decided: its settings, whom they have barred, and the log of both."""

import hmac
import secrets
from collections.abc import Sequence
from dataclasses import asdict, dataclass, fields, replace
from enum import StrEnum
from typing import Any

from sqlalchemy import ColumnElement, Connection, Row, delete, exists, func, insert, select, update

from bot.store.database import Database, upsert
from bot.store.schema import bars, club_log, clubs, hash_keys

LANGUAGES = {
    "en": "English",
    "es": "Español",
    "pt_BR": "Português do Brasil",
    "de": "Deutsch",
    "fr": "Français",
}
"""What a server may choose: each code as it is stored, and the language's own name for itself."""

LOG_LENGTH = 100
MOST_BARS = 1000
"""For each server."""

KEPT_AFTER_REMOVAL = 30 * 24 * 3600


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
    """A key of `LANGUAGES`."""


class Deed(StrEnum):
    END = "end"
    BAR = "bar"
    UNBAR = "unbar"
    VOID = "void"
    SET = "set"


@dataclass(frozen=True, slots=True)
class Action:
    """An entry in a server's log. An id is None once its owner has asked to be forgotten."""

    at: float
    moderator_id: int | None
    deed: Deed
    member_id: int | None = None
    subject: str | None = None
    """The game's short id, or the name of the setting."""


class TooManyBars(Exception):
    """The server has `MOST_BARS` already."""


def not_barred(guild_id: int | ColumnElement[int], user_id: ColumnElement[int]) -> ColumnElement[bool]:
    """Keeps barred people off a server's list. One who has been forgotten since has no rows to hide."""
    return ~exists().where(bars.c.guild_id == guild_id, bars.c.user_id == user_id)


class Clubs:
    """A `guild_id` of None, for a DM, has the default settings and no bars."""

    def __init__(self, database: Database) -> None:
        self._database = database

    async def settings(self, guild_id: int | None) -> ClubSettings:
        if guild_id is None:
            return ClubSettings()
        return await self._database.read(lambda c: read_settings(c, guild_id))

    async def change(self, guild_id: int, moderator_id: int, now: float, **changes: Any) -> ClubSettings:
        """Sets these fields of `ClubSettings` and no others, and logs each that differs."""

        def write(connection: Connection) -> ClubSettings:
            connection.execute(upsert(connection, clubs).values(guild_id=guild_id).on_conflict_do_nothing())
            before = read_settings(connection, guild_id)
            after = replace(before, **changes)
            values = asdict(after) | {"game_channels": " ".join(map(str, after.game_channels))}
            for name in changes:
                if getattr(before, name) != getattr(after, name):
                    connection.execute(
                        update(clubs).filter_by(guild_id=guild_id).values({name: values[name]})
                    )
                    _log(connection, guild_id, Action(now, moderator_id, Deed.SET, subject=name))
            return after

        return await self._database.transact(write)

    async def is_barred(self, guild_id: int | None, user_id: int) -> bool:
        if guild_id is None:
            return False

        def read(connection: Connection) -> bool:
            key = connection.scalar(select(hash_keys.c.value).filter_by(purpose="bars"))
            if key is None:
                return False
            bar = select(bars).filter_by(guild_id=guild_id, digest=_digest(key, guild_id, user_id))
            return connection.execute(bar).first() is not None

        return await self._database.read(read)

    async def bar(self, guild_id: int, user_id: int, moderator_id: int, now: float) -> bool:
        """Returns False if they are barred already. Raises `TooManyBars`."""

        def write(connection: Connection) -> bool:
            row = {"guild_id": guild_id, "digest": _digest(_key(connection), guild_id, user_id)}
            if connection.execute(select(bars).filter_by(**row)).first():
                return False
            if (
                connection.execute(select(func.count()).where(bars.c.guild_id == guild_id)).scalar_one()
                >= MOST_BARS
            ):
                raise TooManyBars
            connection.execute(insert(bars).values(**row, user_id=user_id))
            _log(connection, guild_id, Action(now, moderator_id, Deed.BAR, user_id))
            return True

        return await self._database.transact(write)

    async def unbar(self, guild_id: int, user_id: int, moderator_id: int, now: float) -> bool:
        """Returns False if they weren't barred."""

        def write(connection: Connection) -> bool:
            digest = _digest(_key(connection), guild_id, user_id)
            if not connection.execute(delete(bars).filter_by(guild_id=guild_id, digest=digest)).rowcount:
                return False
            _log(connection, guild_id, Action(now, moderator_id, Deed.UNBAR, user_id))
            return True

        return await self._database.transact(write)

    async def note(self, guild_id: int, action: Action) -> None:
        """Logs an action that changed nothing in these tables."""
        await self._database.transact(lambda c: _log(c, guild_id, action))

    async def log(self, guild_id: int) -> Sequence[Action]:
        """The last `LOG_LENGTH` actions, newest first."""
        columns = (club_log.c[field.name] for field in fields(Action))
        query = select(*columns).where(club_log.c.guild_id == guild_id).order_by(club_log.c.id.desc())
        found = await self._database.read(lambda c: c.execute(query).all())
        return [
            Action(at, moderator, Deed(deed), member, subject)
            for at, moderator, deed, member, subject in found
        ]


def read_settings(connection: Connection, guild_id: int) -> ClubSettings:
    row = connection.execute(select(clubs).filter_by(guild_id=guild_id)).first()
    return _decode(row) if row else ClubSettings()


def forget(connection: Connection, user_id: int) -> None:
    """Erases a person's id. A bar stays in force through its digest."""
    connection.execute(update(bars).filter_by(user_id=user_id).values(user_id=None))
    for column in ("moderator_id", "member_id"):
        connection.execute(update(club_log).where(club_log.c[column] == user_id).values({column: None}))


def _decode(row: Row[Any]) -> ClubSettings:
    values = {field.name: getattr(row, field.name) for field in fields(ClubSettings)}
    values["game_channels"] = tuple(map(int, row.game_channels.split()))
    return ClubSettings(**values)


def _log(connection: Connection, guild_id: int, action: Action) -> None:
    connection.execute(
        insert(club_log).values(asdict(action) | {"guild_id": guild_id, "deed": action.deed.value})
    )
    kept = select(club_log.c.id).filter_by(guild_id=guild_id).order_by(club_log.c.id.desc()).limit(LOG_LENGTH)
    connection.execute(delete(club_log).filter_by(guild_id=guild_id).where(club_log.c.id.not_in(kept)))


def _key(connection: Connection) -> bytes:
    """The key of every bar's digest, made when it is first needed."""
    fresh = upsert(connection, hash_keys).values(purpose="bars", value=secrets.token_bytes(32))
    connection.execute(fresh.on_conflict_do_nothing())
    key: bytes = connection.execute(select(hash_keys.c.value).filter_by(purpose="bars")).scalar_one()
    return key


def _digest(key: bytes, guild_id: int, user_id: int) -> bytes:
    return hmac.digest(key, f"{guild_id} {user_id}".encode(), "sha256")
