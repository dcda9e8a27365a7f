"""A game added as the first release's docs describe goes on working."""

import subprocess
import sys
from pathlib import Path


def test_a_third_game_plays_in_chat():
    """The commands are made from `GAMES` on import, so adding a game takes a process of its own."""
    arguments = ["-q", "-p", "tests.released.third_game.games", "tests/released/third_game/in_chat.py"]
    run = subprocess.run(
        [sys.executable, "-m", "pytest", *arguments],
        cwd=Path(__file__).parents[2],
        capture_output=True,
        text=True,
        check=False,
    )
    assert run.returncode == 0, run.stdout + run.stderr
