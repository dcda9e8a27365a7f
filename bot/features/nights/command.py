"""`/night`: its options, their suggestions, and the questions that settle when it starts."""

from datetime import UTC, datetime
from zoneinfo import ZoneInfo

import discord
from discord import app_commands

from bot.chat import languages
from bot.chat.buttons import DISMISS, WORD, Button, ButtonKind, Style
from bot.chat.frame import Frame
from bot.chat.markup import countdown, timestamp
from bot.chat.refusal import Refusal
from bot.core.feature import PICKS_GAME
from bot.core.request import Request, slash
from bot.features.club import Clubs
from bot.features.nights import requests, times, zones
from bot.features.nights.requests import WHICH_ZONE
from engine.text import joined, msg, translated

NIGHT_AT = ButtonKind[str, str, str, str, str]("night-at", WORD, r"\d{1,11}", "30|60|90", "weekly|once", WORD)
"""Answers a question about the start: a game, a Unix time, the minutes, whether it repeats, and the zone."""

SOON = 5 * 60
"""Seconds until a night that was given no time."""

MOST_CHOICES, LONGEST_CHOICE = 25, 100
USUAL_TIMES = ("18:00", "19:00", "20:00", "21:00")

_DAYS = {
    times.TODAY: msg("Today"),
    times.TOMORROW: msg("Tomorrow"),
    "monday": msg("Monday"),
    "tuesday": msg("Tuesday"),
    "wednesday": msg("Wednesday"),
    "thursday": msg("Thursday"),
    "friday": msg("Friday"),
    "saturday": msg("Saturday"),
    "sunday": msg("Sunday"),
}
_LENGTHS = {30: msg("30 minutes"), 60: msg("60 minutes"), 90: msg("90 minutes")}


@app_commands.command(description=msg("Plan a game night at which anyone can drop in"), extras=PICKS_GAME)
@app_commands.describe(
    game=msg("Which game"),
    day=msg("Which day (today unless you choose)"),
    time=msg("When it starts, such as 20:00 or 8pm (in five minutes unless you choose)"),
    minutes=msg("How long it lasts (60 unless you choose)"),
    weekly=msg("Repeat it every week"),
    time_zone=msg("A city in your time zone, which I remember for this server"),
)
@app_commands.choices(day=[app_commands.Choice(name=name, value=day) for day, name in _DAYS.items()])
@app_commands.choices(
    minutes=[app_commands.Choice(name=name, value=length) for length, name in _LENGTHS.items()],
)
@slash
async def night(
    request: Request,
    game: str,
    day: str = times.TODAY,
    time: app_commands.Range[str, 1, LONGEST_CHOICE] | None = None,
    minutes: int = 60,
    weekly: bool = False,
    time_zone: app_commands.Range[str, 1, LONGEST_CHOICE] | None = None,
) -> None:
    requests.require_may_plan(request)
    time, own_zone = zones.split_off_zone(time or "", await request.language())
    zone = await _zone(request, time_zone or own_zone)
    chosen, now = request.app.game(game), request.app.clock.now()
    if not time and day != times.TODAY:
        raise Refusal(msg("At what time? Add `time`, such as `20:00` or `8pm`."))
    stamp = times.read_timestamp(time) if time else now + SOON
    if stamp is not None:
        start = datetime.fromtimestamp(stamp, ZoneInfo(zone) if zone else UTC)
        await requests.plan(request, chosen, start, minutes, weekly)
        return
    readings = times.read_time(time)
    if not zone:
        raise Refusal(WHICH_ZONE)
    starts = [times.first_start(day, each, ZoneInfo(zone), now) for each in readings]
    [(first, passed), *others] = starts
    if not (passed or others):
        await requests.plan(request, chosen, first, minutes, weekly)
        return
    lines: list[str] = [
        msg("Morning or evening?") if others else msg("That time has passed. Do you mean this?")
    ]
    row, city = [], zones.places(await request.language())[zone][0]
    for each in sorted(start for start, _ in starts):
        at = round(each.timestamp())
        lines.append(f"**{each:%H:%M}** {city} · {timestamp(at, 'F')} · {countdown(at)}")
        answer = NIGHT_AT.id(game, str(at), str(minutes), "weekly" if weekly else "once", zone)
        row.append(Button(answer, f"{each:%H:%M}", Style.BLUE))
    await request.reply.send(Frame(joined("\n", lines), [[*row, Button(DISMISS.id(), msg("Cancel"))]]))


async def answer(request: Request, game: str, start: str, minutes: str, repeats: str, zone: str) -> None:
    requests.require_may_plan(request)
    at = datetime.fromtimestamp(int(start), ZoneInfo(zones.read_zone(zone, languages.ENGLISH)))
    await requests.plan(request, request.app.game(game), at, int(minutes), repeats == "weekly")


async def _zone(request: Request, typed: str | None) -> str | None:
    """The one typed, or else the server's. Raises `Refusal`."""
    if typed:
        return zones.read_zone(typed, await request.language())
    return request.app.part(Clubs).settings(request.visitor.place.guild_id).time_zone


@night.autocomplete("time_zone")
async def suggest_zones(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    request = Request.of(interaction)
    language, now = await request.language(), request.app.clock.now()
    typed = typed or await _zone(request, None) or ""
    return [
        _choice(zone, *zones.places(language)[zone], f"{datetime.fromtimestamp(now, ZoneInfo(zone)):%H:%M}")
        for zone in zones.matching(typed, language)[:MOST_CHOICES]
    ]


@night.autocomplete("time")
async def suggest_times(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    """Each says how it was read: the time, and once the zone is known the date, the city and the wait."""
    request, options = Request.of(interaction), interaction.namespace
    language, now = await request.language(), request.app.clock.now()
    typed, own_zone = zones.split_off_zone(typed, language)
    try:
        zone, stamp = await _zone(request, options.time_zone or own_zone), times.read_timestamp(typed)
        texts = [] if stamp else [typed] if typed.strip() else USUAL_TIMES
        readings = [each for text in texts for each in times.read_time(text)]
    except Refusal:
        return []

    def explained(start: datetime) -> list[str]:
        from babel.dates import format_skeleton, format_timedelta  # Imported late, as few starts need it.

        date = format_skeleton("MMMEd", start.date(), locale=language)
        wait = format_timedelta(round(start.timestamp() - now), add_direction=True, locale=language)
        return [date, zones.places(language)[zone or zones.UTC][0], wait]

    if stamp:
        start = datetime.fromtimestamp(stamp, ZoneInfo(zone or zones.UTC))
        return [_choice(typed, typed, f"{start:%H:%M}", *explained(start))] if stamp > now else []
    choices = []
    for at in readings:
        if zone:
            notes = explained(times.first_start(options.day or times.TODAY, at, ZoneInfo(zone), now)[0])
        else:
            notes = [translated(msg("add time_zone too"), languages.catalog(language))]
        morning = "am" if at.hour in (10, 11) else ""  # or the command would ask which half of the day
        value = f"{at:%H:%M}{morning} {own_zone}".strip()
        choices.append(_choice(value, value, *notes))
    return choices


def _choice(value: str, *parts: str) -> app_commands.Choice[str]:
    return app_commands.Choice(name=times.SEPARATOR.join(parts)[:LONGEST_CHOICE], value=value)
