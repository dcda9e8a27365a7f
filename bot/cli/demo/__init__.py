"""The real bot on SimCord's Discord-like page: on loopback, with no account and a database of its own."""

import asyncio
import tempfile
import time
import webbrowser
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from pathlib import Path

import discord
import simcord
from simcord.preview import Preview

from bot.app import build_client
from bot.chat.clock import Cancellable
from bot.cli.console import say
from bot.cli.demo.page import LivePage
from bot.db.store import Store

TICK = 0.1
"""Seconds between steps of the simulated clock."""

LONGEST_STEP = 5.0
"""The most seconds in one step, so that games don't time out while a laptop sleeps."""

PLAYERS = ("Player One", "Player Two", "Player Three", "Player Four", "Player Five")
MODERATOR = "Moderator"
"""The demo server's members. Only the moderator has Manage Server."""


class SimulatedClock:
    """Time that moves only with `env.advance_time`."""

    env: simcord.Env

    def now(self) -> float:
        return self.env.now().timestamp()

    def call_later(self, delay: float, callback: Callable[[], object]) -> Cancellable:
        async def wait() -> None:
            await self.env.external_wait(asyncio.sleep(delay), reason="a game's timer")
            callback()

        return asyncio.create_task(wait())


async def _follow_real_time(page: LivePage, env: simcord.Env) -> None:
    """Move the simulated clock with the real one."""
    last = time.monotonic()
    while True:
        await asyncio.sleep(TICK)
        elapsed = time.monotonic() - last
        last += elapsed
        with suppress(TimeoutError):  # on a busy computer; the next step carries on from there
            async with page.exclusive():
                await env.advance_time(min(elapsed, LONGEST_STEP))


@asynccontextmanager
async def serve_demo(port: int | None = None) -> AsyncIterator[Preview]:
    with tempfile.TemporaryDirectory() as folder:
        store = await Store.open(f"sqlite:///{Path(folder) / 'demo.db'}")
        clock = SimulatedClock()
        client = build_client(store, clock=clock)
        clock.env = env = simcord.Env(client, check_errors=False)
        try:
            env.backend.bot_user.name = "Spit & Spite"
            env.backend.advance_clock(max(0, time.time() - clock.now()))  # SimCord starts on a fixed date
            await env.start()
            moderator = env.create_user(MODERATOR)
            # Otherwise SimCord makes up an owner, who could be challenged but would never answer.
            guild = env.create_guild("Card Club", owner=moderator)
            members = [guild.add_member(env.create_user(name)) for name in PLAYERS]
            role = guild.create_role("Moderators", permissions=discord.Permissions(manage_guild=True))
            members.append(guild.add_member(moderator, roles=[role]))
            # The page shows one channel, so a table in a thread would be out of reach.
            no_threads = discord.PermissionOverwrite(create_public_threads=False)
            channel = guild.create_text_channel(
                "cards", topic="Type /spit, /spite or /help", overwrites={guild.default_role: no_threads}
            )
            await env.settle()
            page = LivePage(env.preview(channel, viewers=members, layout="channel", port=port))
            async with page.preview as preview:
                ticking = asyncio.create_task(_follow_real_time(page, env))
                try:
                    yield preview
                finally:
                    ticking.cancel()
                    await asyncio.wait([ticking])
        finally:
            await env.shutdown()
            await store.close()


async def run_demo(port: int | None, open_browser: bool) -> None:
    async with serve_demo(port) as preview:
        say(
            f"The demo is at {preview.url}\n"
            "Type /spit in its message box. The list at the top lets you be any of five players, "
            "or a moderator. Ctrl+C stops it."
        )
        if open_browser:
            await asyncio.to_thread(webbrowser.open, preview.url)
        await preview.wait_closed()
