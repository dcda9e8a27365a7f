"""For `status`: whether the bot is up, and how much is being played."""

from collections.abc import Callable, Sequence

from bot.cli.settings import Settings
from bot.cli.version import VERSION
from bot.db.activity import Activity, read_activity

SILENCE = 35
"""Seconds without a heartbeat after which a shard is down: three beats, and time to store the third."""


async def report(settings: Settings, now: float, say: Callable[[str], None]) -> bool:
    """Returns whether every shard in the settings is up. Raises `StoreError`."""
    activity = await read_activity(settings.database_url, now)
    # Run without the bot's shard settings, this judges all the shards that there are.
    same_shards = activity.shard_count in (None, settings.shard_count)
    shards = settings.shard_ids if same_shards else range(activity.shard_count or 0)
    up, verdict = _verdict(activity, shards, now)
    say(verdict)
    say(f"Version: {VERSION}")
    say(f"Live games: {activity.live_games:,}")
    for period, played in ("24 hours", activity.day), ("7 days", activity.week):
        say(f"Last {period}: games {played.games:,}, players {played.players:,}")
    return up


def _verdict(activity: Activity, shards: Sequence[int], now: float) -> tuple[bool, str]:
    ages = {shard: max(now - at, 0) for shard, at in activity.alive_at.items() if shard in shards}
    down = [shard for shard in shards if shard not in ages or ages[shard] > SILENCE]
    if not down:
        return True, f"Up: the last heartbeat was {_span(max(ages.values()))} ago."
    if len(down) < len(shards):
        return False, f"Down: these shards have no recent heartbeat: {', '.join(map(str, down))}."
    if not ages:
        return False, "Down: the bot has stopped, or hasn't reached Discord yet."
    return False, f"Down: the last heartbeat was {_span(min(ages.values()))} ago."


def _span(seconds: float) -> str:
    if seconds < 120:
        return f"{seconds:.0f} s"
    return f"{seconds / 60:.0f} min" if seconds < 7200 else f"{seconds / 3600:,.0f} h"
