"""A game night's pairing, points and series, without Discord."""

import random
from dataclasses import replace
from datetime import datetime, time
from zoneinfo import ZoneInfo

import pytest

from bot.features.contests import Phase
from bot.features.nights.board import board
from bot.features.nights.night import Night, Score, Weekly, points_of
from bot.games import GAMES
from bot.table.records import ALL_IDLE, Player, Stage
from engine.game import Ending, Outcome
from tests.samples import live

SNOWFLAKE = 10**19
BOTH_MOVED = "0a 1b"
WIN, TIE = Outcome(Ending.WENT_OUT, 0), Outcome(Ending.LIMIT, None)
LEFT = Outcome(Ending.LEFT, None, False, leaver=0)
ABANDONED = Outcome(Ending.ABANDONED, None, False)


def planned(players=0, name="P", **fields):
    people = tuple(Player(name, n + 1) for n in range(players))
    night = Night(
        "n", "spit", 400, 180, True, SNOWFLAKE, SNOWFLAKE, Player("O", 99), 0, starts_at=0, minutes=60
    )
    return replace(night, entrants=people, **fields)


def finish(night, fixture, now, outcome=WIN, log=BOTH_MOVED, **fields):
    game = live(
        *night.players(fixture.match), stage=Stage.OVER, outcome=outcome, log=log, ended_at=now, **fields
    )
    return night.following(fixture.key, game).at(now)


def pairs(night):
    return [night.sides(each.match) for each in night.fixtures]


def test_the_longest_wait_goes_first_with_the_nearest_in_points():
    scores = (
        Score(5, points=0),
        Score(1, points=4),
        Score(2, points=1),
        Score(3, points=6),
        Score(None, points=4),
    )
    assert pairs(planned(5, phase=Phase.RUNNING, scores=scores).at(10)) == [(1, 3), (2, 0)]


def test_the_same_two_meet_again_only_after_a_minute_with_nobody_else():
    night = planned(2).at(0)
    night = finish(night, night.fixtures[0], 100)
    assert (pairs(night.at(159)), night.next_due(100), pairs(night.at(160))) == ([], 160, [(0, 1)])
    assert pairs(night.joined_by(Player("New", 3), 130).at(130)) == [(0, 2)]


@pytest.mark.parametrize(
    ("outcome", "log", "details", "points", "games", "waiting"),
    [
        (WIN, BOTH_MOVED, {}, [2, 0], 1, [0, 1]),
        (TIE, BOTH_MOVED, {}, [1, 1], 1, [0, 1]),
        (LEFT, BOTH_MOVED, {}, [0, 2], 1, [0, 1]),
        (LEFT, BOTH_MOVED, {ALL_IDLE: True}, [0, 0], 1, [0, 1]),
        (ABANDONED, BOTH_MOVED, {}, [0, 0], 0, [0, 1]),
        (ABANDONED, "", {}, [0, 0], 0, [0, 1]),
        (Outcome(Ending.TIMED_OUT, 1, leaver=0), "1a 1b", {}, [0, 0], 0, [1]),
        (WIN, "0a 0b", {}, [0, 0], 0, [0]),
        (LEFT, "", {}, [0, 0], 0, [1]),
        (LEFT, "", {ALL_IDLE: True}, [0, 0], 0, []),
    ],
)
def test_what_a_game_scores(outcome, log, details, points, games, waiting):
    night = planned(2).at(0)
    night = finish(night, night.fixtures[0], 100, outcome, log, details=details)
    assert [(each.points, each.games) for each in night.scores] == [(each, games) for each in points]
    assert list(night.waiting) == waiting


@pytest.mark.parametrize(
    ("results", "winners", "title"),
    [
        ([(4, 3), (4, 2), (0, 1)], [2], True),
        ([(2, 1), (2, 1), (0, 2)], [1, 2], True),
        ([(2, 1), (0, 1), (0, 0)], [1], False),
        ([(0, 1), (0, 1), (0, 1)], [], False),
    ],
)
def test_most_points_wins_then_fewest_games(results, winners, title):
    night = planned(3, phase=Phase.RUNNING, scores=tuple(Score(None, *each) for each in results)).at(3600)
    assert [each.user_id for each in night.winners] == winners
    assert bool(night.title_winners) == title


@pytest.mark.parametrize("seed", range(4))
def test_any_evening_pairs_nobody_twice_loses_no_point_and_ends(seed):
    chance, night, won = random.Random(seed), planned(10), 0
    for now in range(0, 4800, 10):
        night, user_id, kind = night.at(now), chance.randint(1, 40), chance.random()
        busy = [index for pair in pairs(night) for index in pair]
        assert len(busy) == len(set(busy)) <= len(night.present) <= 32
        matches = len(night.pairings)
        if kind < 0.4:
            night = night.joined_by(Player("P", user_id), now)
        elif kind < 0.5:
            night = chance.choice([night.sitting_out, night.barring, night.forgetting])(user_id)
        elif night.fixtures and kind < 0.6:
            night = night.after_no_shows(chance.choice(night.fixtures).key)
        elif night.fixtures:
            fixture, outcome = chance.choice(night.fixtures), chance.choice([WIN, TIE, LEFT, ABANDONED])
            won += sum(points_of(live(outcome=outcome, log=BOTH_MOVED)) or ())
            night = finish(night, fixture, now, outcome)
            assert finish(night, fixture, now, outcome) == night
        assert now < 3600 or len(night.pairings) == matches
    assert night.phase is Phase.OVER
    assert sum(each.points for each in night.scores) == won > 0


@pytest.mark.parametrize(
    ("first", "at"), [("2027-03-21", time(20)), ("2027-03-21", time(2, 30)), ("2027-10-24", time(20))]
)
def test_a_series_keeps_its_local_hour_across_a_clock_change(first, at):
    zone = ZoneInfo("Europe/Berlin")
    start = datetime.combine(datetime.fromisoformat(first), at, zone).timestamp()
    night = planned(starts_at=start, weekly=Weekly(zone.key, at))
    for _ in range(2):
        night = night.at(night.starts_at).at(night.ends_at).successor(night.ends_at)
    assert datetime.fromtimestamp(night.starts_at, zone).time() == at
    assert abs(night.starts_at - start - 14 * 24 * 3600) == 3600


@pytest.mark.parametrize("name", ["@" * 32, "\u05d0" + "@" * 31, "Alexandra"])
def test_the_board_of_32_fits_discord_and_links_every_game(name):
    night = planned(32, name).at(0)
    links = {each.match: night.link_to(SNOWFLAKE + each.match) for each in night.fixtures}
    text = board(GAMES[0], night, links).text
    assert (len(links), len(text) <= 3600) == (16, True)
    assert all(link in text for link in links.values())
