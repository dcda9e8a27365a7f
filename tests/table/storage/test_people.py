import random
from dataclasses import replace

from bot.db.schema import metadata
from bot.table.records import FORGOTTEN, Place, Player, Preferences, Stage
from engine.game import Ending, Outcome
from tests.samples import ANN, BOB, CAT, EVEN, ended, live, save, sql


async def test_preferences(store):
    chosen = Preferences(pictures=False, four_colour=True, pings=False, lesson_offered=False)
    assert await store.people.preferences(1) == Preferences()
    await store.people.set_preferences(1, Preferences(lesson_offered=True))
    await store.people.set_preferences(1, chosen)
    await store.people.set_preferences(39_999, Preferences())
    assert await store.people.preferences(1) == chosen
    assert await store.people.many_preferences(range(40_000)) == {1: chosen, 39_999: Preferences()}
    assert await store.people.many_preferences([]) == {}


async def test_forgetting_leaves_no_trace_and_the_opponent_whole(store, database_url):
    dm = Place(None, 987_654_321_987)
    won, lost = ended(live(ANN, BOB, place=dm, log="0a")), ended(live(BOB, ANN), at=201)
    saved = await store.games.save([won, lost, ended(live(ANN, EVEN), at=202)])
    await store.people.set_preferences(ANN.user_id, Preferences(pings=False))
    before = await store.stats(BOB.user_id, "snap", None)

    await store.people.forget(ANN.user_id, 300)
    assert await save(store, won) == replace(
        won, players=(FORGOTTEN, BOB), place=Place(None, 0), changes=(None, (1000, 984))
    )
    assert await store.games.load(lost.id) == replace(
        lost, players=(BOB, FORGOTTEN), changes=(saved[lost.id].changes[0], None)
    )
    assert await store.stats(BOB.user_id, "snap", None) == replace(before, place=1)
    everything = str([await sql(database_url, f"SELECT * FROM {table}") for table in metadata.tables])
    assert str(BOB.user_id) in everything
    for trace in (ANN.name, ANN.user_id, dm.channel_id):
        assert str(trace) not in everything
    assert (await save(store, ended(live(ANN, EVEN)))).changes[0] == (1000, 1016)


async def test_forgetting_ends_games_in_progress_for_good(store):
    playing, unrelated = live(BOB, ANN), live(BOB, CAT)
    challenges = [live(ANN, stage=Stage.OPEN), live(BOB, ANN, stage=Stage.OPEN)]
    await store.games.save([playing, unrelated, *challenges])
    await store.people.forget(ANN.user_id, 300)

    unrelated = replace(unrelated, log="0a")
    assert await store.games.save([playing, unrelated]) == {playing.id: None, unrelated.id: unrelated}
    for stale in (playing, ended(playing), *challenges, *challenges):
        assert await save(store, stale) is None
    assert await store.games.resume(0) == [unrelated]
    abandoned = Outcome(Ending.ABANDONED, None, counts=False)
    assert await store.games.load(playing.id) == replace(
        playing, stage=Stage.OVER, players=(BOB, FORGOTTEN), outcome=abandoned, ended_at=300
    )
    stats = await store.stats(BOB.user_id, "snap", None)
    assert (stats.unfinished, stats.rating) == (1, None)


async def test_forgetting_erases_the_bytes_from_sqlites_files(sqlite_url, file, open_store):
    def traces():
        stored = b"".join(path.read_bytes() for path in file.parent.iterdir())
        return [trace in stored for trace in (ANN.name.encode(), ANN.user_id.to_bytes(8, "big"))]

    store = await open_store(sqlite_url)
    chance = random.Random(1)
    crowd = [Player(f"P{n}", chance.getrandbits(58)) for n in range(20)]
    for _ in range(20):
        games = [live(*chance.sample([ANN, *crowd], 2)) for _ in range(30)]
        await store.games.save(games)
        await store.games.save([ended(replace(game, log="0a " * chance.randrange(300))) for game in games])
    assert traces() == [True, True]
    await store.people.forget(ANN.user_id, 300)
    await store.people.scrub()
    assert traces() == [False, False]
