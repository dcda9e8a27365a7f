"""Scripted players' Spit win rates on virtual time: under lag, by level, tapping blindly, against Rival."""

import argparse
import logging
import math
import statistics
import time
from collections.abc import Callable, Iterator
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from typing import NamedTuple

from tqdm import tqdm

from benchmarks.report import heading, row
from bot.games.spit import GAME
from bot.table.records import GameRecord
from tests.scripted import blind
from tests.scripted.attentive import Attentive
from tests.scripted.virtual_table import Link, Seating, play

EASY, MEDIUM, HARD, RIVAL = GAME.levels
QUICK = Link(round_trip=0.05)
LAGGY = {
    "400 ms": Link(round_trip=0.4),
    "800 ms uploads": Link(upload=0.8),
    "Bursts of 429s": Link(burst=3),
    "400 ms, text only": Link(round_trip=0.4, text_only=True),
}
EVEN_WITH_MEDIUM = 2.5
THINKING_TIMES = (1, 1.5, 2, 2.5, 3, 3.5, 4)
HABITS = {
    "Mashes every button": blind.mash,
    "Sweeps the row": blind.sweep,
    "Sweeps, and lifts locks with gaps": blind.sweep_with_gaps,
    "Sits out each lock": blind.wait_out,
    "Lifts locks with gaps, or sits them out": blind.wait_out_with_gaps,
    "The same, and waits while the status says that nothing fits": blind.heed_the_status,
    "Lifts locks with gaps, and remembers what it tried": blind.remember,
}
GAMES_TO_ADAPT = 3
Z = statistics.NormalDist().inv_cdf(0.975)


class Rate(NamedTuple):
    wins: int
    games: int

    @property
    def percent(self) -> float:
        return 100 * self.wins / self.games

    @property
    def margin(self) -> float:
        """Half the width of the 95% Agresti–Coull interval, in points."""
        games = self.games + Z**2
        share = (self.wins + Z**2 / 2) / games
        return 100 * Z * math.sqrt(share * (1 - share) / games)

    def __str__(self) -> str:
        return f"{self.percent:.0f}% ± {self.margin:.0f}"


Trial = Callable[[str], bool]
"""Plays the game that a seed gives, and says whether the scripted player won."""

Measure = Callable[[str, Trial, float], Rate]
"""Runs a named trial for some share of `--games`."""


def won(record: GameRecord) -> bool:
    return record.outcome is not None and record.outcome.winner == 0


def wins_game(player: Seating, pace: float, link: Link, seed: str) -> bool:
    return won(play(player, pace, link, seed))


def wins_once_rival_has_adapted(player: Seating, seed: str) -> bool:
    assert RIVAL.adapt
    pace = RIVAL.pace
    for game in range(GAMES_TO_ADAPT):
        pace = RIVAL.adapt(play(player, pace, QUICK, f"{seed} before {game}"))
    return wins_game(player, pace, QUICK, seed)


def attentive(think: float, pace: float, link: Link = QUICK) -> Trial:
    return partial(wins_game, partial(Attentive, think=think), pace, link)


def lag(measure: Measure) -> Iterator[str]:
    yield heading("Player", "Connection", "Games", "Wins against Medium", "Against 50 ms", "Within 5 points")
    for think, share in ((EVEN_WITH_MEDIUM, 1), (2, 0.4)):
        quick = measure(f"{think} s, 50 ms", attentive(think, MEDIUM.pace), share)
        yield row(f"{think} s", "50 ms", quick.games, quick, "", "")
        for name, link in LAGGY.items():
            rate = measure(f"{think} s, {name}", attentive(think, MEDIUM.pace, link), share)
            gap, margin = rate.percent - quick.percent, math.hypot(rate.margin, quick.margin)
            yield row(f"{think} s", name, rate.games, rate, f"{gap:+.1f} ± {margin:.1f}", abs(gap) <= 5)


def levels(measure: Measure) -> Iterator[str]:
    yield heading(
        "Player", *(f"{level.title}, {level.pace} s" for level in (EASY, MEDIUM, HARD)), "Goal", "Met"
    )
    for think in THINKING_TIMES:
        rates = {
            level: measure(
                f"{think} s, {level.title}",
                attentive(think, level.pace),
                0.15 if 0.75 < think / level.pace < 1.3 else 0.04,  # a lopsided rate needs fewer games
            )
            for level in (EASY, MEDIUM, HARD)
        }
        goal, met = "20 to 80% at some level", any(20 <= rate.percent <= 80 for rate in rates.values())
        if think == 1:
            goal, met = "usually beats Hard", rates[HARD].percent > 50
        elif think == 3:
            goal, met = f"{goal}; usually beats Easy", met and rates[EASY].percent > 50
        yield row(f"{think} s", *rates.values(), goal, met)


def tapping(measure: Measure) -> Iterator[str]:
    yield heading("Player", "Games", "Wins against Medium", "Worse than attentive")
    careful = measure("attentive", attentive(2, MEDIUM.pace), 0.1)
    yield row("Attentive, 2 s", careful.games, careful, "")
    for name, habit in HABITS.items():
        trial = partial(wins_game, partial(blind.Blind, habit=habit, slap=2), MEDIUM.pace, QUICK)
        rate = measure(name, trial, 0.01 if habit in blind.RESTLESS else 0.06)
        yield row(name, rate.games, rate, rate.percent < careful.percent)


def rival(measure: Measure) -> Iterator[str]:
    yield heading("Player", "Series", "Wins of the fourth game against Rival", "40 to 60%")
    for think in (1, 2, 3, 4):
        trial = partial(wins_once_rival_has_adapted, partial(Attentive, think=think))
        rate = measure(f"{think} s, Rival", trial, 0.4)
        yield row(f"{think} s", rate.games, rate, 40 <= rate.percent <= 60)


PARTS = {part.__name__: part for part in (lag, levels, tapping, rival)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument(
        "--games", type=int, default=1000, help="in the largest cells; the others get a share"
    )
    parser.add_argument("--only", choices=PARTS, help="one table instead of all")
    options = parser.parse_args()
    if options.games < 1:
        parser.error("--games must be at least 1")
    began = time.monotonic()
    # The writer would warn of every edit that a burst holds up.
    with ProcessPoolExecutor(initializer=logging.disable, initargs=(logging.WARNING,)) as pool:

        def measure(name: str, trial: Trial, share: float) -> Rate:
            seeds = [f"{name} {game}" for game in range(math.ceil(options.games * share))]
            results = pool.map(trial, seeds, chunksize=4)
            return Rate(sum(tqdm(results, desc=name, total=len(seeds), leave=False)), len(seeds))

        for part in [PARTS[options.only]] if options.only else PARTS.values():
            print("\n".join(part(measure)), flush=True)
    print(f"\nIntervals are 95%. Took {time.monotonic() - began:.0f} s.")


if __name__ == "__main__":
    main()
