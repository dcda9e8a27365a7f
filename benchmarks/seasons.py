"""A season with 20,000 games in the month, and with a tenth of that: its pages, a result, and a strike.

Runs on SQLite, and on PostgreSQL too if TEST_POSTGRES_URL is set. The games are saved as the bot saves them.
There is one player for every four games, and twenty of the players are barred.
"""

import argparse
import random
from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from itertools import count, islice

from tqdm import tqdm

from benchmarks.databases import KINDS, on_new_database, settle
from benchmarks.ranking import GOAL_MS, REPEATS, median_ms
from benchmarks.report import heading, row
from benchmarks.saving import game
from bot.db.database import Database
from bot.table.records import GameRecord, Place, Player, Stage
from engine.game import Ending, Outcome
from tests.stored import Stored

GAMES = 20_000
GAMES_PER_PLAYER = 4
BARRED = 20
BATCH = 200
GUILD = 1


def pairings(players: int) -> Iterator[GameRecord]:
    chance = random.Random(1)
    for number in count():
        pair = tuple(Player(f"Player {each}", each) for each in chance.sample(range(1, players + 1), 2))
        yield replace(game(number), players=pair, place=Place(GUILD, 1), started_at=number)


def won(record: GameRecord) -> GameRecord:
    return replace(record, stage=Stage.OVER, outcome=Outcome(Ending.WENT_OUT, 0), ended_at=record.started_at)


async def measure(url: str, games: int) -> dict[str, float]:
    store, database = await Stored.open(url), Database(url, statement_timeout=600)
    try:
        players = games // GAMES_PER_PLAYER
        new = pairings(players)
        for _ in range(games // BATCH):
            await store.games.save([won(record) for record in islice(new, BATCH)])
        for user_id in range(1, BARRED + 1):
            await store.clubs.bar(GUILD, user_id, players, 0)
        await settle(database)

        ask = partial(store.season, "spit", GUILD, user_id=players, now=games)
        last = await ask(players)
        assert 0.99 * players - BARRED <= last.total <= players - BARRED
        pages = (("first", 0), ("middle", last.page // 2), ("last", last.page))
        figures = {f"{name} page": await median_ms(partial(ask, page)) for name, page in pages}

        playing = list(islice(new, 2 * REPEATS))
        await store.games.save(playing)
        rated, elsewhere = playing[:REPEATS], playing[REPEATS:]
        ending = map(won, rated)
        figures["saving a result"] = await median_ms(lambda: store.games.save([next(ending)]))
        ending = (replace(won(record), place=Place(None, 1)) for record in elsewhere)
        figures["saving one in a DM"] = await median_ms(lambda: store.games.save([next(ending)]))

        async def strike() -> None:
            assert await store.strike(rated.pop().id)

        figures["striking a game"] = await median_ms(strike)
        return figures
    finally:
        await database.close()
        await store.close()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=GAMES, choices=range(2000, 200_001, 2000), metavar="N")
    games = parser.parse_args().games
    runs = [(kind, size) for kind in KINDS for size in (games // 10, games)]
    figures = {run: on_new_database(measure, *run) for run in tqdm(runs, desc="seasons", unit="database")}
    print(heading(f"Median of {REPEATS}", f"{games // 10:,} games", f"{games:,} games", f"In {GOAL_MS} ms"))
    for kind in KINDS:
        for name, full in figures[kind, games].items():
            tenth = figures[kind, games // 10][name]
            goal = full <= GOAL_MS if name.endswith("page") else ""
            print(row(f"{kind}: {name}", f"{tenth:.1f} ms", f"{full:.1f} ms", goal))


if __name__ == "__main__":
    main()
