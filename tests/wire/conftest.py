import asyncio

import aiohttp
import discord as dpy
import pytest
from yarl import URL

from tests.wire import Discord
from tests.wire.probe import Probe


@pytest.fixture
async def discord(monkeypatch):
    async with Discord(shard_count=2, pictures=True) as discord:
        monkeypatch.setattr(dpy.http.Route, "BASE", discord.api_url)
        monkeypatch.setattr(dpy.gateway.DiscordWebSocket, "DEFAULT_GATEWAY", URL(discord.gateway_url))
        yield discord


@pytest.fixture
def channel(discord):
    return discord.guild().channel()


@pytest.fixture
def ann(discord):
    return discord.user("Ann")


@pytest.fixture
async def bot(discord, channel):
    async with Probe(shard_count=2) as bot:
        await bot.login(discord.token)
        running = asyncio.create_task(bot.connect())
        await discord.until(lambda: discord.gateway.connected == {0, 1} and bot.get_channel(channel.id))
        await bot.wait_until_ready()  # until then, discord.py takes a server that it joins for an old one
        yield bot
    await running


@pytest.fixture
async def http(discord):
    """Sends one request, without discord.py's retries and pauses."""
    async with aiohttp.ClientSession(headers={"Authorization": f"Bot {discord.token}"}) as session:

        async def request(method, path, **payload):
            async with session.request(method, f"{discord.api_url}/{path}", json=payload) as response:
                await response.read()
                return response

        yield request
