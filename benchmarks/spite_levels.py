"""How often each Spite & Malice level beats the one below, and how long it thinks."""

import argparse
from collections import defaultdict
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial
from statistics import fmean, quantiles
from time import process_time

from tqdm import tqdm

from benchmarks.report import heading, row
from benchmarks.spite_baseline import follow_advice
from benchmarks.spite_duel import Player, duel, play_out, win_rate
from engine.spite_malice.computer import Level, choose
from engine.spite_malice.moves import Move
from engine.spite_malice.rules import DEFAULT_SIDE_SIZE, SIDE_SIZES, SpitePosition
from engine.spite_malice.view import SpiteView

PLAYERS: dict[str, Player] = {level.title(): partial(choose, level=level) for level in Level}
PLAYERS["baseline"] = follow_advice
GOALS = {
    ("Ruthless", "Clever"): (73, 79),
    ("Clever", "Average"): (73, 79),
    ("Ruthless", "baseline"): (75, 100),
}
"""The lowest and highest percentage of wins, with the default side pile."""
THINKING_GOAL_MS = 20


def strength_row(pool: Executor, pair: tuple[str, str], size: int, deals: int) -> str:
    name = " v ".join(pair)
    seeds = [f"levels {size} {deal}".encode() for deal in range(deals)]
    results = pool.map(partial(duel, PLAYERS[pair[0]], PLAYERS[pair[1]], size), seeds, chunksize=10)
    duels = list(tqdm(results, f"{name}, {size} cards", deals, leave=False, unit="deal"))
    wins, margin = win_rate(duels)
    games = [game for games in duels for game in games]
    turns, stuck = fmean(game.turns for game in games), fmean(not game.went_out for game in games)
    low, high = GOALS[pair]
    goal = (f"{low}–{high}%", low <= wins <= high) if size == DEFAULT_SIDE_SIZE else ("", "")
    return row(name, size, deals, f"{wins:.1f}% ± {margin:.1f}", f"{turns:.0f}", f"{stuck:.1%}", *goal)


def time_game(level: Level, opening: SpitePosition) -> list[list[float]]:
    """The CPU milliseconds of each move of each turn, in a game of the level against itself."""
    turns = defaultdict(list)

    def timed(view: SpiteView) -> Move:
        started = process_time()
        move = choose(view, level)
        turns[view.turn].append(1000 * (process_time() - started))
        return move

    play_out(opening, [timed] * opening.seats)
    return list(turns.values())


def thinking_row(
    level: Level, games: int, size: int = DEFAULT_SIDE_SIZE, seats: int = 2, goal_ms: int = THINKING_GOAL_MS
) -> str:
    deals = tqdm(range(games), f"{level.title()} thinking", leave=False, unit="game")
    openings = (SpitePosition.deal(f"thinking {deal}".encode(), size, seats) for deal in deals)
    turns = [turn for opening in openings for turn in time_game(level, opening)]
    percentiles = quantiles(map(sum, turns), n=100, method="inclusive")
    median, slow, worst_move = percentiles[49], percentiles[98], max(map(max, turns))
    times = (f"{ms:.1f} ms" for ms in (median, slow, worst_move))
    return row(level.title(), len(turns), *times, slow <= goal_ms)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=2000, help="for each match and side pile")
    parser.add_argument("--workers", type=int, help="processes (default: one for each core)")
    options = parser.parse_args()
    if options.deals < 10:
        parser.error("--deals must be at least 10")
    if options.workers is not None and options.workers < 1:
        parser.error("--workers must be at least 1")

    print(heading("Match", "Side pile", "Deals", "Wins (95%)", "Mean turns", "Nobody out", "Goal", "Met"))
    with ProcessPoolExecutor(options.workers) as pool:
        for size in sorted(SIDE_SIZES, key=lambda size: size != DEFAULT_SIDE_SIZE):
            for pair in GOALS:
                print(strength_row(pool, pair, size, options.deals), flush=True)

    print(heading("Level", "Turns", "Median turn", "99%", "Slowest move", f"99% in {THINKING_GOAL_MS} ms"))
    for level in Level:
        print(thinking_row(level, options.deals // 10), flush=True)


if __name__ == "__main__":
    main()
