"""A process that finishes games between the same two people: `URL SHARD GAMES`.

It waits for a line before it opens the store and another before it plays, and prints each game once saved.
"""

import asyncio
import sys

from tests.samples import ANN, BOB, ended, live, save
from tests.stored import Stored


def wait_for_the_word():
    print("ready", flush=True)
    sys.stdin.readline()


async def main(url, shard, games):
    wait_for_the_word()
    store = await Stored.open(url, [shard], 2)
    wait_for_the_word()
    players = (BOB, ANN) if shard else (ANN, BOB)
    for number in range(games):
        for game_id in (f"own-{shard}-{number}", f"shared-{number}"):
            await save(store, ended(live(*players, id=game_id, shard=shard)))
            print(game_id, flush=True)
    await store.close()


if __name__ == "__main__":
    asyncio.run(main(sys.argv[1], int(sys.argv[2]), int(sys.argv[3])))
