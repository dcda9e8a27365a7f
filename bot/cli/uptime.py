"""Fetches `HEARTBEAT_URL` while `status` would say Up, so that an uptime service notices when it wouldn't."""

import asyncio
import logging
import time

import aiohttp

from bot.cli import status
from bot.cli.settings import Settings
from bot.db.activity import read_heartbeats
from bot.db.database import Database
from bot.db.errors import StoreError

log = logging.getLogger(__name__)

EVERY = 60.0
RECHECK = 5.0
"""Seconds until the next look while the bot isn't well."""

TIMEOUT = 10.0


async def report_while_well(settings: Settings, url: str, database: Database) -> None:
    """Runs until it is cancelled. A failure is logged when it begins, and never with the URL."""
    failure = None
    while True:
        if not await _is_well(settings, database):
            await asyncio.sleep(RECHECK)
            continue
        earlier, failure = failure, await _fetch(url)
        if failure and failure != earlier:
            log.warning("HEARTBEAT_URL couldn't be fetched: %s.", failure)
        await asyncio.sleep(EVERY)


async def _is_well(settings: Settings, database: Database) -> bool:
    try:
        return status.verdict(await database.read(read_heartbeats), settings, time.time()).well
    except StoreError:
        return False


async def _fetch(url: str) -> str | None:
    """Returns why it failed, if it did. aiohttp's own messages quote the URL."""
    try:
        async with aiohttp.request("GET", url, timeout=aiohttp.ClientTimeout(TIMEOUT)) as response:
            return None if response.ok else f"it answered with status {response.status}"
    except TimeoutError:
        return "it gave no answer in time"
    except (aiohttp.ClientError, ValueError):
        return "the connection failed; check the network and the URL"
