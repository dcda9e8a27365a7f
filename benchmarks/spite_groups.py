"""How often each Spite & Malice level beats the one below at four seats, and how long it thinks at six."""

import argparse

from tqdm import tqdm

from benchmarks.report import heading, row
from benchmarks.spite_duel import Game, play_out, win_rate
from benchmarks.spite_levels import PLAYERS, thinking_row
from engine.game import MAX_SEATS
from engine.spite_malice.computer import Level
from engine.spite_malice.rules import DEFAULT_GROUP_SIDE_SIZE, SpitePosition

SEATS = 4
GOALS = {
    ("Ruthless", "Clever", False): 35,
    ("Clever", "Average", False): 35,
    ("Ruthless", "Clever", True): 65,
}
"""For the stronger level, the weaker and whether they play as partners, the lowest percentage of wins."""
THINKING_GOAL_MS = 50


def play(stronger: str, weaker: str, partners: bool, deal: int) -> Game:
    """The stronger level has one team, and moves one seat on with each deal."""
    opening = SpitePosition.deal(f"groups {deal}".encode(), DEFAULT_GROUP_SIDE_SIZE, SEATS, partners)
    team = opening.observe(None).team(deal % SEATS)
    return play_out(opening, [PLAYERS[stronger if seat in team else weaker] for seat in range(SEATS)], team)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=2000, help="for each match")
    deals = parser.parse_args().deals
    if deals < 10:
        parser.error("--deals must be at least 10")

    print(heading("Match", "Deals", "Wins (95%)", "Goal", "Met"))
    for (stronger, weaker, partners), goal in GOALS.items():
        name = f"Two {stronger} v two {weaker}" if partners else f"{stronger} among three {weaker}"
        games = [[play(stronger, weaker, partners, deal)] for deal in tqdm(range(deals), name, leave=False)]
        wins, margin = win_rate(games)
        print(row(name, deals, f"{wins:.1f}% ± {margin:.1f}", f"≥ {goal}%", wins >= goal), flush=True)

    print(heading("Level", "Turns", "Median turn", "99%", "Slowest move", f"99% in {THINKING_GOAL_MS} ms"))
    for level in Level:
        print(thinking_row(level, deals // 10, DEFAULT_GROUP_SIDE_SIZE, MAX_SEATS, THINKING_GOAL_MS))


if __name__ == "__main__":
    main()
