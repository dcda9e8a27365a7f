"""Mistakes in a game's wiring that strict mypy must catch."""

import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent

MISTAKES = {
    "read_typed=typed.read": "read_typed=other_typed.read",
    "controls=SpitControls": "controls=SpiteControls",
}
ADDED = """
from bot.games.spite_malice import typed as other_typed
from bot.games.spite_malice.controls import SpiteControls
from bot.play.access import GameAccess

def peek(game: GameAccess[SpitView, Move]) -> object:
    return game.match, game.record, game.view(0).seed
"""


def test_one_games_parts_do_not_fit_another_and_controls_cannot_reach_the_secrets(tmp_path):
    source = (ROOT / "bot/games/spit/__init__.py").read_text()
    for right, wrong in MISTAKES.items():
        source = source.replace(right, wrong)
    (tmp_path / "miswired.py").write_text(ADDED + source)
    command = [sys.executable, "-m", "mypy", str(tmp_path / "miswired.py")]
    report = subprocess.run(command, cwd=ROOT, capture_output=True, text=True, check=False).stdout
    for complaint in ('"read_typed"', '"controls"', '"match"', '"record"', '"seed"'):
        assert complaint in report, report
