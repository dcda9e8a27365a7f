"""The real bot on SimCord's Discord-like page: on loopback, with no account and a database of its own."""

import asyncio
import tempfile
import time
import webbrowser
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

import simcord
from simcord.preview import Preview
from simcord.preview._server import PreviewServer

from bot.client import Client
from bot.play.clock import Cancellable
from bot.store import Store

TICK = 0.1
"""Seconds between steps of the simulated clock."""

LONGEST_STEP = 5.0
"""A laptop that slept shouldn't wake to find every game timed out."""

PLACEHOLDER = b"""
.gallery-image:not([src]) { aspect-ratio: 4 / 3; overflow: hidden; font-size: 0; background: #12383a; }
.media-lightbox-trigger:has(> .gallery-image:not([src])) { width: 100%; }
"""
"""While a picture loads, the page would show its alt text, and the table would jump with every move."""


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


_static = PreviewServer._static


async def _static_with_placeholder(server: PreviewServer, request: Any) -> Any:
    response = await _static(server, request)
    if request.path.endswith("/preview.css"):
        response.body += PLACEHOLDER
    return response


def _queue_page_actions(preview: Preview, turn: asyncio.Lock) -> None:
    """Make the page fit for a race, where the table changes by itself.

    SimCord fails an action that arrives while its clock is moving, or before the page has fetched the
    newest frame. Discord would deliver it. There is no public hook for this, hence the exact version pin.
    """
    act = preview._action

    async def queued(context_id: str | None, body: Mapping[str, Any]) -> dict[str, Any]:
        async with turn:
            if "published_revision" in body:
                body = {**body, "published_revision": preview._get_page(context_id).revision}
            return await act(context_id, body)

    preview._action = queued  # type: ignore[method-assign]


async def _keep_time(env: simcord.Env, preview: Preview) -> None:
    """Move the simulated clock with the real one, and show the page whatever the bot then sends."""
    turn = asyncio.Lock()
    _queue_page_actions(preview, turn)
    last = time.monotonic()
    while True:
        await asyncio.sleep(TICK)
        async with turn:
            requests, elapsed = len(env.http_requests), time.monotonic() - last
            last += elapsed
            await env.advance_time(min(elapsed, LONGEST_STEP))
            if len(env.http_requests) != requests:
                await preview.refresh()


@asynccontextmanager
async def serve_demo(port: int | None = None) -> AsyncIterator[Preview]:
    with tempfile.TemporaryDirectory() as folder:
        store = await Store.open(f"sqlite:///{Path(folder) / 'demo.db'}")
        clock = SimulatedClock()
        client = Client(store, clock=clock)
        clock.env = env = simcord.Env(client, check_errors=False)
        try:
            env.backend.bot_user.name = "Spit & Spite"
            await env.start()
            guild = env.create_guild("Card Club")
            members = [guild.add_member(env.create_user(name)) for name in ("Player One", "Player Two")]
            channel = guild.create_text_channel("cards", topic="Type /spit, /spite or /help")
            await env.settle()
            PreviewServer._static = _static_with_placeholder  # type: ignore[method-assign, assignment]
            async with env.preview(channel, viewers=members, layout="channel", port=port) as preview:
                ticking = asyncio.create_task(_keep_time(env, preview))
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
        print(  # noqa: T201 - this is the command's output
            f"The demo is at {preview.url}\n"
            "Type /spit in its message box. You can play as Player One or Player Two. Ctrl+C stops it.",
            flush=True,
        )
        if open_browser:
            await asyncio.to_thread(webbrowser.open, preview.url)
        await preview.wait_closed()
