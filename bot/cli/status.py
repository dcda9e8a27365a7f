"""For `status`: whether the bot is up and well, and how much is being played."""

import time
from collections.abc import Sequence
from typing import NamedTuple

from bot.cli.console import say
from bot.cli.settings import Settings
from bot.cli.version import VERSION
from bot.db import url
from bot.db.activity import Heartbeat, read_activity
from bot.db.backup import Backups

SILENCE = 35
"""Seconds without a heartbeat after which a shard is down: three beats, and time to store the third."""


class Verdict(NamedTuple):
    well: bool
    text: str


async def report(settings: Settings) -> bool:
    """Returns whether every shard in the settings is up and well. Raises `StoreError`."""
    now = time.time()
    activity = await read_activity(settings.database_url, now)
    well, text = verdict(activity.heartbeats, settings, now)
    say(text)
    say(f"Version: {VERSION}")
    say(f"Live games: {activity.live_games:,}")
    for period, played in ("24 hours", activity.day), ("7 days", activity.week):
        say(f"Last {period}: games {played.games:,}, players {played.players:,}")
    file = url.sqlite_file(url.parse(settings.database_url))
    if file and (times := Backups(file).finished().values()):
        say(f"Last backup: {_span(now - max(times))} ago")
    return well


def verdict(heartbeats: Sequence[Heartbeat], settings: Settings, now: float) -> Verdict:
    # Run without the bot's shard settings, this judges all the shards that there are.
    count = heartbeats[0].shard_count if heartbeats else settings.shard_count
    shards = settings.shard_ids if count == settings.shard_count else range(count)
    ours = [beat for beat in heartbeats if beat.shard in shards]
    ages = {beat.shard: now - beat.at for beat in ours if beat.at is not None}
    down = [shard for shard in shards if shard not in ages or ages[shard] > SILENCE]
    if not ages:
        return Verdict(False, "Down: the bot has stopped, or hasn't reached Discord yet.")
    if len(down) == len(shards):
        return Verdict(
            False,
            f"Down: the last heartbeat was {_span(min(ages.values()))} ago.\n"
            "The bot was killed, has lost Discord, or can't write to its database. Its log says which.",
        )
    if down:
        return Verdict(False, f"Down: these shards have no recent heartbeat: {', '.join(map(str, down))}.")
    if troubles := dict.fromkeys(beat.trouble for beat in ours if beat.trouble):
        return Verdict(False, f"Unwell: {' '.join(troubles)}")
    return Verdict(True, f"Up: the last heartbeat was {_span(max(ages.values()))} ago.")


def _span(seconds: float) -> str:
    if seconds < 120:
        return f"{max(seconds, 0):.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 7200 else f"{seconds / 3600:,.0f} h"
