"""What a server's moderators have decided: its settings, whom they have barred, and the log of both."""

import secrets
from collections.abc import Collection, Sequence
from dataclasses import asdict, dataclass, fields, replace
from enum import StrEnum
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, Connection, delete, exists, func, insert, select, update

from bot.db.database import Database, Job, upsert
from bot.db.owner import Owner
from bot.db.schema import bars, club_log, clubs, hash_keys
from bot.features.club.cache import ClubCopy, ClubSettings, bar_digest

__all__ = [
    "Action",
    "ActionKind",
    "ClubSettings",
    "Clubs",
    "TooManyBars",
    "not_barred",
    "read_settings",
]

T = TypeVar("T")

LOG_LENGTH = 100
MOST_BARS = 1000
"""For each server."""

KEPT_AFTER_REMOVAL = 30 * 24 * 3600


ROLE_PING_GAP = 600


class ActionKind(StrEnum):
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
    deed: ActionKind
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

    def __init__(self, database: Database, owner: Owner) -> None:
        self.copy = ClubCopy()
        """Current for the servers of our shards, which no other process changes. For others, `refresh` it."""
        self._database = database
        self._owner = owner

    async def load(self) -> None:
        self.copy.update(await self._database.snapshot(ClubCopy.read))

    async def refresh(self, guild_id: int) -> None:
        self.copy.update(await self._database.snapshot(lambda c: ClubCopy.read(c, [guild_id])), [guild_id])

    async def settings(self, guild_id: int | None) -> ClubSettings:
        if guild_id is None:
            return ClubSettings()
        return await self._database.read(lambda c: read_settings(c, guild_id))

    async def change(
        self, guild_id: int, moderator_id: int | None, now: float, **changes: Any
    ) -> ClubSettings:
        """Sets these fields of `ClubSettings` and no others, and logs those that a moderator changed."""

        def write(connection: Connection) -> ClubSettings:
            before = read_settings(connection, guild_id)
            after = replace(before, **changes)
            values = asdict(after) | {"game_channels": " ".join(map(str, after.game_channels))}
            for name in changes:
                if getattr(before, name) != getattr(after, name):
                    connection.execute(
                        update(clubs).filter_by(guild_id=guild_id).values({name: values[name]})
                    )
                    if moderator_id:
                        _log(connection, guild_id, Action(now, moderator_id, ActionKind.SET, subject=name))
            return after

        return await self._change(guild_id, write)

    async def is_barred(self, guild_id: int | None, user_id: int) -> bool:
        if guild_id is None:
            return False
        return (await self._database.snapshot(lambda c: ClubCopy.read(c, [guild_id]))).is_barred(
            guild_id, user_id
        )

    async def barred(self, guild_id: int) -> Sequence[int | None]:
        """The id of each barred person, and last a None for each who has been forgotten."""
        query = select(bars.c.user_id).filter_by(guild_id=guild_id).order_by(bars.c.user_id.nulls_last())
        return await self._database.read(lambda c: c.scalars(query).all())

    async def bar(self, guild_id: int, user_id: int, moderator_id: int, now: float) -> bool:
        """Returns False if they are barred already. Raises `TooManyBars`."""

        def write(connection: Connection) -> bool:
            row = {"guild_id": guild_id, "digest": bar_digest(_key(connection), guild_id, user_id)}
            if connection.execute(select(bars).filter_by(**row)).first():
                return False
            if (
                connection.execute(select(func.count()).where(bars.c.guild_id == guild_id)).scalar_one()
                >= MOST_BARS
            ):
                raise TooManyBars
            connection.execute(insert(bars).values(**row, user_id=user_id))
            _log(connection, guild_id, Action(now, moderator_id, ActionKind.BAR, user_id))
            return True

        return await self._change(guild_id, write)

    async def unbar(self, guild_id: int, user_id: int, moderator_id: int, now: float) -> bool:
        """Returns False if they weren't barred."""

        def write(connection: Connection) -> bool:
            digest = bar_digest(_key(connection), guild_id, user_id)
            if not connection.execute(delete(bars).filter_by(guild_id=guild_id, digest=digest)).rowcount:
                return False
            _log(connection, guild_id, Action(now, moderator_id, ActionKind.UNBAR, user_id))
            return True

        return await self._change(guild_id, write)

    async def note(self, guild_id: int, action: Action) -> None:
        """Logs an action that changed nothing in these tables."""
        await self._change(guild_id, lambda c: _log(c, guild_id, action))

    async def log(self, guild_id: int) -> Sequence[Action]:
        """The last `LOG_LENGTH` actions, newest first."""
        columns = (club_log.c[field.name] for field in fields(Action))
        query = select(*columns).where(club_log.c.guild_id == guild_id).order_by(club_log.c.id.desc())
        found = await self._database.read(lambda c: c.execute(query).all())
        return [
            Action(at, moderator, ActionKind(deed), member, subject)
            for at, moderator, deed, member, subject in found
        ]

    async def claim_role_ping(self, guild_id: int, now: float) -> bool:
        """True at most once in `ROLE_PING_GAP` seconds."""
        last = func.coalesce(clubs.c.role_pinged_at, now - ROLE_PING_GAP)
        due = (last <= now - ROLE_PING_GAP) | (last > now + ROLE_PING_GAP)  # the clock may have been set back
        claim = update(clubs).where(clubs.c.guild_id == guild_id, due).values(role_pinged_at=now)
        return await self._database.write(lambda c: c.execute(claim).rowcount == 1)

    async def claim_greeting(self, guild_id: int) -> bool:
        """True once, until the server's settings are erased."""
        claim = update(clubs).where(clubs.c.guild_id == guild_id, ~clubs.c.greeted).values(greeted=True)
        return await self._change(guild_id, lambda c: c.execute(claim).rowcount == 1)

    async def set_removed(self, guild_id: int, when: float | None) -> None:
        """Notes when the server removed the bot, or for None that it has added it again."""
        await self._database.write(
            lambda c: c.execute(update(clubs).filter_by(guild_id=guild_id).values(removed_at=when))
        )

    async def reconcile(self, present: Collection[int], now: float) -> None:
        """Given every server of our shards that has the bot, erases those gone for `KEPT_AFTER_REMOVAL`."""
        owner = self._owner

        def write(connection: Connection) -> list[int]:
            erased = []
            for guild_id, removed_at in connection.execute(
                select(clubs.c.guild_id, clubs.c.removed_at)
            ).all():
                if (guild_id >> 22) % owner.shard_count not in owner.shard_ids:
                    continue
                if (guild_id in present) != (removed_at is None):
                    when = None if guild_id in present else now
                    connection.execute(update(clubs).filter_by(guild_id=guild_id).values(removed_at=when))
                elif removed_at is not None and now - removed_at >= KEPT_AFTER_REMOVAL:
                    erased.append(guild_id)
                    for table in (clubs, bars, club_log):
                        connection.execute(delete(table).filter_by(guild_id=guild_id))
            return erased

        self.copy.update(ClubCopy(), await self._database.transact(write))

    async def _change(self, guild_id: int, job: Job[T]) -> T:
        """Runs a job on a server's rows, and brings the copy up to date."""

        def write(connection: Connection) -> tuple[T, ClubCopy]:
            connection.execute(upsert(connection, clubs).values(guild_id=guild_id).on_conflict_do_nothing())
            return job(connection), ClubCopy.read(connection, [guild_id])

        result, copy = await self._database.transact(write)
        self.copy.update(copy, [guild_id])
        return result


def read_settings(connection: Connection, guild_id: int) -> ClubSettings:
    row = connection.execute(select(clubs).filter_by(guild_id=guild_id)).first()
    return ClubSettings.of(row) if row else ClubSettings()


def forget(connection: Connection, user_id: int) -> None:
    """Erases a person's id. A bar stays in force through its digest."""
    connection.execute(update(bars).filter_by(user_id=user_id).values(user_id=None))
    for column in ("moderator_id", "member_id"):
        connection.execute(update(club_log).where(club_log.c[column] == user_id).values({column: None}))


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
