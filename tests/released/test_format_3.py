"""A database that the bot wrote in format 3, made by `make_database.py`. Never edit or remake the file."""

import shutil
from pathlib import Path

import pytest

from bot.features.daily.queries import read_standings
from tests.features.contests import pass_time
from tests.features.nights.test_nights import go_to, stored
from tests.released.make_database import members, play, tables

NOW, DAY = 1769926500, 20485
"""A moment after the file was made, on 1 February 2026."""

PARTNERS, FIVE, TRY, NIGHTS_GAME = (f"{number:016x}" for number in (0x11, 0x13, 0x17, 0x1B))


@pytest.fixture
async def club(club, tmp_path):
    """The simulator gives the server and its members the same ids each time, but has none of the messages."""
    club.dan, club.mia = members(club)
    club.eve = club.member("Eve")
    club.url = f"sqlite:///{shutil.copy(Path(__file__).with_name('format-3.db'), tmp_path)}"
    club._deals = 1000  # so that no new game gets a stored game's id
    await club.restart(down_for=NOW - club.clock.now())
    return club


def table(club, game_id):
    return club.client.app.lobby.tables[game_id]


async def test_the_club_opens_whole(club):
    assert [len(each.match.entries) for each in tables(club)] == [20, 20, 21, 20]
    assert "barred you" in (await club.slash(club.eve, "spit")).text
    assert "**Ann**" in (await club.slash(club.ann, "ranking", game="spite", scope="champions")).text
    await play(club, table(club, TRY))
    assert (await club.store.read(read_standings, DAY, club.guild.id)).players == 2


async def test_a_groups_result_is_kept_and_its_game_goes_on(club):
    partners = await club.client.app.stored_games.load(PARTNERS)
    assert partners.outcome.places == (1, 2, 1, 2)
    assert club.client.app.games["spite"].match(partners).position.outcome == partners.outcome

    five = table(club, FIVE)
    assert (five.names, five.kept) == (["Dan", "Bob", "Ann", "Computer 4", "Computer 5"], [0])
    await play(club, five)
    assert len(five.record.outcome.places) == 5


async def test_a_night_keeps_its_points_and_ends_with_next_weeks(club):
    night = stored(club)
    assert [(score.points, score.games) for score in night.scores] == [(2, 1), (0, 1), (0, 0)]
    await play(club, table(club, NIGHTS_GAME))
    await go_to(club, night.ends_at)
    await pass_time(club, 8)
    assert "1 game night won" in (await club.slash(club.ann, "stats")).text
    assert stored(club).starts_at == pytest.approx(night.starts_at + 7 * 24 * 3600, abs=60)
