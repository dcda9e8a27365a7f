"""Discord's markup: keeping it out of people's own words, and timestamps."""

import re
import unicodedata
from datetime import UTC, datetime

from discord.utils import TimestampStyle, format_dt

from engine.text import Text, joined, msg_plural

_SPECIAL = re.compile(r"([!#$%&()*+\-./:<=>@\[\\\]^_`{|}~])")

_DIRECTION_CONTROLS = {"LRE", "RLE", "LRO", "RLO", "PDF", "LRI", "RLI", "FSI", "PDI"}


def visible(text: str) -> str:
    """The text on one line, without control characters."""
    return "".join(
        char
        for char in " ".join(text.split())
        if unicodedata.category(char) != "Cc" and unicodedata.bidirectional(char) not in _DIRECTION_CONTROLS
    )


def plain(text: str) -> str:
    """Someone's own words, made to show in a message as typed: no markup, mention, link or line break."""
    if isinstance(text, Text):
        return text  # ours, such as the computer's name
    kept = visible(text)
    escaped = _SPECIAL.sub(r"\\\1", kept).replace("@", "@\u200b")
    if any(unicodedata.bidirectional(char) in ("R", "AL") for char in kept):
        return f"\u2068{escaped}\u2069"  # or a right-to-left name drags the numbers beside it along
    return escaped


def timestamp(unix: float, style: TimestampStyle) -> str:
    """A time that Discord shows in each reader's own zone and language."""
    return format_dt(datetime.fromtimestamp(round(unix), UTC), style)


def countdown(deadline: float) -> str:
    """Discord shows this as "in 4 minutes", and keeps it current without an edit."""
    return timestamp(deadline, "R")


def message_link(guild_id: int | None, channel_id: int, message_id: int | None) -> str:
    """The address of a message, or without one of its channel."""
    channel = f"https://discord.com/channels/{guild_id or '@me'}/{channel_id}"
    return f"{channel}/{message_id}" if message_id else channel


def small_print(*parts: str) -> str:
    return Text("-# {parts}", {"parts": joined(" · ", parts)})


def cut(name: str, length: int) -> str:
    return name if len(name) <= length else f"{name[: length - 1]}…"


def duration(seconds: float) -> str:
    if seconds >= 3600:
        return msg_plural("{count} hour", "{count} hours", round(seconds / 3600))
    if seconds >= 90:
        return msg_plural("{count} minute", "{count} minutes", round(seconds / 60))
    return msg_plural("{count} second", "{count} seconds", round(seconds))
