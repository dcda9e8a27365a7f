"""What a server's moderators have decided: its settings, whom they have barred, and the log of both."""

import secrets
from collections.abc import Awaitable, Callable, Collection, Sequence
from dataclasses import asdict, dataclass
from enum import StrEnum
from typing import Any, TypeVar

from sqlalchemy import ColumnElement, Connection, delete, exists, func, insert, select, update

from bot.chat.refusal import Refusal
from bot.db.database import Database, Job, upsert
from bot.db.owner import Owner
from bot.db.schema import bars, club_log, clubs, hash_keys
from bot.features.club.cache import ClubCache, ClubSettings, bar_digest, read_key
from bot.table.records import GameRecord
from engine.text import msg

T = TypeVar("T")

LOG_LENGTH = 100
MOST_BARS = 1000
"""For each server."""

KEPT_AFTER_REMOVAL = 30 * 24 * 3600
"""Seconds from when the bot finds that a server has removed it."""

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
    kind: ActionKind
    member_id: int | None = None
    subject: str | None = None
    """The game's short id; or a setting's name, which since format 3 has `=` and its new value after it."""


def not_barred(guild_id: int | ColumnElement[int], user_id: ColumnElement[int]) -> ColumnElement[bool]:
    """Keeps barred people off a server's list."""
    return ~exists().where(bars.c.guild_id == guild_id, bars.c.user_id == user_id)


class Clubs:
    """A `guild_id` of None, for a DM, has the default settings and no bars."""

    def __init__(self, database: Database, owner: Owner) -> None:
        self._cache = ClubCache()
        """Current for the servers of our shards, which no other process changes. For others, `refresh` it."""
        self._database = database
        self._owner = owner
        self.before_bar: list[Callable[[int, int, int], None]] = []
        """Each gets the ids of a server, a moderator and the member to be barred, and may raise `Refusal`."""
        self.after_bar: list[Callable[[int, int], Awaitable[list[str]]]] = []
        """Each gets the ids of a server and a barred member, and returns what to tell the moderator."""

    def settings(self, guild_id: int | None) -> ClubSettings:
        return self._cache.settings(guild_id)

    def is_barred(self, guild_id: int | None, user_id: int) -> bool:
        return self._cache.is_barred(guild_id, user_id)

    async def load(self) -> None:
        self._cache.update(await self._database.snapshot(ClubCache.read))

    async def refresh(self, guild_id: int) -> None:
        self._cache.update(await self._database.snapshot(lambda c: ClubCache.read(c, [guild_id])), [guild_id])

    async def change(self, guild_id: int, moderator_id: int | None, now: float, **changes: Any) -> None:
        """Sets these fields of `ClubSettings` and no others, and logs those that a moderator changed."""
        if "game_channels" in changes:
            changes["game_channels"] = " ".join(map(str, changes["game_channels"]))

        def write(connection: Connection) -> None:
            for name, value in changes.items():
                setting = update(clubs).filter_by(guild_id=guild_id).values({name: value})
                changed = connection.execute(setting.where(clubs.c[name].is_distinct_from(value))).rowcount
                if changed and moderator_id:
                    subject = f"{name}={value or ''}"
                    _log(connection, guild_id, Action(now, moderator_id, ActionKind.SET, subject=subject))

        await self._change(guild_id, write)

    async def barred(self, guild_id: int) -> Sequence[int | None]:
        """The id of each barred person, and last a None for each who has been forgotten."""
        query = select(bars.c.user_id).filter_by(guild_id=guild_id).order_by(bars.c.user_id.nulls_last())
        return await self._database.read(lambda c: c.scalars(query).all())

    async def bar(self, guild_id: int, user_id: int, moderator_id: int, now: float) -> bool:
        """Returns False if they are barred already. Raises `Refusal` if the server has `MOST_BARS`."""

        def write(connection: Connection) -> bool:
            row = {"guild_id": guild_id, "digest": bar_digest(_key(connection), guild_id, user_id)}
            if connection.execute(select(bars).filter_by(**row)).first():
                return False
            if connection.scalar(select(func.count() >= MOST_BARS).where(bars.c.guild_id == guild_id)):
                raise Refusal(
                    msg("A server can bar at most {most} people. Unbar someone first.", most=MOST_BARS)
                )
            connection.execute(insert(bars).values(**row, user_id=user_id))
            _log(connection, guild_id, Action(now, moderator_id, ActionKind.BAR, user_id))
            return True

        return await self._change(guild_id, write)

    async def unbar(self, guild_id: int, user_id: int, moderator_id: int, now: float) -> bool:
        """Returns False if they weren't barred."""

        def write(connection: Connection) -> bool:
            digest = bar_digest(read_key(connection), guild_id, user_id)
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
        columns = (club_log.c[name] for name in ("at", "moderator_id", "deed", "member_id", "subject"))
        query = select(*columns).where(club_log.c.guild_id == guild_id).order_by(club_log.c.id.desc())
        found = await self._database.read(lambda c: c.execute(query).all())
        return [
            Action(at, moderator, ActionKind(kind), member, subject)
            for at, moderator, kind, member, subject in found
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

    async def erase_departed(self, present: Collection[int], now: float) -> None:
        """Given every server of our shards that has the bot, erases those gone for `KEPT_AFTER_REMOVAL`."""

        def write(connection: Connection) -> list[int]:
            erased = []
            for guild_id, removed_at in connection.execute(
                select(clubs.c.guild_id, clubs.c.removed_at)
            ).all():
                if not self._owner.serves(guild_id):
                    continue
                if (guild_id in present) != (removed_at is None):
                    when = None if guild_id in present else now
                    connection.execute(update(clubs).filter_by(guild_id=guild_id).values(removed_at=when))
                elif removed_at is not None and now - removed_at >= KEPT_AFTER_REMOVAL:
                    erased.append(guild_id)
                    for table in (clubs, bars, club_log):
                        connection.execute(delete(table).filter_by(guild_id=guild_id))
            return erased

        self._cache.update(ClubCache(), await self._database.transact(write))

    async def _change(self, guild_id: int, job: Job[T]) -> T:
        """Runs a job on a server's rows, and brings the cache up to date."""

        def write(connection: Connection) -> tuple[T, ClubCache]:
            connection.execute(upsert(connection, clubs).values(guild_id=guild_id).on_conflict_do_nothing())
            return job(connection), ClubCache.read(connection, [guild_id])

        result, copy = await self._database.transact(write)
        self._cache.update(copy, [guild_id])
        return result


def recognise_barred(connection: Connection, records: Sequence[GameRecord]) -> None:
    """Puts a forgotten person's id back on their bar, so that `not_barred` finds them.

    Only a private game, which follows its player anywhere, can bring them into that server again.
    """
    for record in records:
        if record.private and (guild_id := record.place.guild_id):
            [user_id] = record.user_ids
            digest = bar_digest(read_key(connection), guild_id, user_id)
            connection.execute(
                update(bars).filter_by(guild_id=guild_id, digest=digest).values(user_id=user_id)
            )


def erase(connection: Connection, user_id: int, _now: float) -> None:
    """Erases a person's id. A bar stays in force through its digest."""
    connection.execute(update(bars).filter_by(user_id=user_id).values(user_id=None))
    for column in ("moderator_id", "member_id"):
        connection.execute(update(club_log).where(club_log.c[column] == user_id).values({column: None}))


def _log(connection: Connection, guild_id: int, action: Action) -> None:
    row = asdict(action)
    connection.execute(insert(club_log).values(guild_id=guild_id, deed=row.pop("kind").value, **row))
    kept = select(club_log.c.id).filter_by(guild_id=guild_id).order_by(club_log.c.id.desc()).limit(LOG_LENGTH)
    connection.execute(delete(club_log).filter_by(guild_id=guild_id).where(club_log.c.id.not_in(kept)))


def _key(connection: Connection) -> bytes:
    """The key of every bar's digest, made when it is first needed."""
    fresh = upsert(connection, hash_keys).values(purpose="bars", value=secrets.token_bytes(32))
    connection.execute(fresh.on_conflict_do_nothing())
    return read_key(connection)
