"""Reading the day and the time of day that someone has typed."""

import re
from datetime import UTC, datetime, time, timedelta, tzinfo
from zoneinfo import ZoneInfo

from dateutil import parser

from bot.chat.markup import cut, plain
from bot.chat.refusal import Refusal
from engine.text import msg

TODAY, TOMORROW = "today", "tomorrow"
WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")

SEPARATOR = " · "
"""In a suggestion, what follows it only explains. Discord sends that too once it has been edited."""

_TIMESTAMP = re.compile(r"<t:(\d{1,11})(?::[a-z])?>", re.IGNORECASE)
_HOUR_AND_MINUTES = re.compile(r"(?<![\d:])(\d\d?)(?:\s*(?:[.,:h]|uhr)?\s*(\d\d)(?::00)?)?(?![\d:])")
_NAMED_HOURS = {
    r"\b(noon|midday|mittags?|midi|mediod[ií]a|meio.dia)\b": "12:00",
    r"\b(midnight|mitternacht|minuit|medianoche|meia.noite)\b": "00:00",
}
_ANY_DAY = datetime(2000, 1, 1)  # noqa: DTZ001 - only its time of day is used


class _TimeWords(parser.parserinfo):
    """The words around a time in the bot's languages. A word for a day or a month is an error."""

    JUMP = (" ", ".", "at", "um", "à", "às", "as", "h", "hs", "hrs", "uhr", "heures", "horas")  # type: ignore[assignment]
    HMS = WEEKDAYS = MONTHS = ()  # type: ignore[assignment]


def read_timestamp(typed: str) -> int | None:
    """The Unix time in a Discord timestamp; None for any other text."""
    return int(found[1]) if (found := _TIMESTAMP.match(typed.strip(" `"))) else None


def read_time(typed: str) -> list[time]:
    """What it can mean: two times for `8` or `8:30`, and one for `08:30` or `8pm`. Raises `Refusal`."""
    text = re.sub(r"a las?\b|o.?clock|(?<=[ap])\. ?(?=m)", "", typed.partition(SEPARATOR)[0].lower())
    for words, figures in _NAMED_HOURS.items():
        text = re.sub(rf"(12 ?)?{words}", figures, text)
    # dateutil takes `20` and `20.00` for dates, so the figures are first written as `20:00`.
    text, count = _HOUR_AND_MINUTES.subn(lambda found: f" {found[1]}:{found[2] or '00'} ", text)
    try:
        read = parser.parse(text, _TimeWords(), default=_ANY_DAY, tzinfos=_any_zone) if count == 1 else None
    except (ValueError, OverflowError):
        read = None
    if read is None or read.tzinfo or read.date() != _ANY_DAY.date():
        raise Refusal(
            msg(
                "I can't read “{typed}” as a time. Try `20:00` or `8pm`. The day and the zone go in `day` "
                "and `time_zone`.",
                typed=plain(cut(typed, 30)),
            )
        )
    either_half = 1 <= read.hour < 12 and not re.search(r" 0\d:|:\d\d\s*a", text)
    return [read.time(), read.time().replace(hour=read.hour + 12)] if either_half else [read.time()]


def _any_zone(name: str | None, offset: int | None) -> tzinfo | None:
    return None if name is None and offset is None else UTC


def first_start(day: str, at: time, zone: ZoneInfo, now: float) -> tuple[datetime, bool]:
    """That time on that day. If it has passed, the next day or week instead, and then also True."""
    today = datetime.fromtimestamp(now, zone).date()
    ahead = (WEEKDAYS.index(day) - today.weekday()) % 7 if day in WEEKDAYS else int(day == TOMORROW)
    start = datetime.combine(today + timedelta(ahead), at, zone)
    if start.timestamp() > now:
        return start, False
    return start + timedelta(7 if day in WEEKDAYS else 1), True
