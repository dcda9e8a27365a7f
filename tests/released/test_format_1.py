"""A database that the bot wrote in format 1, while scripted players played. Never edit or remake the file."""

import shutil
from pathlib import Path

import pytest

from bot.games import GAMES
from bot.table.records import Preferences, Stage
from engine.game import Ending, Outcome
from engine.match import Entry
from tests.stored import Stored

KINDS = {game.name: game for game in GAMES}
ANN, BOB, CAT = (1456074443980800019 + number for number in range(3))
NOW = 1767300000

FINISHED = {
    "0000000000000001": ("spit", 119, Outcome(Ending.WENT_OUT, 0), ((1000, 1012), None)),
    "0000000000000003": ("spit", 100, Outcome(Ending.LIMIT, 1), ((1012, 995), (1000, 1017))),
    "0000000000000005": ("spite", 103, Outcome(Ending.WENT_OUT, 0), ((1000, 1020), None)),
    "0000000000000007": ("spite", 105, Outcome(Ending.WENT_OUT, 0), ((1000, 1017), (1020, 1003))),
    "0000000000000009": ("spit", 7, Outcome(Ending.LEFT, None, counts=False, leaver=0), (None, None)),
}
UNFINISHED = [
    ("spite", Stage.LIVE, ["Ann", "Cat"], 32, None),
    ("spite", Stage.LIVE, ["Cat", "Computer"], 43, None),
    ("spite", Stage.OPEN, ["Bob", "Cat"], 0, None),
    ("spit", Stage.LIVE, ["Ann", "Bob"], 18, None),
    ("spit", Stage.LIVE, ["Bob", "Computer"], 25, None),
    ("spit", Stage.OPEN, ["Ann"], 0, "KCDY"),
]


@pytest.fixture
async def store(tmp_path):
    store = await Stored.open(f"sqlite:///{shutil.copy(Path(__file__).with_name('format-1.db'), tmp_path)}")
    yield store
    await store.close()


@pytest.mark.parametrize("game_id", FINISHED)
async def test_a_finished_game_replays_to_its_result(store, game_id):
    record = await store.games.load(game_id)
    match = KINDS[record.game].match(record)
    assert (record.game, len(match.entries), record.outcome, record.changes) == FINISHED[game_id]
    assert (match.position.outcome or match.outcome_of_leaving(0)) == record.outcome


async def test_unfinished_games_resume_and_can_be_played_to_an_end(store):
    found = []
    for record in await store.games.resume(NOW):
        game = KINDS[record.game]
        match = game.match(record)
        names = [player.name for player in record.players]
        found.append((record.game, record.stage, names, len(match.entries), record.code))
        while not (position := match.position).outcome:
            seat = 0 if position.legal_moves(0) else 1
            move = game.choose(position.observe(seat), seat, game.levels[0].key)
            match = match.play(Entry(seat, move or position.legal_moves(seat)[0]))
    assert found == UNFINISHED


async def test_ratings_and_settings_are_whole(store):
    for game, listed in ("spit", [("Bob", 1017), ("Ann", 995)]), ("spite", [("Ann", 1017), ("Bob", 1003)]):
        page = await store.ranking(game, None, 0, ANN, NOW)
        assert [(row.name, row.rating) for row in page.rows] == listed
    stats = await store.stats(BOB, "spite", ANN)
    assert (stats.wins, stats.losses, stats.against_other.losses) == (1, 1, 1)
    assert await store.people.preferences(CAT) == Preferences(four_colour=True, lesson_offered=True)


async def test_a_servers_games_give_its_names_and_its_season(store):
    game = await store.games.load("0000000000000003")
    page = await store.season("spit", game.place.guild_id, 0, ANN, game.ended_at)
    assert [(row.name, row.rating, row.games) for row in page.rows] == [("Bob", 1016, 1), ("Ann", 984, 1)]
    store.names.see(BOB, None, "Account", "Account")
    assert await store.name(game.place.guild_id, BOB) == "Bob"
    assert await store.strike(game.id)
