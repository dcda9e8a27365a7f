"""A long fault run: tests/process/fault_run.py says what it does and checks."""

import argparse
import asyncio
import sys
import tempfile
from pathlib import Path

from tqdm import tqdm

from benchmarks.report import heading, row
from tests.process.fault_run import fault_run


def main() -> None:
    parser = argparse.ArgumentParser(description="Kill the bot again and again in the middle of many games.")
    parser.add_argument("--kills", type=int, default=100)
    parser.add_argument("--tables", type=int, default=16, help="full games in play at any time")
    parser.add_argument("--tournaments", type=int, default=4, help="running at any time")
    parser.add_argument("--nights", type=int, default=2, help="game nights that run throughout, at most 5")
    parser.add_argument("--database-url", help="an empty database (default: a temporary SQLite file)")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder, tqdm(total=options.kills, unit="kill") as bar:
        report = asyncio.run(
            fault_run(
                Path(folder),
                options.kills,
                options.tables,
                tournaments=options.tournaments,
                nights=options.nights,
                database_url=options.database_url,
                on_kill=bar.update,
            )
        )
    goals = {
        "Shown moves lost": report.lost,
        "Games stuck": report.stuck,
        "Results miscounted": report.miscounted,
        "Errors logged, or invalid requests": report.errors,
    }
    print(
        f"{report.kills} kills with {options.tables} full games in play: {report.finished} games and "
        f"{report.tournaments} tournaments finished, "
        f"{report.night_games} games finished at game nights, "
        f"{report.positions_checked:,} shown positions checked, "
        f"{report.results_tapped_for} results shown only after a tap."
    )
    print(heading("Measure", "Found", "Goal", "Met"))
    for name, faults in goals.items():
        print(row(name, len(faults), 0, not faults))
    if faults := [fault for faults in goals.values() for fault in faults]:
        sys.exit("\n".join(faults))


if __name__ == "__main__":
    main()
