"""How long a live tournament lasts, by size of game. The players are scripted, and their times assumed."""

import argparse
import heapq
import random
import statistics
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from benchmarks.report import heading, row
from bot.games import GAMES
from engine.bracket import Bracket
from engine.spite_malice import computer
from engine.spite_malice.moves import Drop
from engine.spite_malice.rules import SpitePosition
from tests.scripted import virtual_time
from tests.scripted.attentive import Attentive
from tests.scripted.virtual_table import Discord, Link, new_record

ENTRANTS = (8, 12, 16)
TOURNAMENTS = 500
READY = 40.0
"""The median seconds from a call to a player's tap on Ready."""
RACE_PACES = (1.75, 2.5, 3.5)
"""Both racers' median seconds a card: those of Hard, Medium and Easy."""
PLAY, DROP = 3.5, 9.0
"""The median seconds for a card played, and for the rest of a turn: noticing it, thinking and dropping."""


class Played(NamedTuple):
    seconds: float
    tied: bool


def race(size: int, seed: int) -> Played:
    """The real table on virtual time. The computer stands in for the second person."""
    pace = RACE_PACES[seed % len(RACE_PACES)]

    async def game(loop: virtual_time.VirtualLoop) -> Played:
        discord = Discord(loop, Link(round_trip=0.15), replace(new_record(str(seed), pace), size=size))
        discord.on_frame = Attentive(discord, random.Random(seed), think=pace).see
        record = await discord.play()
        return Played(record.ended_at - record.started_at, record.outcome.winner is None)

    return virtual_time.run(game)


def turns(size: int, seed: int) -> Played:
    """Clever's moves for both, at a speed that differs from table to table."""
    position, seconds = SpitePosition.deal(b"%d" % seed, size), 0.0
    while not position.outcome:
        move = computer.choose(position.observe(position.to_move), computer.Level.CLEVER)
        seconds += DROP if isinstance(move, Drop) else PLAY
        position = position.play(position.to_move, move)
    return Played(seconds * random.Random(seed).lognormvariate(0, 0.2), position.outcome.winner is None)


def tournament(entrants: int, games: Sequence[Played], chance: random.Random) -> float:
    """Minutes from Start to the champion. Each match opens as soon as both its players are known."""
    bracket, now, ends = Bracket.seeded(entrants), 0.0, []
    while not bracket.over:
        for match in sorted(set(bracket.open_matches) - {match for _, match, _ in ends}):
            wait = min(max(READY * chance.lognormvariate(0, 0.8) for _ in range(2)), 300)
            game = chance.choice(games)
            heapq.heappush(ends, (now + wait + game.seconds, match, game.tied))
        now, match, tied = heapq.heappop(ends)
        if not tied:
            bracket = bracket.won_by(match, chance.choice(bracket.sides(match)))
    return now / 60


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, default=150, help="played at each size")
    options = parser.parse_args()
    print("Minutes: the median, and in brackets the 90th percentile.")
    print(heading("Game", "Size", "One game", *(f"{each} players" for each in ENTRANTS)))
    for game in GAMES:
        play, chance = race if game.pacing.computer_races else turns, random.Random(0)
        for size in sorted({game.event_size, game.default_size}):
            games = [play(size, seed) for seed in range(options.games)]
            samples = [[each.seconds / 60 for each in games]]
            samples += [
                [tournament(entrants, games, chance) for _ in range(TOURNAMENTS)] for entrants in ENTRANTS
            ]
            cells = (
                f"{statistics.median(each):.0f} ({statistics.quantiles(each, n=10)[-1]:.0f})"
                for each in samples
            )
            print(row(game.title, f"{size}{' (default)' if size == game.event_size else ''}", *cells))


if __name__ == "__main__":
    main()
