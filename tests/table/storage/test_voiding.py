import asyncio

import pytest

from bot.app import STORAGE_CALLBACKS
from bot.db.check import opened
from bot.features.ratings.stats import Tally
from bot.table.records import FORGOTTEN, Place
from bot.table.storage.voiding import find_games, void_game
from tests.samples import ANN, BOB, CAT, GUILD, HARD, ended, live, save, sql


@pytest.fixture
def void(database_url, monkeypatch):
    """Voids a game on connections of its own, as the command does."""
    monkeypatch.setattr("bot.db.engines.BUSY_TIMEOUT", 30)

    async def void(record):
        async with opened(database_url, read_only=False) as database:
            return await database.transact(
                lambda connection: void_game(connection, record.id, STORAGE_CALLBACKS), alone=True
            )

    return void


async def standing(url, player):
    """The different (rating, rated games) in all of the person's rows."""
    return await sql(url, f"SELECT DISTINCT rating, games FROM ratings WHERE user_id = {player.user_id}")


async def test_the_points_go_back_once_in_every_server(store, void, database_url):
    wrong = await save(store, ended(live()))
    later = await save(store, ended(live(ANN, CAT, place=Place(GUILD + 1, 6)), at=300))
    gained = later.changes[0].after - later.changes[0].before

    assert sorted(await asyncio.gather(void(wrong), void(wrong), void(wrong))) == [False, False, True]
    await save(store, wrong)  # as the bot would after a lost answer
    assert await standing(database_url, ANN) == [(1000 + gained, 1)]
    assert await standing(database_url, BOB) == [(1000, 0)]
    assert (await store.games.load(wrong.id)).voided


async def test_lists_and_stats_leave_a_void_game_out(store, void):
    await save(store, ended(live(ANN, CAT), at=150))
    before = await store.stats(ANN.user_id, "snap", BOB.user_id)
    page = await store.ranking("snap", GUILD, 0, ANN.user_id, 400)
    for game in ended(live(), 1), ended(live(ANN, HARD), at=250), ended(live(), counts=False, at=300):
        assert await void(await save(store, game))
    assert await store.stats(ANN.user_id, "snap", BOB.user_id) == before
    assert (before.streak, before.against_other, before.unfinished) == (1, Tally(), 0)
    assert await store.ranking("snap", GUILD, 0, ANN.user_id, 400) == page


async def test_games_that_end_meanwhile_lose_no_points(store, void, database_url):
    wrong = [await save(store, ended(live())) for _ in range(4)]
    ending = [save(store, ended(live(BOB, ANN))) for _ in range(8)]

    async def end_one_by_one():
        return [await each for each in ending]

    kept, *_ = await asyncio.gather(end_one_by_one(), *map(void, wrong))
    gained = sum(game.changes[0].after - game.changes[0].before for game in kept)
    assert await standing(database_url, BOB) == [(1000 + gained, 8)]
    assert await standing(database_url, ANN) == [(1000 - gained, 8)]


async def test_someone_forgotten_keeps_their_new_rating(store, void, database_url):
    wrong = await save(store, ended(live()))
    await store.people.forget(BOB.user_id, 250)
    await save(store, ended(live(BOB, CAT), at=300))
    assert await void(wrong)
    assert await standing(database_url, ANN) == [(1000, 0)]
    assert await standing(database_url, BOB) == [(1016, 1)]


async def test_a_person_is_still_erased_from_a_void_game(store, void):
    wrong = await save(store, ended(live()))
    await void(wrong)
    await store.people.forget(BOB.user_id, 250)
    assert (await store.games.load(wrong.id)).players == (ANN, FORGOTTEN)


async def test_an_unfinished_game_is_not_voided(store, void):
    game = await save(store, live())
    assert not await void(game)
    assert await store.games.load(game.id) == game


async def test_games_are_found_by_the_start_of_their_id(store, database_url):
    ids = ["0123abcd00000000", "0123abcdffffffff", "0123abce00000000", "0123abccffffffff"]
    await store.games.save([live(id=each) for each in ids])
    async with opened(database_url, read_only=True) as database:
        found = await database.read(lambda connection: find_games(connection, "0123abcd"))
    assert [game.id for game in found] == ids[:2]
