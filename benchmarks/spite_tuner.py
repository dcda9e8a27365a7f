"""Tunes Ruthless's weights head to head by SPSA, then tests them on other deals.

Each step nudges every weight up or down at random, plays the result against the opposite nudges on one
duplicate deal, and moves toward whichever did better.
"""

import argparse
import random
from concurrent.futures import Executor, ProcessPoolExecutor
from functools import partial

from tqdm import tqdm

from benchmarks.report import heading, row
from benchmarks.spite_duel import Game, duel, win_rate
from engine.spite_malice.moves import Move
from engine.spite_malice.rules import DEFAULT_SIDE_SIZE
from engine.spite_malice.search import best_line
from engine.spite_malice.styles import SHARP, Weights
from engine.spite_malice.view import SpiteView

NUDGES = Weights(
    side_card=12,
    joker=6.4,
    hand_card=2.4,
    new_hand=5.6,
    twin=2.4,
    on_nothing=2.4,
    on_equal=2.4,
    on_next=2.4,
    on_higher=2,
    on_lower=2,
    depth=0.3,
    drop_wait=0.35,
    variety=2,
    run_up=2.4,
    side_twin=3.2,
    soon=1.6,
    own_side=6.4,
    own_chance=0.08,
    threat=18,
    their_chance=0.06,
    unseen_chance=0.04,
    buried_chance=0.06,
    other_centers=0.16,
    passed_up=0.16,
    still_my_turn=0.16,
    feeding=2,
)
"""For each weight, a change large enough to alter play and too small to ruin it."""
RATE = 0.004
BATCH = 20
"""Deals played side by side before the weights move."""


def move_by(weights: Weights, view: SpiteView) -> Move:
    return best_line(view, weights).first_move(view)


def contest(first: Weights, second: Weights, seed: bytes) -> tuple[Game, Game]:
    return duel(partial(move_by, first), partial(move_by, second), DEFAULT_SIDE_SIZE, seed)


def moved(weights: Weights, nudges: list[float], amount: float) -> Weights:
    return Weights(*(weight + amount * nudge for weight, nudge in zip(weights, nudges, strict=True)))


def tune(pool: Executor, weights: Weights, deals: int, chance: random.Random) -> Weights:
    for done in tqdm(range(0, deals, BATCH), "Tuning", leave=False, unit="batch"):
        batch = [[chance.choice((-size, size)) for size in NUDGES] for _ in range(min(BATCH, deals - done))]
        results = pool.map(
            contest,
            [moved(weights, nudges, 1) for nudges in batch],
            [moved(weights, nudges, -1) for nudges in batch],
            [chance.randbytes(16) for _ in batch],
        )
        rate = RATE * (1 - 0.8 * done / deals)
        for nudges, games in zip(batch, results, strict=True):
            # The lead in side cards says more about a game than its winner alone.
            advantage = sum(game.lead / 8 + (game.score - 0.5) / 2 for game in games)
            weights = moved(weights, nudges, rate * advantage)
    return weights


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--deals", type=int, default=2000, help="to tune on; a quarter as many to test")
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if options.deals < 10:
        parser.error("--deals must be at least 10")

    chance = random.Random(options.seed)
    with ProcessPoolExecutor() as pool:
        tuned = tune(pool, SHARP, options.deals, chance)
        seeds = [chance.randbytes(16) for _ in range(options.deals // 4)]
        duels = tqdm(pool.map(partial(contest, tuned, SHARP), seeds), "Testing", len(seeds), leave=False)
        wins, margin = win_rate(list(duels))

    print(heading("Weight", "Now", "Tuned"))
    for name, now, new in zip(Weights._fields, SHARP, tuned, strict=True):
        print(row(name, f"{now:.3g}", f"{new:.3g}"))
    advice = "Adopt them" if wins - margin > 50 else "Keep the present ones"
    print(f"\nThe tuned weights won {wins:.1f}% ± {margin:.1f} of {len(seeds)} other deals. {advice}.")


if __name__ == "__main__":
    main()
