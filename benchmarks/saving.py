"""What storing a move costs by `save_moves`, the one-statement path, and by `save_all`, the general one.

Runs on SQLite, and on PostgreSQL too if TEST_POSTGRES_URL is set. The two paths take turns in short rounds on
the same games, and each figure is the median of the rounds. CPU time is this process's, in all its threads,
so it leaves out PostgreSQL's own.
"""

import statistics
import time
from collections.abc import Sequence
from dataclasses import replace
from unittest.mock import patch

from tqdm import tqdm

from benchmarks.databases import KINDS, on_new_database
from benchmarks.report import heading, row
from bot.db.store import Store
from bot.table.records import GameRecord, Place, Player, Stage
from bot.table.storage import saving
from tests.stored import Stored

BATCHES = (1, 4, saving.FEW)
ROUNDS = 15
SAVES_PER_ROUND = 40
LOG = "0p00+250 " * 150
"""As long as the log of a race that is well under way."""

PATHS = {"save_moves": saving.FEW, "save_all": 0}
"""The value of `saving.FEW` that sends every batch down each path."""


def game(number: int) -> GameRecord:
    return GameRecord(
        id=f"{number:016x}",
        game="spit",
        stage=Stage.LIVE,
        seed=bytes(32),
        size=1500,
        time_limit=180,
        players=(Player("First", 2 * number + 1), Player("Second", 2 * number + 2)),
        place=Place(1, 1),
        shard=0,
        started_at=0,
        log=LOG,
    )


async def one_round(store: Store, games: Sequence[GameRecord]) -> tuple[float, float]:
    """A save's mean CPU time and median latency, in milliseconds."""
    batches = [
        [replace(each, log=f"{LOG}0p00+{move}", clock_at=time.time()) for each in games]
        for move in range(SAVES_PER_ROUND)
    ]
    latencies = []
    cpu = time.process_time()
    for batch in batches:
        began = time.perf_counter()
        await store.games.save(batch)
        latencies.append(time.perf_counter() - began)
    return 1000 * (time.process_time() - cpu) / len(batches), 1000 * statistics.median(latencies)


async def measure(url: str, size: int) -> list[str]:
    """CPU time by each path, then latency by each path."""
    store = await Stored.open(url)
    rounds: dict[str, list[tuple[float, float]]] = {path: [] for path in PATHS}
    try:
        games = [game(number) for number in range(size)]
        await store.games.save(games)
        for _ in range(ROUNDS):
            for path, few in PATHS.items():
                with patch.object(saving, "FEW", few):
                    rounds[path].append(await one_round(store, games))
    finally:
        await store.close()
    return [
        f"{statistics.median(each[figure] for each in rounds[path]):.2f}"
        for figure in range(2)
        for path in PATHS
    ]


def main() -> None:
    runs = [(kind, size) for kind in KINDS for size in BATCHES]
    figures = {run: on_new_database(measure, *run) for run in tqdm(runs, desc="saving", unit="database")}
    columns = [f"{figure}, `{path}` (ms)" for figure in ("CPU", "Latency") for path in PATHS]
    print(heading("Database", "Games in a save", *columns))
    for run, cells in figures.items():
        print(row(*run, *cells))


if __name__ == "__main__":
    main()
