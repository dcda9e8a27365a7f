"""Makes a database to keep: the real bot on the simulator, with scripted players.

Run `python -m tests.released.make_database tests/released/format-N.db` once, before a format is released.
"""

import asyncio
import sqlite3
import sys
import tempfile
from contextlib import closing

import pytest

from bot.table.records import Preferences
from engine.season import end_of, month_of
from tests.club import Club
from tests.features.contests import pass_time, with_button
from tests.group import Group


def members(club):
    """Dan and the moderator, who join straight after the club's own three."""
    return club.member("Dan"), club.moderator()


async def play(club, table, until=None):
    """The people in it move as the best computer level would, to the end or until the log is that long."""

    def goes_on():
        return not table.record.outcome and (until is None or len(table.match.entries) < until)

    async def move():
        people = [seat for seat in table.people if seat not in table.kept]
        while goes_on() and (awaited := list(filter(table.rules_await, people))):
            table.move(awaited[0], table.game.choose(table.view(awaited[0]), awaited[0], "ruthless"))

    while goes_on():
        await club.as_the_bot(move())
        await club.wait(10)


def tables(club):
    return list(club.client.app.lobby.tables.values())


async def next_at_night(club, people):
    """The table of the next two who are called, once both are ready."""
    while not (calls := with_button(club, "night-ready:")):
        await pass_time(club, 10)
    for who in people:
        if who.id in calls[0].pinged:
            await club.tap(who, calls[0], "Ready")
    return club.table(calls[0])


async def fill(club):
    dan, mia = members(club)
    entrants = (club.ann, club.bob, club.cat, dan)
    for who in entrants:
        await club.store.people.set_preferences(who.id, Preferences(pictures=False, lesson_offered=True))
    await club.set_up(game_channels=(club.channel.id,), announcements=club.channel.id)
    await club.tap(mia, await club.slash(mia, "club bar", member=club.member("Eve")), "Bar")

    # A season that is closed and announced
    for _ in range(5):
        await club.duel("spite challenge")
        await play(club, *tables(club))
    await club.restart(down_for=end_of(month_of(club.clock.now())) - club.clock.now())
    await club.wait(club.heartbeat)

    # A tournament with one match decided, which begins the next season, and one under way
    board = await club.slash(club.ann, "tournament", game="spite", pace="daily")
    for who in entrants:
        await club.tap(who, board, "Join")
    await club.tap(club.ann, board, "Start")
    while len(tables(club)) < 2:
        await club.wait(2)
    for table, until in zip(tables(club), (None, 20), strict=True):
        await play(club, table, until)

    # A finished game of partners, and a game for five that one of its three people has left
    await play(club, (await Group.begun(club, club.ann, club.bob, partners=True)).table)
    group = await Group.begun(club, club.ann, club.bob, dan, seats=5, pace="daily")
    await play(club, group.table, 20)
    await club.leave(dan, group.screen)

    # One try that is finished, and one under way
    for who, until in ((club.ann, None), (club.bob, 20)):
        await play(club, club.table(await club.slash(who, "today")), until)

    # A weekly night with one game finished, and one under way
    board = await club.slash(mia, "night", game="spite", minutes=90, weekly=True, time_zone="Europe/Berlin")
    for who in (club.ann, club.bob, club.cat):
        await club.tap(who, board, "Join")
    for until in (None, 20):
        await play(club, await next_at_night(club, entrants), until)
    await club.client.app.stop()


async def main(target):
    with tempfile.TemporaryDirectory() as folder, pytest.MonkeyPatch.context() as monkeypatch:
        club = Club(f"sqlite:///{folder}/club.db", monkeypatch)
        await club.open()
        try:
            await fill(club)
        finally:
            await club.close()
        club.env.raise_errors()
        with closing(sqlite3.connect(f"{folder}/club.db")) as made:
            made.execute("VACUUM INTO ?", [target])  # which refuses to replace a file


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1]))
