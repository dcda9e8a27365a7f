"""`copy`, a backup and a start with 1,000,000 games. `python -m benchmarks.copying 10000` is a quick run.

The games are those of `ranking`, each given 300 bytes of moves. Copying needs TEST_POSTGRES_URL.
"""

import asyncio
import os
import subprocess
import sys
import tempfile
import time
from pathlib import Path

import psutil

from benchmarks import ranking
from benchmarks.databases import settle
from benchmarks.report import heading, row
from bot.db.backup import Backups
from bot.db.database import Database
from bot.db.sqlite_files import size, verify
from bot.db.store import Store
from tests.databases import SERVER, fresh_postgres

GAMES = 1_000_000


async def fill(url: str, games: int) -> None:
    await (await Store.open(url)).close()
    async with Database(url) as database:
        await database.transact(lambda c: ranking.fill(c, games // ranking.GAMES_PER_PLAYER))
        moves = "UPDATE games SET seed = randomblob(32), log = hex(randomblob(150))"
        await database.write(lambda c: c.exec_driver_sql(moves))
        await settle(database)


async def beside_play(url: str, file: Path) -> None:
    """A synced commit every 20 ms stands in for play."""
    began = time.perf_counter()
    store = await Store.open(url)
    print(row("Opening the database at start", f"{time.perf_counter() - began:.2f} s", ""))
    for name, job in ("Verifying it", verify), ("Verifying and backing up", lambda _: Backups(file).make(0)):
        task, began, slowest = asyncio.create_task(job(file)), time.perf_counter(), 0.0
        while not task.done():
            asked = time.perf_counter()
            await store.database.transact(lambda c: store.owner.beat(c, time.time(), [0]), durable=True)
            slowest = max(slowest, time.perf_counter() - asked)
            await asyncio.sleep(0.02)
        await task
        print(row(name, f"{time.perf_counter() - began:.0f} s", f"slowest commit: {slowest * 1000:.0f} ms"))
    await store.close()


def copy(name: str, source: str, target: str) -> None:
    command, began = [sys.executable, "-m", "bot", "copy", target], time.perf_counter()
    process = psutil.Popen(command, env=os.environ | {"DATABASE_URL": source}, stdout=subprocess.DEVNULL)
    peak = 0
    while process.poll() is None:
        peak = max(peak, process.memory_info().rss)
        time.sleep(0.05)
    assert process.returncode == 0
    print(row(name, f"{time.perf_counter() - began:.0f} s", f"peak memory: {peak / 1e6:.0f} MB"))


def main(games: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        file = Path(folder, "club.db")
        url = f"sqlite:///{file}"
        asyncio.run(fill(url, games))
        print(heading(f"{games:,} games, {size(file) / 1e6:,.0f} MB", "Time", ""))
        asyncio.run(beside_play(url, file))
        if SERVER:
            with fresh_postgres() as postgres:
                copy("`copy` to PostgreSQL", url, postgres)
                copy("`copy` back", postgres, f"sqlite:///{folder}/back.db")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else GAMES)
