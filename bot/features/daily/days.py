"""The days of the daily deal, which are UTC and are numbered from 1970."""

import re

from bot.table.records import GameRecord

DAY = 24 * 3600

TIME_TO_FINISH = 3600
"""Seconds after a day's end in which a try may still be finished."""


def day_of(now: float) -> int:
    return int(now // DAY)


def start_of(day: int) -> int:
    return day * DAY


def closing_time(day: int) -> int:
    """When that day's unfinished tries end, and its standings are final."""
    return start_of(day + 1) + TIME_TO_FINISH


def last_closed(now: float) -> int:
    """The latest day whose closing time has come."""
    return day_of(now - TIME_TO_FINISH) - 1


def origin_of(day: int) -> str:
    """The `origin` of a try at that day's deal."""
    return f"deal {day}"


def deal_day(record: GameRecord) -> int | None:
    """The day whose deal the game is a try at, if it is one."""
    found = re.fullmatch(r"deal (\d{1,6})", record.origin or "")
    return int(found[1]) if found else None
