"""Many Spit games at once against a real bot process: answer times, frames, CPU and rate limits."""

import argparse
import asyncio
import gc
import math
import random
import re
import sqlite3
import statistics
import tempfile
import time
from contextlib import closing
from dataclasses import dataclass, field
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

from tqdm import tqdm

from benchmarks.report import heading, row
from bot.table.board import short_names
from tests.scripted.wire_players import is_over, spit_tap
from tests.wire import BotProcess, Channel, Discord, Message, User
from tests.wire.counts import Counts
from tests.wire.process import ROOT

STARTS_A_SECOND = 50
SETTLING = 10
_COMPUTER_MOVE = re.compile(r"Computer (played|filled|slapped|emptied).*")


class Load(NamedTuple):
    games: int
    per_channel: int = 1
    tap_every: float = 2.0
    text_only: bool = False
    bare: bool = False
    """Whether `bare_client` plays in place of the bot."""

    def __str__(self) -> str:
        notes = " in one channel" * (self.per_channel > 1) + ", text only" * self.text_only
        return f"{self.games:,}{notes}" + ", bare discord.py" * self.bare


LOADS = (
    Load(5, 5, 1.0),
    Load(10),
    Load(100, bare=True),
    Load(100),
    Load(1000),
    Load(400, text_only=True),
    Load(1000, text_only=True),
)


@dataclass(slots=True)
class Tally:
    answers: list[float] = field(default_factory=list)
    own_moves: list[float] = field(default_factory=list)
    """Seconds from a tap that played a card to the frame that shows it gone."""
    computer_moves: int = 0


class Figures(NamedTuple):
    tally: Tally
    counts: Counts
    seconds: float
    cpu: float
    rss: int

    def answer_ms(self, percentile: int) -> float:
        return 1000 * statistics.quantiles(self.tally.answers, n=100, method="inclusive")[percentile - 1]

    def own_move_ms(self, percentile: int = 50) -> float:
        if not self.tally.own_moves:
            return math.nan
        return 1000 * statistics.quantiles(self.tally.own_moves, n=100, method="inclusive")[percentile - 1]

    @property
    def tap_ms(self) -> float:
        return 1000 * self.cpu / len(self.tally.answers)

    @property
    def frame_ms(self) -> float:
        return 1000 * self.cpu / self.counts.edits

    @property
    def with_pictures(self) -> float:
        return self.counts.uploads / self.counts.edits


class Crowd:
    """Scripted players against Medium, who tap on the beat whether or not they have a move."""

    def __init__(self, tap_every: float) -> None:
        self.tally = Tally()
        self._tap_every = tap_every
        self._random = random.Random(0)

    async def play(self, user: User, channel: Channel) -> None:
        await asyncio.sleep(self._random.uniform(0, self._tap_every))
        while True:
            await self._play_one(user, await user.run(channel, "spit").reply(60))

    async def _play_one(self, user: User, table: Message) -> None:
        last_told, tapped_at = "", None

        def watch(table: Message) -> None:
            nonlocal last_told, tapped_at
            told = "".join(table.text.splitlines()[-2:-1])
            if told != last_told and told.startswith(f"{short_names([user.name])[0]} played") and tapped_at:
                self.tally.own_moves.append(table.frame.at - tapped_at)
                tapped_at = None
            self.tally.computer_moves += told != last_told and bool(_COMPUTER_MOVE.match(told))
            last_told = told

        table.subscribe(watch)
        tapped_on = None
        while not is_over(table):
            click = user.click(table, spit_tap(table, 0, user.name) or "Spit!")
            if table.frame is not tapped_on:  # or else the last tap is being repeated, as nothing has shown
                tapped_at, tapped_on = click.sent_at, table.frame
            if (await click).answered:
                self.tally.answers.append(click.latency)
            beat = self._tap_every * self._random.uniform(0.8, 1.2)
            await asyncio.sleep(click.sent_at + beat - time.monotonic())


async def measure(load: Load, seconds: int, checkout: Path = ROOT) -> Figures:
    with tempfile.TemporaryDirectory() as folder:
        async with Discord(history=False) as discord:
            channels = [discord.guild().channel() for _ in range(load.games // load.per_channel)]
            users = [discord.user("Ann") for _ in range(load.games)]
            module = "benchmarks.bare_client" if load.bare else "bot"
            bot = BotProcess(discord, folder, env={"PYTHONPATH": str(checkout)}, arguments=("-m", module))
            async with bot:
                if load.text_only:
                    _switch_pictures_off(bot, users)
                crowd = Crowd(load.tap_every)
                async with asyncio.TaskGroup() as group:
                    players = []
                    for user, channel in zip(tqdm(users, "seating", leave=False), cycle(channels)):
                        players.append(group.create_task(crowd.play(user, channel)))
                        await asyncio.sleep(1 / STARTS_A_SECOND)
                    await asyncio.sleep(SETTLING)
                    figures = await _watch(bot, crowd, seconds)
                    for player in players:
                        player.cancel()
                assert "Traceback" not in bot.log, bot.log
                return figures


def _switch_pictures_off(bot: BotProcess, users: list[User]) -> None:
    """In plain SQL that every release's database takes, so that releases can be compared."""
    columns = "user_id, pictures, four_colour, pings, lesson_offered"
    with closing(sqlite3.connect(bot.database)) as database, database:
        database.executemany(
            f"INSERT INTO preferences ({columns}) VALUES (?, 0, 0, 1, 1)", [(user.id,) for user in users]
        )


async def _watch(bot: BotProcess, crowd: Crowd, seconds: int) -> Figures:
    discord, warm_up = bot.discord, bot.discord.counts
    crowd.tally = tally = Tally()
    discord.counts = counts = Counts(unanswered=warm_up.unanswered, rate_limited=warm_up.rate_limited)
    began, cpu = time.monotonic(), bot.cpu_time
    for _ in tqdm(range(seconds), "playing", leave=False, unit="s"):
        await asyncio.sleep(1)
    crowd.tally, discord.counts = Tally(), Counts()
    return Figures(tally, counts, time.monotonic() - began, bot.cpu_time - cpu, bot.rss)


def goals(load: Load, figures: Figures, bare_frame_ms: float) -> dict[str, bool]:
    if load.per_channel > 1:
        return {"no 429": not figures.counts.rate_limited, "own move in 50 ms": figures.own_move_ms() <= 50}
    if load.text_only and load.games == 400:
        return {"95% of own moves in 250 ms": figures.own_move_ms(95) <= 250}
    if load.games == 100 and not load.bare:
        return {
            "every picture": figures.with_pictures == 1,
            "99% in 100 ms": figures.answer_ms(99) <= 100,
            f"1.7 times bare (it is {figures.frame_ms / bare_frame_ms:.2f})": figures.frame_ms
            <= 1.7 * bare_frame_ms,
        }
    return {"none missed": not figures.counts.unanswered}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--games", type=int, help="one run of this size instead of the usual ones")
    parser.add_argument("--text-only", action="store_true", help="with --games: no player wants pictures")
    parser.add_argument("--seconds", type=int, default=60)
    parser.add_argument("--checkout", type=Path, default=ROOT, help="the folder of another release to run")
    options = parser.parse_args()
    loads = [Load(options.games, text_only=options.text_only)] if options.games else LOADS
    if loads == [Load(100)]:
        loads = [Load(100, bare=True), *loads]
    bare_frame_ms = math.nan
    gc.disable()  # the simulator's pauses would count as the bot's
    print(
        heading(
            *("Games", "Clicks", "Median answer", "99%", "Slowest", "Missed 3 s", "429s", "Own move shown"),
            *("95%", "Frames a second", "With picture", "Requests a tap", "CPU a frame", "CPU a tap", "CPU"),
            *("Computer moves a game-minute", "Memory", "Goals", "Met"),
        )
    )
    for load in loads:
        figures = asyncio.run(
            measure(load, options.seconds, ROOT if load.bare else options.checkout.resolve())
        )
        bare_frame_ms = figures.frame_ms if load.bare else bare_frame_ms
        tally, counts, met = figures.tally, figures.counts, goals(load, figures, bare_frame_ms)
        print(
            row(
                load,
                f"{len(tally.answers):,}",
                f"{figures.answer_ms(50):.1f} ms",
                f"{figures.answer_ms(99):.0f} ms",
                f"{1000 * max(tally.answers):.0f} ms",
                counts.unanswered,
                counts.rate_limited,
                f"{figures.own_move_ms():.0f} ms",
                f"{figures.own_move_ms(95):.0f} ms",
                f"{counts.edits / figures.seconds:.0f}",
                f"{figures.with_pictures:.0%}",
                f"{counts.routes.total() / len(tally.answers):.2f}",
                f"{figures.frame_ms:.2f} ms",
                f"{figures.tap_ms:.1f} ms",
                f"{figures.cpu / figures.seconds:.0%}",
                f"{tally.computer_moves * 60 / figures.seconds / load.games:.1f}",
                f"{figures.rss / 1e6:.0f} MB",
                ", ".join(met),
                all(met.values()),
            ),
            flush=True,
        )


if __name__ == "__main__":
    main()
