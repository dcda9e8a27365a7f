"""The days of the daily deal, which are UTC and are numbered from 1970."""

DAY = 24 * 3600

GRACE = 3600
"""Seconds after a day's end in which a try may still be finished."""


def day_of(now: float) -> int:
    return int(now // DAY)


def start_of(day: int) -> int:
    return day * DAY


def closing_time(day: int) -> int:
    """When that day's unfinished tries end, and its standings are final."""
    return start_of(day + 1) + GRACE


def last_closed(now: float) -> int:
    """The latest day whose closing time has come."""
    return day_of(now - GRACE) - 1
