"""How many games a night gives each player, and how long they wait between two.

The whole bot talks over sockets to the wire simulator, with its rate limits, in one process. Time is
simulated: it stands still while anything computes, and then skips to the next timer. The players are
scripted, and their times assumed.
"""

import argparse
import asyncio
import logging
import random
import selectors
import statistics
import tempfile
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from itertools import pairwise
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import patch

import discord as dpy
from yarl import URL

from benchmarks.report import heading, row
from bot.app import build_client
from bot.db.store import Store
from tests.process import stored
from tests.process.scripted_night import ScriptedNight, by_player
from tests.process.scripted_tournament import button, insist
from tests.scripted.wire_players import play_spit, play_spite
from tests.wire import Discord, Limits, Message, User

READY = 10.0
"""The median seconds from a call to a player's tap on Ready. None takes over 45."""
PAUSE = {"spit": 2.5, "spite": 3.5}
"""The median seconds from one tap to a player's next."""
ROUND_TRIP = 0.15
GOAL = 90


class Skipper(selectors.DefaultSelector):
    """Skips to the next timer whenever no socket has data."""

    elapsed = 0.0

    def select(self, timeout: float | None = None) -> list[tuple[selectors.SelectorKey, int]]:
        if not (events := super().select(0)):
            self.elapsed += timeout or 0
        return events


class ThreadlessLoop(asyncio.SelectorEventLoop):
    """Does a thread's work itself, since time would skip while it waited for one."""

    def run_in_executor(
        self, _executor: object, work: Callable[..., object], *arguments: object
    ) -> Awaitable[object]:
        async def run() -> object:
            return work(*arguments)

        return self.create_task(run())


async def play_match(night: ScriptedNight, call: Message) -> None:
    async def play(seat: int, user: User) -> None:
        await asyncio.sleep(min(READY * random.lognormvariate(0, 0.6), 45))
        await insist(user, call, "night-ready", lambda it: not button(it, "night-ready"))
        pause = PAUSE[night.kind] * random.lognormvariate(0, 0.2)
        if button(call, "leave"):
            await (
                play_spit(user, call, seat, pause=pause)
                if night.kind == "spit"
                else play_spite(user, call, pause=pause)
            )

    await asyncio.gather(*(play(seat, user) for seat, user in enumerate(night.called_by(call))))


async def hold_night(folder: Path, kind: str, players: int, minutes: int) -> str:
    """Returns its row."""
    loop, bot = asyncio.get_running_loop(), SimpleNamespace(env={}, database=folder / "night.db")
    async with Discord(Limits(heartbeat=10**6), history=False) as discord:
        discord.faults.round_trip, discord.faults.jitter = ROUND_TRIP, ROUND_TRIP / 3
        dpy.http.Route.BASE, dpy.gateway.DiscordWebSocket.DEFAULT_GATEWAY = (
            discord.api_url,
            URL(discord.gateway_url),
        )
        night, store = (
            ScriptedNight(discord.guild().channel(), kind, players),
            await Store.open(stored.url_of(bot)),
        )
        async with build_client(
            store, clock=SimpleNamespace(now=time.time, call_later=loop.call_later)
        ) as client:
            await client.login(discord.token)
            connection = asyncio.create_task(client.connect())
            await client.wait_until_ready()
            await night.plan(60, minutes)
            await night.play(lambda call: play_match(night, call))
        with suppress(asyncio.CancelledError):
            await connection
        await store.close()
    played = await stored.games(bot)
    own = by_player(played).values()
    waits = [second.started_at - first.ended_at for games in own for first, second in pairwise(games)]
    counts, median = sorted(map(len, own)), statistics.median(waits)
    return row(
        kind,
        players,
        f"{statistics.mean(counts):.1f} ({counts[0]} to {counts[-1]})",
        f"{statistics.median(each.ended_at - each.started_at for each in played) / 60:.1f} min",
        f"{median:.0f} s",
        f"{statistics.quantiles(waits, n=10)[-1]:.0f} s",
        sum("sits out" in each.text for each in night.channel.messages)
        + sum(each.outcome.leaver is not None for each in played),
        discord.counts.rate_limited,
        median < GOAL,
    )


def on_simulated_time(kind: str, players: int, minutes: int) -> str:
    skipper, began = Skipper(), time.time()
    random.seed(players)
    with (
        patch.object(time, "monotonic", lambda: skipper.elapsed),
        patch.object(time, "time", lambda: began + skipper.elapsed),
        tempfile.TemporaryDirectory() as folder,
        asyncio.Runner(loop_factory=lambda: ThreadlessLoop(skipper)) as runner,
    ):
        return runner.run(hold_night(Path(folder), kind, players, minutes))


def main() -> None:
    parser = argparse.ArgumentParser(description="Hold game nights of scripted players, on simulated time.")
    parser.add_argument("--games", nargs="+", choices=PAUSE, default=list(PAUSE))
    parser.add_argument("--players", nargs="+", type=int, default=[16, 32])
    parser.add_argument("--minutes", type=int, choices=(30, 60, 90), default=30)
    options = parser.parse_args()
    logging.disable(logging.WARNING)
    print(
        heading(
            "Game",
            "Players",
            "Games each",
            "Median game",
            "Median wait",
            "90th percentile",
            "Timed out",
            "429s",
            "Met",
        )
    )
    for kind in options.games:
        for players in options.players:
            print(on_simulated_time(kind, players, options.minutes), flush=True)


if __name__ == "__main__":
    main()
