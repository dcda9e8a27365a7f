import asyncio
from dataclasses import replace

import pytest

from bot.db.errors import AlreadyRunning, StoreError
from bot.table.records import Place, Stage
from tests.samples import ANN, drop_connections, ended, live, save, sql


def guild_on(shard):
    return Place(shard << 22 | 12345, 5)


async def test_downtime_is_taken_out_over_repeated_restarts(store, database_url, open_store):
    early, late = live(clock_at=100.0), live(clock_at=135.0, stage=Stage.OPEN)
    await store.games.save([early, late, ended(live())])
    await store.heartbeat(130, [0])
    await store.heartbeat(500, [])  # cut off from Discord

    async def restart(now):
        nonlocal store
        await store.close()
        store = await open_store(database_url)
        return {game.id: now - game.clock_at for game in await store.games.resume(now)}

    assert await restart(1000) == {early.id: 30, late.id: 0}
    assert await restart(2000) == {early.id: 30, late.id: 0}
    await store.heartbeat(2010, [0])
    assert await restart(3000) == {early.id: 40, late.id: 10}
    assert await store.games.load(early.id) == replace(early, clock_at=2960)


async def test_a_new_shard_count_reassigns_games_and_keeps_their_clocks(store, database_url, open_store):
    games = [live(place=place, clock_at=100.0) for place in (Place(None, 5), guild_on(4), guild_on(5))]
    await store.games.save(games)
    await store.heartbeat(130, [0])
    await store.close()
    for shard, now, expected in [(0, 1000, games[:2]), (1, 2000, games[2:])]:
        store = await open_store(database_url, [shard], 2)
        resumed = await store.games.resume(now)
        assert set(resumed) == {replace(game, shard=shard, clock_at=now - 30) for game in expected}
        await store.heartbeat(now + 500, [shard])
        await store.close()


async def test_with_the_same_shard_count_the_records_shard_decides(database_url, open_store):
    store = await open_store(database_url, [0, 1], 2)
    mine = live(place=guild_on(0), shard=1)
    await store.games.save([mine, live(place=guild_on(1), shard=0)])
    await store.close()
    store = await open_store(database_url, [1], 2)
    assert [game.id for game in await store.games.resume(0)] == [mine.id]


@pytest.mark.parametrize(
    "damage",
    [
        "stage = 'odd'",
        "stage = CAST(x'ff' AS TEXT)",
        "clocks = '[[1], [true]]'",
        "seed = 5",
        "seats = '[]'",
        "details = '['",
    ],
)
async def test_a_damaged_game_does_not_stop_the_others(sqlite_url, open_store, caplog, damage):
    store = await open_store(sqlite_url)
    sound = live()
    await store.games.save([live(id="bad"), sound])
    await sql(sqlite_url, f"UPDATE games SET {damage} WHERE id = 'bad'")
    assert await store.games.resume(0) == [sound]
    assert "'bad' is damaged" in caplog.text
    with pytest.raises(StoreError, match="damaged"):
        await store.games.load("bad")


async def test_a_second_copy_is_refused_or_waits(store, database_url, open_store, caplog):
    with pytest.raises(AlreadyRunning, match="already running"):
        await open_store(database_url)
    with pytest.raises(AlreadyRunning):
        await open_store(database_url, wait=0.5)
    assert caplog.text.count("Waiting up to") == 1
    second = asyncio.create_task(open_store(database_url, wait=30))
    await asyncio.sleep(0.1)
    assert not second.done()
    await store.close()
    assert await (await second).games.resume(0) == []


async def test_sqlite_serves_one_process_whatever_its_shards(sqlite_url, open_store):
    await open_store(sqlite_url, [0], 2)
    with pytest.raises(AlreadyRunning):
        await open_store(sqlite_url, [1], 2)


async def test_processes_share_postgres_only_with_other_shards_of_one_count(postgres_url, open_store):
    await open_store(postgres_url, [1], 3)
    with pytest.raises(AlreadyRunning, match="shard 1"):
        await open_store(postgres_url, [0, 1], 3)
    with pytest.raises(AlreadyRunning, match="shard count of 3, not 4"):
        await open_store(postgres_url, [2], 4)
    await open_store(postgres_url, [0, 2], 3)


async def test_dropped_connections_are_replaced_and_the_claim_retaken(postgres_url, open_store):
    store = await open_store(postgres_url)
    game = live()
    await save(store, game)
    await drop_connections(postgres_url)
    assert (await save(store, ended(game))).changes == ((1000, 1016), (1000, 984))
    await store.heartbeat(300, [0])
    with pytest.raises(AlreadyRunning):
        await open_store(postgres_url)


@pytest.mark.parametrize("shard_count", [1, 2])
async def test_a_process_that_lost_its_claim_writes_nothing(postgres_url, open_store, shard_count):
    old = await open_store(postgres_url)
    game, challenge = live(), live(stage=Stage.OPEN)
    await old.games.save([game, challenge])
    await drop_connections(postgres_url)
    new = await open_store(postgres_url, range(shard_count), shard_count)
    await new.games.resume(0)
    await save(new, replace(challenge, stage=Stage.CANCELLED))
    before = await sql(postgres_url, "SELECT * FROM games")

    for stale in (
        replace(game, log="0a"),
        ended(game),
        replace(game, stage=Stage.CANCELLED),
        challenge,
        live(),
    ):
        assert await save(old, stale) is None
    with pytest.raises(AlreadyRunning):
        await old.heartbeat(300, [0])
    with pytest.raises(AlreadyRunning):
        await old.games.resume(300)
    assert await sql(postgres_url, "SELECT * FROM games") == before
    assert (await new.stats(ANN.user_id, "snap", None)).games == 0
    await new.heartbeat(300, [0])


async def test_user_installed_games_are_adopted_once_and_fenced(postgres_url, open_store):
    first, second = [await open_store(postgres_url, [shard], 2) for shard in (0, 1)]
    in_dm, in_guild = (live(place=Place(guild, 5, False), clock_at=100.0) for guild in (None, 7))
    others = [live(place=Place(None, 6, False)), live(place=Place(7, 5)), ended(live(place=in_dm.place))]
    await first.games.save([in_dm, in_guild, *others])
    await first.heartbeat(130, [0])

    adopted = replace(in_dm, shard=1, clock_at=970)
    clicks = await asyncio.gather(*(second.games.adopt(None, 5, 1, 1000) for _ in range(2)))
    assert sorted(clicks, key=len) == [[], [adopted]]
    assert [game.id for game in await second.games.adopt(7, 99, 1, 1000)] == [in_guild.id]
    assert await save(first, replace(in_dm, log="0a")) is None
    assert await save(second, replace(adopted, log="1b"))
    assert [game.log for game in await first.games.adopt(None, 5, 0, 1001)] == ["1b"]
    assert await save(second, adopted) is None
