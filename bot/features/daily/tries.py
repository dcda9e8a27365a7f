"""What opening, ending and erasing a game do to its player's try at a daily deal, in the same transaction."""

import hashlib
from collections.abc import Sequence

from sqlalchemy import Connection, delete, select, update

from bot.db.database import upsert
from bot.db.schema import announcements, deal_lists, deals, spent_tries, tries
from bot.features.announcements.queries import Topic
from bot.features.daily.days import closing_time, day_of
from bot.table.records import GameRecord

DAYS_KEPT = 7


def admitted(connection: Connection, records: Sequence[GameRecord]) -> list[GameRecord]:
    """The new games that may be stored: all but second tries. Each first try is noted."""
    return [record for record in records if record.deal_day is None or _claim(connection, record)]


def _claim(connection: Connection, record: GameRecord) -> bool:
    day, user_id = record.deal_day, record.players[0].user_id
    assert day is not None
    if user_id is None or was_erased(connection, day, user_id):
        return False
    key = {"day": day, "user_id": user_id}
    connection.execute(upsert(connection, tries).values(**key, game_id=record.id).on_conflict_do_nothing())
    return bool(connection.scalar(select(tries.c.game_id).filter_by(**key)) == record.id)


def settle(connection: Connection, finished: Sequence[GameRecord]) -> None:
    """Stores the score and streak of each try among these games that was played to its end in time."""
    for record in finished:
        day, user_id = record.deal_day, record.players[0].user_id
        if day is not None and record.score and (record.ended_at or 0) <= closing_time(day):
            before = connection.scalar(select(tries.c.streak).filter_by(day=day - 1, user_id=user_id))
            connection.execute(
                update(tries)
                .filter_by(day=day, user_id=user_id, game_id=record.id)
                .values(**record.score._asdict(), streak=(before or 0) + 1)
            )


def strike(connection: Connection, game_id: str) -> None:
    """Takes a voided game's score away. The try stays used."""
    unfinished = dict.fromkeys(("won", "turns", "cards_left", "streak"))
    connection.execute(update(tries).filter_by(game_id=game_id).values(unfinished))


def forget(connection: Connection, user_id: int, now: float) -> None:
    """Erases a person's tries. Today's leaves a 24-bit tag, so that erasing gives no second one."""
    day = day_of(now)
    if connection.execute(select(tries).filter_by(day=day, user_id=user_id)).first():
        tag = upsert(connection, spent_tries).values(day=day, tag=_tag(day, user_id))
        connection.execute(tag.on_conflict_do_nothing())
    for table in (tries, deal_lists):
        connection.execute(delete(table).filter_by(user_id=user_id))


def was_erased(connection: Connection, day: int, user_id: int) -> bool:
    """Whether the person had that day's try before they asked to be forgotten."""
    return bool(connection.execute(select(spent_tries).filter_by(day=day, tag=_tag(day, user_id))).first())


def expire(connection: Connection, now: float) -> None:
    today = day_of(now)
    connection.execute(delete(spent_tries).where(spent_tries.c.day < today))
    for table in (deals, tries, deal_lists):
        connection.execute(delete(table).where(table.c.day <= today - DAYS_KEPT))
    old = announcements.c.period <= today - DAYS_KEPT
    connection.execute(delete(announcements).where(announcements.c.topic == Topic.DEAL.value, old))


def _tag(day: int, user_id: int) -> int:
    return int.from_bytes(hashlib.blake2b(f"{day} {user_id}".encode(), digest_size=3).digest())
