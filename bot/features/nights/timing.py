"""What a game night does by the clock: it reminds, begins, pairs and ends."""

from dataclasses import replace

from bot.features.club import Clubs
from bot.features.contests import Phase, Runner
from bot.features.nights import messages
from bot.features.nights.night import Night

REMINDER = 10 * 60
"""Seconds before the start."""


async def keep_time(runner: Runner[Night]) -> float | None:
    """Returns the Unix time at which there is next something to do."""
    night, now = runner.contest, runner.app.clock.now()
    if night.phase is Phase.SIGN_UP and not night.reminded:
        if now < night.starts_at - REMINDER:
            return night.starts_at - REMINDER
        await _remind(runner, now)
    if runner.contest.at(now) != runner.contest:
        await runner.change(lambda each: each.at(now))
    return runner.contest.next_due(now)


async def _remind(runner: Runner[Night], now: float) -> None:
    """A night at short notice pings the role no more often than open seats do, so it can't be used to nag.

    If games have been moved to other channels since it was planned, it is cancelled instead.
    """
    night, clubs = runner.contest, runner.app.part(Clubs)
    settings = clubs.settings(night.guild_id)
    if settings.game_channels and {night.channel_id, night.parent_id}.isdisjoint(settings.game_channels):
        await runner.change(Night.cancelled)
        return
    planned_ahead, role = night.opened_at <= night.starts_at - REMINDER, settings.seat_role
    if role and not (await clubs.claim_role_ping(night.guild_id, now) or planned_ahead):
        role = None
    if (role or night.entrants) and night.at(now).phase is not Phase.EXPIRED:
        await runner.send(messages.reminder(runner.game, night, role), "reminder")
    await runner.change(lambda each: replace(each, reminded=True))
