"""What opening, ending and erasing a game do to its player's try at a daily deal, in the same transaction."""

import hashlib
from collections.abc import Sequence
from dataclasses import replace

from sqlalchemy import Connection, delete, select, update

from bot.db.database import upsert
from bot.db.schema import deal_lists, deals, spent_tries, tries, uptime
from bot.features.announcements import drop_announcements
from bot.features.daily.days import closing_time, day_of, deal_day
from bot.features.daily.deal import Score, score_of
from bot.features.daily.queries import TOPIC, Report, Try, read_report, read_standings
from bot.features.daily.streaks import holds_a_streak, streak_before
from bot.table.records import GameRecord

DAYS_KEPT = 7

REPORT = "deal"
"""The key in a game's `details` of its `Report`, which is a JSON object."""


def admit(connection: Connection, record: GameRecord) -> bool:
    """Notes a person's first try at a deal, and refuses any other."""
    if (day := deal_day(record)) is None:
        return True
    [user_id] = record.user_ids
    if was_erased(connection, day, user_id):
        return False
    key = {"day": day, "user_id": user_id}
    connection.execute(upsert(connection, tries).values(**key, game_id=record.id).on_conflict_do_nothing())
    return bool(connection.scalar(select(tries.c.game_id).filter_by(**key)) == record.id)


def store_results(connection: Connection, records: Sequence[GameRecord]) -> list[GameRecord]:
    return [
        each if (day := deal_day(each)) is None else _store_result(connection, each, day) for each in records
    ]


def _store_result(connection: Connection, record: GameRecord, day: int) -> GameRecord:
    """Stores the score and streak of a try that was played to its end in time, and adds its report."""
    [user_id] = record.user_ids
    score, streak = score_of(record) if (record.ended_at or 0) <= closing_time(day) else None, 0
    if score:
        streak = streak_before(connection, user_id, day, record.shard) + 1
        own = update(tries).filter_by(day=day, user_id=user_id, game_id=record.id)
        connection.execute(own.values(**score._asdict(), streak=streak))
    standings = read_standings(connection, day, record.place.guild_id, user_id)
    report = read_report(connection, Try(day, record.id, False, score, streak), standings)
    if report is None:
        return record
    return replace(
        record, details={**record.details, REPORT: report._asdict() | {"score": score and [*score]}}
    )


def stored_report(record: GameRecord) -> Report | None:
    if not (stored := record.details.get(REPORT)):
        return None
    return Report(**stored | {"score": stored["score"] and Score(*stored["score"])})


def void(connection: Connection, record: GameRecord) -> None:
    """Takes a voided game's score away. The try stays used."""
    unfinished = dict.fromkeys(("won", "turns", "cards_left", "streak"))
    connection.execute(update(tries).filter_by(game_id=record.id).values(unfinished))


def erase(connection: Connection, user_id: int, now: float) -> None:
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
    connection.execute(delete(tries).where(tries.c.day <= today - DAYS_KEPT, ~holds_a_streak(now)))
    for table in (deals, deal_lists, uptime):
        connection.execute(delete(table).where(table.c.day <= today - DAYS_KEPT))
    drop_announcements(connection, TOPIC, today - DAYS_KEPT)


def _tag(day: int, user_id: int) -> int:
    return int.from_bytes(hashlib.blake2b(f"{day} {user_id}".encode(), digest_size=3).digest())
