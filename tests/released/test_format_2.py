"""A database that the bot wrote in format 2, made by `make_database.py`. Never edit or remake the file."""

import shutil
from pathlib import Path

import pytest

from bot.features.daily.deal import Score
from bot.features.daily.queries import read_standings, try_of
from bot.features.seasons.champions import champions_of
from tests.released.make_database import members, play, tables
from tests.samples import sql

NOW, DAY = 1769926000, 20485
"""A moment after the file was made, on 1 February 2026."""


@pytest.fixture
async def club(club, tmp_path):
    """The simulator gives the server and its members the same ids each time, but has none of the messages."""
    club.dan, club.mia = members(club)
    club.eve = club.member("Eve")
    club.url = f"sqlite:///{shutil.copy(Path(__file__).with_name('format-2.db'), tmp_path)}"
    # A title of Ann's, under the id of the tournament in which she has won a game.
    await sql(club.url, f"INSERT INTO titles VALUES ({club.ann.id}, '000000000000000c', 'spit')")
    club._deals = 1000  # so that no new game gets a stored game's id
    await club.restart(down_for=NOW - club.clock.now())
    return club


async def test_it_opens_whole_and_play_goes_on(club):
    store, guild_id = club.store, club.guild.id
    assert store.clubs.settings(guild_id).game_channels == (club.channel.id,)
    assert [action.kind for action in await store.clubs.log(guild_id)] == ["bar"]
    assert "barred you" in (await club.slash(club.eve, "spit")).text
    [champion] = await store.read(champions_of, guild_id, 202601)
    assert (champion.name, champion.rating, champion.games) == ("Ann", 1021, 5)
    assert (
        "Tournament · **Ann**" in (await club.slash(club.ann, "ranking", game="spit", scope="champions")).text
    )
    assert await store.announcements.waiting([0], 1) == []
    assert (await store.read(try_of, club.ann.id, DAY)).score == Score(True, 47, 0)
    assert [table.record.players[0].name for table in tables(club)] == ["Cat", "Bob"]
    assert all(len(table.match.entries) >= 20 for table in tables(club))

    attempt = club.table(await club.slash(club.bob, "today"))
    assert attempt.id == "0000000000000013"
    await play(club, attempt)
    assert (await store.read(read_standings, DAY, guild_id)).players == 2

    await play(club, *tables(club))
    [final] = tables(club)
    await play(club, final)
    winner = final.record.players[final.record.outcome.winner].name
    stats = await club.slash({"Ann": club.ann, "Cat": club.cat, "Dan": club.dan}[winner], "stats")
    assert "1 tournament won" in stats.text
    season = await store.season("spite", guild_id, 0, club.ann.id, NOW)
    assert (season.own.games, sum(row.games for row in season.rows)) == (2, 6)
