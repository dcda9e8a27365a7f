"""For `run`: opens the database, connects to Discord, and plays until it is stopped."""

import asyncio
import gc
import logging
import sys
from collections.abc import Coroutine
from contextlib import suppress
from typing import Any

from bot.app import build_client
from bot.chat.application import RateLimited
from bot.chat.clock import RealClock
from bot.cli import account, stopping
from bot.cli.settings import Settings
from bot.cli.uptime import report_while_well
from bot.cli.volumes import require_lasting_storage
from bot.db.errors import StoreError
from bot.db.store import Store
from bot.db.upkeep import Upkeep

if sys.platform == "win32":
    from asyncio import new_event_loop
else:
    from uvloop import new_event_loop

log = logging.getLogger(__name__)

DEPLOY_OVERLAP = 60.0
"""Seconds to wait for the process that this one replaces."""

SIGN_OFF_TIMEOUT = 0.5
"""Seconds that a stopping bot waits for the database to note that it has stopped."""


def run(settings: Settings) -> None:
    """Play until a signal comes. Raises SettingsError, StoreError or Unavailable if it can't."""
    require_lasting_storage(settings.database_url)
    with asyncio.Runner(loop_factory=new_event_loop) as runner:
        runner.run(_serve(settings))
    log.info("Stopped.")


async def _serve(settings: Settings) -> None:
    stop = stopping.on_signal()
    # Scan young objects rarely, since most go by themselves; and old ones, such as ended games, soon after.
    # On a full core, requests that are merely waiting add up to more than 10,000 objects.
    gc.set_threshold(50_000, 1, 1)

    await _until_one_ends(_play(settings), stop.wait())


async def _until_one_ends(*jobs: Coroutine[Any, Any, object]) -> None:
    """Runs the jobs together, then cancels the others and waits for them. Raises what any of them raised."""
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)
    for task in tasks:
        if not task.cancelled():
            task.result()


async def _play(settings: Settings) -> None:
    store = await Store.open(
        settings.database_url, settings.shard_ids, settings.shard_count, wait=DEPLOY_OVERLAP
    )
    jobs = [_connect_when_allowed(settings, store)]
    if store.database.file:
        jobs.append(Upkeep(store.database.file, store.health).run())
    if settings.heartbeat_url:
        jobs.append(report_while_well(settings, settings.heartbeat_url.get_secret_value(), store.database))
    try:
        await _until_one_ends(*jobs)
    finally:
        with suppress(StoreError, TimeoutError):  # `status` then goes by the last heartbeat
            async with asyncio.timeout(SIGN_OFF_TIMEOUT):
                await store.sign_off()
        await store.close()


async def _connect_when_allowed(settings: Settings, store: Store) -> None:
    while True:
        try:
            return await _connect(settings, store)
        except RateLimited as limit:
            # Exiting would have a supervisor start the bot again, and ask again too soon.
            log.warning("%s The bot starts by itself after that; don't restart it.", limit)
            await asyncio.sleep(limit.seconds)


async def _connect(settings: Settings, store: Store) -> None:
    async with account.reached(settings) as probe:
        application = probe.application
    assert application is not None
    for warning in account.warnings(application):
        log.warning("%s", warning)
    log.info("Starting as %s.", application.name)
    for invitation, link in account.install_links(application):
        log.info("%s: %s", invitation, link)

    client = build_client(store, clock=RealClock(), support_contact=settings.support_contact)
    try:
        with account.explained(settings.discord_api_url):
            await client.start(settings.require_token())
    finally:
        await client.close()
    if client.failure:
        raise client.failure
