"""Whose challenges a person has just declined, so that those challengers can't keep pinging them."""

from sqlalchemy import Connection, delete, exists, select

from bot.db.database import upsert
from bot.db.schema import declines, preferences

SILENCE = 24 * 3600


def note(connection: Connection, user_id: int, challenger_id: int, now: float) -> None:
    connection.execute(
        upsert(connection, declines)
        .values(user_id=user_id, challenger_id=challenger_id, declined_at=now)
        .on_conflict_do_update(index_elements=declines.primary_key, set_={"declined_at": now})
    )


def silenced(connection: Connection, user_id: int, challenger_id: int, now: float) -> bool:
    """Whether the person has declined this challenger within a day, or wants no challenge pings at all."""
    declined = exists().where(
        declines.c.user_id == user_id,
        declines.c.challenger_id == challenger_id,
        declines.c.declined_at > now - SILENCE,
    )
    switched_off = exists().where(preferences.c.user_id == user_id, ~preferences.c.challenge_pings)
    return bool(connection.scalar(select(declined | switched_off)))


def drop_old(connection: Connection, now: float) -> None:
    connection.execute(delete(declines).where(declines.c.declined_at <= now - SILENCE))


def erase(connection: Connection, user_id: int, _now: float) -> None:
    connection.execute(
        delete(declines).where((declines.c.user_id == user_id) | (declines.c.challenger_id == user_id))
    )
