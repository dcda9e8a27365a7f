"""Fixtures that run the command line against the wire-level simulator. Import both into a test module."""

import asyncio
import logging
import os
import re
import signal
import sys
import threading

import discord as dpy
import pytest

from bot.cli.main import main
from bot.cli.settings import Settings
from tests.wire import Discord

DATABASE = "sqlite:///spit-and-spite.db"


@pytest.fixture
async def discord():
    async with Discord() as discord:
        yield discord


@pytest.fixture
def command(discord, tmp_path, monkeypatch, capsys):
    """Runs `main` in this process, which is far quicker than a new one, and undoes what it changes."""
    for name in list(os.environ):
        if name.lower() in (*Settings.model_fields, "dyno"):
            monkeypatch.delenv(name)
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("DISCORD_TOKEN", discord.token)
    monkeypatch.setenv("DISCORD_API_URL", discord.api_url)
    monkeypatch.setenv("DISCORD_GATEWAY_URL", discord.gateway_url)
    monkeypatch.setattr(signal, "signal", lambda *_: None)
    for name in "freeze", "set_threshold":
        monkeypatch.setattr(f"gc.{name}", lambda *_: None)
    monkeypatch.setattr(logging.root, "handlers", [])
    for owner, name in (
        (dpy.http.Route, "BASE"),
        (dpy.gateway.DiscordWebSocket, "DEFAULT_GATEWAY"),
        (sys, "excepthook"),
        (threading, "excepthook"),
    ):
        monkeypatch.setattr(owner, name, getattr(owner, name))
    levels = {logger: logger.level for logger in map(logging.getLogger, ("", "bot", "discord.gateway"))}

    async def run(*arguments):
        status = await asyncio.to_thread(main, arguments)
        return status, "".join(capsys.readouterr())

    yield run
    logging.captureWarnings(False)
    for logger, level in levels.items():
        logger.setLevel(level)


def one_line(result, status, words):
    """Whether the command exited so, and said one line with these words apart from its log."""
    said = [line for line in result[1].splitlines() if not re.match(r"\d{4}-\d\d-\d\d ", line)]
    return result[0] == status and len(said) == 1 and words in said[0]
