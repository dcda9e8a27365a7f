import asyncio
import sys
from asyncio.subprocess import PIPE
from pathlib import Path

import pytest

from bot.db.errors import AlreadyRunning
from tests.samples import ANN, BOB, sql


async def start(url, shards, games):
    """One process for each shard. They open the store together, and then play together."""
    command = [sys.executable, "-m", "tests.features.ratings.rating_process", url]
    processes = [
        await asyncio.create_subprocess_exec(
            *command, str(shard), str(games), stdin=PIPE, stdout=PIPE, cwd=Path(__file__).parents[3]
        )
        for shard in shards
    ]
    for _ in range(2):
        for process in processes:
            assert (await process.stdout.readline()).strip() == b"ready"
        for process in processes:
            process.stdin.write(b"\n")
    return processes


async def test_two_processes_migrate_and_rate_the_same_players_at_once(postgres_url, open_store):
    for process in await start(postgres_url, (0, 1), 20):
        await process.communicate()
        assert process.returncode == 0
    store = await open_store(postgres_url)
    for person in (ANN, BOB):
        stats = await store.stats(person.user_id, "snap", None)
        assert stats.games == stats.wins + stats.losses == 60
        assert stats.history[0][1] == 1000  # so the changes add up to the rating, and none was lost


async def test_a_kill_frees_the_claim_and_loses_no_save(database_url, open_store):
    [process] = await start(database_url, [0], 10_000)
    try:
        told = [await process.stdout.readline() for _ in range(5)]
        with pytest.raises(AlreadyRunning):
            await open_store(database_url, [0], 2)
    finally:
        process.kill()
    told += (await process.communicate())[0].split()
    store = await open_store(database_url, wait=10)
    stored = {game_id for (game_id,) in await sql(database_url, "SELECT id FROM games")}
    assert {line.decode().strip() for line in told} <= stored
    assert (await store.stats(ANN.user_id, "snap", None)).games == len(stored)
