"""`/night`: how its start is read, and what it asks."""

import asyncio
import re
from datetime import datetime, timedelta
from functools import partial
from itertools import count
from zoneinfo import ZoneInfo, available_timezones

import pytest

from bot.chat.refusal import Refusal
from bot.features.nights import times, zones
from bot.features.nights.queries import create
from bot.features.nights.requests import Nights
from tests.features.contests import pass_time, with_button
from tests.features.nights.test_rules import planned

TOKYO = ZoneInfo("Asia/Tokyo")

READINGS = {
    "20:00": [
        "20:00",
        "8pm",
        "8 PM",
        "8 p.m.",
        "20.00",
        "20h",
        "20 Uhr",
        "um 20 Uhr",
        "20",
        "2000",
        " 20:00h ",
        "à 20h",
        "a las 20:00",
        "20:00 hrs",
        "8 p. m.",
    ],
    "20:30": [
        "8:30 PM",
        "8.30pm",
        "20h30",
        "20 h 30",
        "20.30 Uhr",
        "20 Uhr 30",
        "830pm",
        "20:30 · Tue, 5 Jan · Tokyo",
    ],
    "08:00": ["8am", "08:00", "8 a.m.", "0800"],
    "00:00": ["12am", "0:00", "midnight", "um Mitternacht", "meia-noite"],
    "12:00": ["12", "noon", "12 noon", "à midi", "mediodía"],
    "08:00 20:00": ["8", "8:00", "8 Uhr", "8h", "8 o'clock", "8 o\u2019clock"],
    "10:05 22:05": ["10:05"],
}


def test_times_are_read_as_people_type_them():
    for meant, spellings in READINGS.items():
        for typed in spellings:
            assert " ".join(f"{each:%H:%M}" for each in times.read_time(typed)) == meant, typed


def test_what_is_not_just_a_time_is_refused():
    for typed in (
        "soon",
        "25:00",
        "20:75",
        "friday 8pm",
        "20:00 CET",
        "20:00+02",
        "3 March",
        "9" * 90,
        "8-9",
        "20 m",
        "10m",
        " ",
    ):
        with pytest.raises(Refusal, match="can't read"):
            times.read_time(typed)


def test_a_zone_is_found_by_its_city_or_country():
    for typed, zone in {
        "sao paulo": "America/Sao_Paulo",
        "Wien": "Europe/Vienna",
        "japan": "Asia/Tokyo",
        "utc": "UTC",
        "Deutschland": "Europe/Berlin",
        "Spain": "Europe/Madrid",
        "UK": "Europe/London",
        "EST": "America/New_York",
        "pacific": "America/Los_Angeles",
        "CET": "Europe/Berlin",
        "Delhi": "Asia/Kolkata",
    }.items():
        assert zones.read_zone(typed, "de") == zone
    for typed in ("United States", "Canada", "Australia", "GMT", "MST", "Atlantis", "../../etc/passwd", "?"):
        with pytest.raises(Refusal, match="Which time zone"):
            zones.read_zone(typed, "en")
    assert (zones.matching("uk", "en")[0], zones.matching("usa", "en")[0]) == (
        "Europe/London",
        "America/Chicago",
    )
    assert set(zones.matching("", "fr")[: len(zones.COMMON)]) == zones.COMMON.keys()
    assert zones.places("en").keys() <= available_timezones()


async def at_noon(club):
    """Gives the time in Tokyo, where it is noon."""
    noon = datetime.fromtimestamp(club.clock.now(), TOKYO).replace(hour=12, minute=0, second=0, microsecond=0)
    await club.wait((noon := noon + timedelta(1)).timestamp() - club.clock.now())
    return noon


def start_of(board):
    return datetime.fromtimestamp(int(re.search(r"<t:(\d+):F>", board.text)[1]), TOKYO)


async def test_it_asks_for_a_zone_once_and_remembers_it(club):
    noon = await at_noon(club)
    for options in ({"time": "8pm"}, {"weekly": True}):
        asked = await club.slash(club.ann, "night", game="spit", **options)
        assert (asked.private, "Which time zone?" in asked.text) == (True, True)
    assert "what time?" in (await club.slash(club.ann, "night", game="spit", day="friday")).text
    board = await club.slash(club.ann, "night", game="spit", time="8pm", time_zone="tokyo")
    assert (start_of(board), board.labels) == (noon.replace(hour=20), [["Join", "Sit out", "Cancel"]])
    await club.restart()
    board = await club.slash(club.bob, "night", game="spit", time="20 Uhr", day="tomorrow")
    assert start_of(board) == noon.replace(hour=20) + timedelta(1)
    again = await club.slash(club.cat, "night", game="spit", time=f"<t:{start_of(board).timestamp():.0f}:R>")
    assert "planned already" in again.text


async def test_a_time_may_name_its_zone(club):
    noon = await at_noon(club)
    await club.set_up(time_zone="Europe/Paris")
    [offered] = await club.ann.autocomplete(club.channel, "night", "time", "8pm JST")
    assert offered["name"] == f"20:00 JST · {noon:%a, %b} {noon.day} · Tokyo · in 8 hours"
    mia = club.moderator()
    for typed, hour in (offered["value"], 20), ("9 PM Japan time", 21), ("20:00 Hong Kong", 21):
        board = await club.slash(mia, "night", game="spit" if "Hong" in typed else "spite", time=typed)
        assert start_of(board) == noon.replace(hour=hour)
    assert "Morning or evening?" in (await club.slash(mia, "night", game="spit", time="8 EST")).text
    assert "Which time zone is “MST”?" in (await club.slash(mia, "night", game="spit", time="8pm MST")).text
    assert not (
        await club.slash(mia, "night", game="spit", time="11pm MST", time_zone="Denver", day="tomorrow")
    ).private
    assert "can't read" in (await club.slash(mia, "night", game="spit", time="8pm friday")).text


async def test_a_bare_hour_and_a_time_that_has_passed_get_a_question(club):
    noon = await at_noon(club)
    await club.set_up(time_zone=TOKYO.key)
    today, mia = times.WEEKDAYS[noon.weekday()], club.moderator()
    for options, offered, start in (
        ({"time": "8"}, ["20:00", "08:00"], noon.replace(hour=20)),
        ({"time": "9am"}, ["09:00"], noon.replace(hour=9) + timedelta(1)),
        ({"time": "9am", "day": today, "weekly": True}, ["09:00"], noon.replace(hour=9) + timedelta(7)),
    ):
        question = await club.slash(mia, "night", game="spite", **options)
        assert (question.private, question.labels) == (True, [[*offered, "Cancel"]])
        assert f"**{offered[0]}** Tokyo" in question.text
        await club.tap(mia, question, offered[0])
        await pass_time(club, 2)
        assert start_of(board := with_button(club, "night:")[-1]) == start
        assert ("every week" in board.text) == ("weekly" in options)
    for stamp, refusal in ((1, "has passed"), (10**11 - 1, "60 days")):
        assert refusal in (await club.slash(club.ann, "night", game="spit", time=f"<t:{stamp}>")).text


async def test_suggestions_show_how_the_text_was_read(club):
    async def offered(option, typed, **others):
        return {
            each["value"]: each["name"]
            for each in await club.ann.autocomplete(club.channel, "night", option, typed, **others)
        }

    noon = await at_noon(club)
    assert await offered("time_zone", "toky") == {"Asia/Tokyo": "Tokyo · Japan · 12:00"}
    assert len(await offered("time_zone", "")) == 25
    assert await offered("time", "8pm") == {"20:00": "20:00 · add time_zone too"}
    read = await offered("time", "8", time_zone="Asia/Tokyo")
    assert list(read) == ["08:00", "20:00"]
    assert read["20:00"] == f"20:00 · {noon:%a, %b} {noon.day} · Tokyo · in 8 hours"
    assert await offered("time", "soon") == {}
    assert [len(times.read_time(each)) for each in await offered("time", "10")] == [1, 1]


@pytest.mark.parametrize(("by_moderator", "most"), [(True, 5), (False, 2)])
async def test_commands_at_the_same_moment_stay_within_the_limit(club, by_moderator, most):
    nights = club.client.app.part(Nights)
    wanted = [
        planned(id=f"n{n}", starts_at=n, guild_id=club.guild.id, channel_id=club.channel.id)
        for n in range(12)
    ]
    jobs = [partial(create, wanted=each, by_moderator=by_moderator) for each in wanted]
    await asyncio.gather(*map(club.client.app.database.transact, jobs), return_exceptions=True)
    assert len(await nights.stored.ours()) == most


async def test_who_may_plan_one_and_how_many(club):
    async def plan(who):
        return await club.slash(
            who, "night", game="spit", time=f"<t:{club.clock.now() + 3600 * next(hours):.0f}>"
        )

    hours, mia = count(1), club.moderator()
    for _ in range(3):
        answer = await plan(club.ann)
    assert (answer.private, "You already have 2" in answer.text) == (True, True)
    for _ in range(4):
        answer = await plan(mia)
    assert (answer.private, "already has 5" in answer.text) == (True, True)
    doomed = club.public_messages()[0]
    club.env.backend.delete_message(doomed.channel_id, doomed.id)
    assert f"<#{club.channel.id}>" in (await club.slash(club.bob, "night", game="spite")).text
    await pass_time(club, 4)
    assert len(with_button(club, "night:")) == 5
    await club.set_up(only_moderators_start_tournaments=True)
    assert "only moderators" in (await club.slash(club.ann, "night", game="spit")).text


def test_a_start_after_a_clock_change_is_at_the_hour_that_was_typed():
    zone = ZoneInfo("America/New_York")
    saturday = datetime(2027, 3, 13, 21, tzinfo=zone).timestamp()
    for day, hours, passed in (("sunday", 22, False), ("today", 22, True), ("saturday", 166, True)):
        start, has_passed = times.first_start(day, *times.read_time("8pm"), zone, saturday)
        assert (start.timestamp() - saturday, has_passed) == (hours * 3600, passed)
