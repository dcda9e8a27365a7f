"""For `status`: whether the bot is up and well, and how much is being played."""

import time
from collections.abc import Sequence
from functools import partial
from typing import Any, NamedTuple

from sqlalchemy import Row

from bot.cli.console import say
from bot.cli.settings import Settings
from bot.cli.version import VERSION
from bot.db.activity import count_live, count_played, read_heartbeats
from bot.db.backup import DAY, Backups
from bot.db.check import opened

SILENCE = 35
"""Seconds without a heartbeat after which a shard is down: three beats, and time to store the third."""


class Verdict(NamedTuple):
    well: bool
    text: str


async def report(settings: Settings) -> bool:
    """Returns whether every shard in the settings is up and well. Raises `StoreError`."""
    now = time.time()
    async with opened(settings.database_url, read_only=True) as database:
        well, text = verdict(await database.read(read_heartbeats), settings, now)
        say(text)
        say(f"Version: {VERSION}")
        say(f"Live games: {await database.read(count_live):,}")
        for period, seconds in ("24 hours", DAY), ("7 days", 7 * DAY):
            games, players = await database.snapshot(partial(count_played, since=now - seconds))
            say(f"Last {period}: games {games:,}, players {players:,}")
    if database.file and (times := Backups(database.file).finished().values()):
        say(f"Last backup: {_span(now - max(times))} ago")
    return well


def verdict(heartbeats: Sequence[Row[Any]], settings: Settings, now: float) -> Verdict:
    # Run without the bot's shard settings, this judges all the shards that there are.
    count = heartbeats[0].shard_count if heartbeats else settings.shard_count
    shards = settings.shard_ids if count == settings.shard_count else range(count)
    ours = [beat for beat in heartbeats if beat.shard in shards]
    ages = {beat.shard: now - beat.alive_at for beat in ours if beat.alive_at is not None}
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
