"""What waiting Spite & Malice games cost a real bot process, and whether finished games leave anything."""

import argparse
import asyncio
import gc
import random
import statistics
import tempfile
import time
from collections.abc import Awaitable, Callable, Iterable
from itertools import cycle
from typing import TypeVar

from tqdm import tqdm

from benchmarks.report import heading, row
from bot.table.records import GameRecord, Place, Player, Stage
from engine.game import SEATS
from engine.match import Entry, Match
from engine.spite_malice.computer import Level, choose
from engine.spite_malice.rules import DEFAULT_SIDE_SIZE, SpitePosition
from tests.process.endgames import DAY, put
from tests.scripted.wire_players import is_over, open_hand, spit_tap, spite_tap
from tests.wire import BotProcess, Channel, Discord, Message, User

T = TypeVar("T")

GAMES_PER_SERVER = 5
DIFFERENT_GAMES = 20
TURNS_PLAYED = 25
STARTS = 5
IDLE = 30
AT_ONCE = 40
MEGABYTE = 1e6


async def _for_each(items: Iterable[T], work: Callable[[T], Awaitable[None]], title: str) -> None:
    waiting = iter(tqdm(items, title, leave=False, unit="game"))

    async def worker() -> None:
        for item in waiting:
            await work(item)

    await asyncio.gather(*(worker() for _ in range(AT_ONCE)))


def _half_played(seed: bytes) -> Match[SpitePosition]:
    match = Match.replay(SpitePosition.deal(seed))
    while (position := match.position).turn < TURNS_PLAYED and not position.outcome:
        match = match.play(Entry(position.to_move, choose(position.observe(position.to_move), Level.CLEVER)))
    return match


async def _store_waiting(bot: BotProcess, games: int) -> list[tuple[User, Channel]]:
    """Daily games between people, each half played and some hours into a turn."""
    discord, chance, now = bot.discord, random.Random(0), time.time()
    guilds = [discord.guild() for _ in range(games // GAMES_PER_SERVER)]
    seats = [(discord.user("Ann"), guild.channel()) for guild in guilds * GAMES_PER_SERVER]
    seeds = [chance.randbytes(32) for _ in range(DIFFERENT_GAMES)]
    samples = cycle([(seed, match) for seed in seeds if not (match := _half_played(seed)).position.outcome])
    records = [
        GameRecord(
            id=f"{channel.id:016x}",
            game="spite",
            stage=Stage.LIVE,
            seed=seed,
            size=DEFAULT_SIDE_SIZE,
            time_limit=DAY,
            players=(Player("Ann", user.id), Player("Bob", discord.user("Bob").id)),
            place=Place(channel.guild.id, channel.id),
            shard=0,
            started_at=now,
            time_left=(DAY * chance.uniform(0.3, 0.9),) * 2,
            running=tuple(map(match.position.owes_move, SEATS)),
            clock_at=now,
            log=match.log,
            message_id=discord.snowflake(),
        )
        for (user, channel), (seed, match) in zip(seats, samples, strict=False)
    ]
    await put(bot, records)
    return seats


async def _first_answer(bot: BotProcess, user: User, channel: Channel) -> float:
    """Seconds from starting the process to its answer to `/table`."""
    await bot.kill()
    began = time.monotonic()
    await bot.start()
    first = await user.run(channel, "table")
    assert (await first.reply()).has_picture
    return first.sent_at + first.latency - began


async def waiting(bot: BotProcess, games: int) -> str:
    seats = await _store_waiting(bot, games)
    start = statistics.median([await _first_answer(bot, *seats[0]) for _ in range(STARTS)])
    await asyncio.sleep(5)
    cpu = bot.cpu_time
    await asyncio.sleep(IDLE)
    idle, restored = (bot.cpu_time - cpu) / IDLE, bot.rss / MEGABYTE

    async def look(seat: tuple[User, Channel]) -> None:
        await open_hand(seat[0], await seat[0].run(seat[1], "table").reply(60))

    await _for_each(seats[: games // 10], look, "opening")
    opened = bot.rss / MEGABYTE
    met = start <= 5 and idle < 0.01 and opened < 300
    return row(f"{games:,}", f"{start:.1f} s", f"{idle:.2%}", f"{restored:.0f} MB", f"{opened:.0f} MB", met)


async def _short_game(discord: Discord, channel: Channel, number: int) -> None:
    """Each kind of game in turn, between new people: a few taps, and then one of them leaves."""
    ann, bob = discord.user("Ann"), discord.user("Bob")
    command = ("spit", "spite computer", "spit", "spite challenge")[number % 4]
    people = [ann, bob] if number % 4 > 1 else [ann]
    table = await ann.run(channel, command, **({"opponent": bob} if bob in people else {})).reply(60)
    if bob in people:
        await _tap(bob, table, "Accept")
    panels = [await open_hand(user, table) for user in people]
    for _ in range(2):
        for seat, (user, panel) in enumerate(zip(people, panels, strict=True)):
            if button := spit_tap(table, seat, user.name) if command == "spit" else spite_tap(panel):
                await _tap(user, panel, button)
    question = await ann.click(table, "Leave").reply(60)
    await ann.click(question, question.rows[0][0])
    await table.until(is_over, 60)


async def _tap(user: User, message: Message, button: object) -> None:
    changed = message.changed(60)
    await user.click(message, button)
    await changed


async def finished(bot: BotProcess, games: int) -> str:
    discord = bot.discord
    guilds = [discord.guild() for _ in range(100)]
    channels = [guild.channel() for guild in guilds for _ in range(10)]
    await bot.start()
    sizes, tenth = [], games // 10
    for batch in range(10):
        await _for_each(
            range(batch * tenth, (batch + 1) * tenth),
            lambda number: _short_game(discord, channels[number % len(channels)], number),
            f"finishing, {batch + 1} of 10",
        )
        await asyncio.sleep(3)  # for the last frames to be sent again
        sizes.append(bot.rss / MEGABYTE)
    growth = (sizes[-1] - sizes[4]) * MEGABYTE / (5 * tenth)
    return row(*(f"{sizes[batch]:.0f} MB" for batch in (0, 4, 9)), f"{growth:.0f} bytes", growth < 1000)


async def _run(measure: Callable[[BotProcess, int], Awaitable[str]], games: int) -> None:
    with tempfile.TemporaryDirectory() as folder:
        async with Discord(history=False) as discord:
            bot = BotProcess(discord, folder)
            try:
                print(await measure(bot, games), flush=True)
                assert "Traceback" not in bot.log, bot.log
            finally:
                await bot.kill()


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--waiting", type=int, default=10_000, help="games; 0 skips the run")
    parser.add_argument("--finished", type=int, default=5000, help="games; 0 skips the run")
    options = parser.parse_args()
    gc.disable()  # the simulator keeps every message, and in a long run would pause for over Discord's 3 s
    if games := options.waiting:
        columns = ("Waiting games", "First answer", "Idle CPU", "Memory", "With a tenth in use")
        print(heading(*columns, "5 s, under 1%, 300 MB"))
        for size in (games // 10, games):
            asyncio.run(_run(waiting, size))
    if games := options.finished:
        columns = (f"After {games * tenths // 10:,} games" for tenths in (1, 5, 10))
        print(heading(*columns, "Growth a game, second half", "Under 1 kB"))
        asyncio.run(_run(finished, games))


if __name__ == "__main__":
    main()
