"""Runs every benchmark, each in a process of its own, and prints their tables."""

import subprocess
import sys

from tqdm import tqdm

NAMES = (
    "pictures",
    "languages",
    "live_games",
    "memory",
    "saving",
    "ranking",
    "seasons",
    "games_list",
    "copying",
    "kills",
    "tournament_length",
    "game_night",
    "spite_levels",
    "spite_groups",
    "fairness",
)


def main() -> None:
    failed = []
    for name in (bar := tqdm(NAMES, unit="benchmark")):
        bar.set_description(name)
        bar.write(f"\n## {name}\n")
        if subprocess.run([sys.executable, "-m", f"benchmarks.{name}"], check=False).returncode:
            failed.append(name)
    if failed:
        sys.exit(f"Failed: {', '.join(failed)}")


if __name__ == "__main__":
    main()
