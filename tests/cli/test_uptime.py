"""`HEARTBEAT_URL`, against an uptime service on loopback."""

import asyncio
import time
from types import SimpleNamespace

import pytest
from aiohttp import test_utils, web

from bot.cli import settings, uptime
from bot.db.store import Store
from tests.command_line import DATABASE
from tests.wire.waiting import poll


@pytest.fixture
async def service(command, monkeypatch):
    """The service, and the store of a bot that reports to it."""
    monkeypatch.setattr(uptime, "EVERY", 0.01)
    monkeypatch.setattr(uptime, "RECHECK", 0.01)
    service = SimpleNamespace(visits=0, looks=0, status=200, store=await Store.open(DATABASE))

    async def visit(_):
        service.visits += 1
        return web.Response(status=service.status)

    async def counted(*arguments):
        service.looks += 1
        return await is_well(*arguments)

    is_well = uptime._is_well
    monkeypatch.setattr(uptime, "_is_well", counted)
    app = web.Application()
    app.router.add_get("/s3cret", visit)
    async with test_utils.TestServer(app, host="127.0.0.1") as server:
        url = str(server.make_url("/s3cret"))
        task = asyncio.create_task(uptime.report_while_well(settings.load(), url, service.store.database))
        yield service
        task.cancel()
        await asyncio.wait([task])
    await service.store.close()


async def visits_in_a_while(service):
    """Those in the next few looks, after any look that is under way."""

    async def looks(count):
        until = service.looks + count
        await poll(lambda: service.looks >= until, 10, lambda: "it stopped looking")

    await looks(1)
    before = service.visits
    await looks(3)
    return service.visits - before


async def test_it_is_fetched_only_while_status_says_up(service, command):
    store = service.store
    assert not await visits_in_a_while(service)
    await store.heartbeat(time.time(), [0])
    assert await visits_in_a_while(service)

    store.health.backup_trouble = "The daily backup failed."
    await store.heartbeat(time.time(), [0])
    assert not await visits_in_a_while(service)
    status, output = await command("status")
    assert (status, output.splitlines()[0]) == (1, "Unwell: The daily backup failed.")

    store.health.backup_trouble = None
    await store.heartbeat(time.time(), [0])
    assert await visits_in_a_while(service)


async def test_a_failure_is_logged_once_and_without_the_address(service, monkeypatch):
    logged = []
    monkeypatch.setattr(uptime.log, "warning", lambda text, *values: logged.append(text % values))
    service.status = 503
    await service.store.heartbeat(time.time(), [0])
    assert await visits_in_a_while(service) > 1
    assert logged == ["HEARTBEAT_URL couldn't be fetched: it answered with status 503."]
