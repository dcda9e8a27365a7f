import asyncio
import random
from collections import Counter
from dataclasses import replace
from functools import partial

import pytest

from bot.chat.refusal import Refusal
from bot.db.errors import StoreError
from bot.features.contests import Phase
from bot.features.contests.titles import titles_won
from bot.features.tournaments.queries import create, start
from bot.features.tournaments.tournament import Tournament
from bot.table.records import FORGOTTEN, Player, Stage
from engine.bracket import FEWEST, MOST
from engine.game import Ending, Outcome
from tests.samples import ANN, BOB, CAT, GUILD, ended, live, save, sql

SIGN_UP = Tournament("t", "snap", 15, 300, True, GUILD, 5, ANN, 100.0)
OUTCOMES = [
    *(Outcome(Ending.WENT_OUT, seat) for seat in (0, 1)),
    *(Outcome(Ending.LEFT, None, False, leaver=seat) for seat in (0, 1)),
    Outcome(Ending.TIMED_OUT, 0, leaver=1),
    Outcome(Ending.LIMIT, None),
    Outcome(Ending.ABANDONED, None, False),
]


@pytest.mark.parametrize("entrants", range(FEWEST, MOST + 1))
def test_any_mix_of_results_ends_with_nobody_in_two_matches(entrants):
    chance, people = random.Random(entrants), [Player(str(n), n) for n in range(1, entrants + 1)]
    for _ in range(8):
        cup = replace(SIGN_UP, entrants=tuple(people)).started({n.user_id: chance.random() for n in people})
        out, games = set(), []
        for _ in range(20 * entrants):
            if cup.ended:
                break
            playing = [each for fixture in cup.fixtures for each in cup.players(fixture.match)]
            assert len(set(playing)) == len(playing) > 0
            assert out.isdisjoint(playing)
            fixture, kind = chance.choice(cup.fixtures), chance.random()
            pair = cup.players(fixture.match)
            if kind < 0.1:
                out.add(leaver := chance.choice(people))
                cup = cup.without(leaver.user_id)
            elif kind < 0.25:
                ready = chance.choice([[], [0], [1]])
                cup = (cup.readied(fixture.key, *ready) if ready else cup).after_no_shows(fixture.key)
                out |= {pair[seat] for seat in (0, 1) if seat not in ready}
            else:
                outcome = chance.choice(OUTCOMES)
                games.append((fixture.key, replace(live(*pair), stage=Stage.OVER, outcome=outcome)))
                cup = cup.following(*games[-1])
                if outcome.leaver is not None:
                    out.add(pair[outcome.leaver])
                elif outcome.winner is not None:
                    out.add(pair[1 - outcome.winner])
                assert cup.following(*chance.choice(games)) == cup
        assert cup.phase is Phase.OVER
        assert set(people) - out == {cup.champion} - {None}


async def running(store):
    """Ann has a bye, and Bob plays Cat."""
    await store.write(create, replace(SIGN_UP, entrants=(ANN, BOB, CAT)))
    return await store.write(start, "t")


def game_of(cup):
    (fixture,) = cup.fixtures
    return live(*cup.players(fixture.match), origin=cup.origin(fixture))


async def test_a_channel_has_one_at_a_time(store):
    made = await asyncio.gather(*(store.write(create, replace(SIGN_UP, id=each)) for each in "ab"))
    assert [each.id for each in made] == ["a", "a"]
    await store.tournaments.change("a", Tournament.cancelled)
    assert (await store.write(create, SIGN_UP)).id == "t"


async def test_25_at_once_stay_within_the_limit(store):
    wanted = [replace(SIGN_UP, id=str(n), channel_id=n, organiser=Player("Someone", n)) for n in range(1, 26)]
    opening = (store.database.transact(partial(create, wanted=each)) for each in wanted)
    answers = await asyncio.gather(*opening, return_exceptions=True)
    assert Counter(map(type, answers)) == {Tournament: 10, Refusal: 15}
    assert len(await store.tournaments.ours()) == 10


async def test_seeds_follow_ratings_and_then_the_order_of_joining(store):
    await save(store, ended(live(CAT, ANN)))
    assert (await running(store)).entrants == (CAT, BOB, ANN)


async def test_a_match_has_one_game_whose_result_advances_once(store):
    cup = await running(store)
    game, double = game_of(cup), game_of(cup)
    for record in (game, double, ended(double, 1)):
        await save(store, record)
    assert [each.game_id for each in (await store.tournaments.load("t")).fixtures] == [game.id]
    await save(store, ended(game, 0))
    cup = await store.tournaments.load("t")
    assert cup.players(1) == (ANN, BOB)
    final = replace(ended(game_of(cup), 1), log="0a 1b")
    for record in (ended(game, 1), final, final):
        await save(store, record)
    assert (await store.tournaments.load("t")).champion == BOB
    await store.tournaments.remove("t", 0)
    assert [await store.read(titles_won, each.user_id, "snap", "tournament") for each in (ANN, BOB)] == [0, 1]


async def test_a_result_that_cannot_advance_is_not_stored(store, database_url):
    await running(store)
    cup = await store.tournaments.change("t", lambda cup: cup.without(CAT.user_id))
    await save(store, final := game_of(cup))
    await sql(database_url, "DROP TABLE titles")
    with pytest.raises(StoreError):
        await save(store, replace(ended(final), log="0a 1b"))
    assert (await store.games.load(final.id)).stage is Stage.LIVE
    assert (await store.tournaments.load("t")).phase is Phase.RUNNING


async def test_forgetting_forfeits_and_leaves_no_trace(store, database_url):
    await running(store)
    await store.people.forget(ANN.user_id, 300)
    cup = await store.tournaments.load("t")
    assert (cup.organiser, cup.entrants[0]) == (FORGOTTEN, FORGOTTEN)
    await save(store, replace(ended(game_of(cup), 1), log="0a 1b"))
    assert await store.read(titles_won, CAT.user_id, "snap", "tournament") == 1
    for each in (BOB, CAT):
        await store.people.forget(each.user_id, 300)
    tables = ("tournaments", "titles")
    kept = str([tuple(row) for table in tables for row in await sql(database_url, f"SELECT * FROM {table}")])
    assert not [each for each in (ANN, BOB, CAT) if each.name in kept or str(each.user_id) in kept]


async def test_a_damaged_one_blocks_neither_its_games_nor_its_channel(store, database_url):
    await save(store, game := game_of(await running(store)))
    await sql(database_url, "UPDATE tournaments SET state = '{}'")
    assert (await save(store, ended(game))).changes[0]
    assert await store.tournaments.ours() == []
    assert (await store.write(create, replace(SIGN_UP, id="new"))).id == "new"
