"""Seasons: calendar months in UTC, each named by a number such as 202612."""

from datetime import UTC, datetime

CHAMPION_GAMES = 5
"""The games that a champion must have played in the season."""


def month_of(time: float) -> int:
    """The month that a Unix time falls in."""
    moment = datetime.fromtimestamp(time // 1, UTC)
    return moment.year * 100 + moment.month


def start_of(month: int) -> float:
    return datetime(month // 100, month % 100, 1, tzinfo=UTC).timestamp()


def end_of(month: int) -> float:
    """The first moment of the next month."""
    return start_of(month + 1 if month % 100 < 12 else (month // 100 + 1) * 100 + 1)
