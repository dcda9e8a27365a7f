"""The command line, against the wire-level simulator."""

import asyncio
import logging
import os
import signal
import socket
import sqlite3
import sys
import threading
import types
from contextlib import closing

import discord as dpy
import pytest

from bot import account
from bot.__main__ import main
from bot.config import Settings
from bot.store import Store
from tests.wire import BotProcess, Discord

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
    monkeypatch.setattr("gc.freeze", lambda: None)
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
    return result[0] == status and result[1].count("\n") == 1 and words in result[1]


async def test_a_missing_token_or_a_bad_setting_is_one_line(command, monkeypatch, tmp_path):
    monkeypatch.delenv("DISCORD_TOKEN")
    assert one_line(await command(), 2, "DISCORD_TOKEN is not set")
    monkeypatch.setenv("SHARD_COUNT", "many")
    assert one_line(await command("run", "--or-demo"), 2, "SHARD_COUNT is not valid")
    assert list(tmp_path.iterdir()) == []


async def test_without_a_token_the_demo_can_start_instead(command, monkeypatch):
    calls = []

    async def run_demo(port, open_browser):
        calls.append((port, open_browser))

    monkeypatch.setitem(sys.modules, "bot.demo", types.SimpleNamespace(run_demo=run_demo))
    monkeypatch.delenv("DISCORD_TOKEN")
    status, output = await command("run", "--or-demo")
    assert (status, "Reset Token" in output) == (0, True)
    await command("demo", "--port", "8123", "--no-browser")
    assert calls == [(None, True), (8123, False)]
    monkeypatch.setitem(sys.modules, "simcord", None)
    assert one_line(await command("demo"), 1, "[demo]")


async def test_doctor_prints_the_links_and_changes_nothing(command, discord, tmp_path):
    status, output = await command("doctor")
    least = 1 << 10 | 1 << 11 | 1 << 15 | 1 << 38
    assert (status, output.count("ok  "), "WARN" in output) == (0, 3, False)
    assert f"client_id={discord.bot_user.id}&integration_type=1&scope=applications.commands\n" in output
    assert f"scope=bot+applications.commands&permissions={least}\n" in output
    assert (discord.token in output, discord.counts.logins, list(tmp_path.iterdir())) == (False, 0, [])


async def test_doctor_names_every_fault(command, discord, monkeypatch, tmp_path):
    (tmp_path / "spit-and-spite.db").write_text("Not a database at all." * 100)
    monkeypatch.setenv("DYNO", "worker.1")
    discord.application = {
        "integration_types_config": {"0": {}},
        "interactions_endpoint_url": discord.api_url,
    }
    status, output = await command("doctor")
    assert status == 1
    for words in "WILL BE LOST", "FAIL  The database", "Tick User Install", "Clear Interactions Endpoint":
        assert words in output


async def test_backup(command, tmp_path):
    assert one_line(await command("backup", "copy.db"), 1, "no database")
    store = await Store.open(DATABASE)
    await store.set_commands_digest(1, "kept")
    assert one_line(await command("backup", "copy.db"), 0, "copy.db")
    await store.close()
    with closing(sqlite3.connect(tmp_path / "copy.db")) as copy:
        assert copy.execute("SELECT digest FROM commands").fetchall() == [("kept",)]


async def test_run_with_a_rejected_token(command, monkeypatch):
    monkeypatch.setenv("DISCORD_TOKEN", "wrong")
    assert one_line(await command(), 2, "rejected DISCORD_TOKEN")


async def test_run_with_discord_out_of_reach(command, discord, monkeypatch):
    discord.faults.server_error("login", 503)
    assert one_line(await command(), 1, "status 503")
    discord.gateway.refusing = True
    assert one_line(await command(), 1, "can't be reached at ws://127.0.0.1")
    with socket.socket() as unused:
        unused.bind(("127.0.0.1", 0))
        monkeypatch.setenv("DISCORD_GATEWAY_URL", f"ws://127.0.0.1:{unused.getsockname()[1]}")
        assert one_line(await command(), 1, "can't be reached")
    monkeypatch.setattr(account, "PATIENCE", 0.05)
    discord.faults.stall("login", 0.2)
    assert one_line(await command(), 1, "in time")


async def test_run_never_uses_up_the_gateway_logins(command, discord):
    discord.counts.logins = 950
    assert one_line(await command(), 1, "Only 50 of today's gateway logins")
    assert discord.counts.logins == 950


async def test_run_refuses_games_that_another_process_keeps(command, discord, monkeypatch):
    monkeypatch.setattr("bot.serve.DEPLOY_OVERLAP", 0)
    store = await Store.open(DATABASE)
    assert one_line(await command(), 1, "already running")
    await store.close()
    assert not discord.counts.routes


async def test_no_secret_reaches_the_log(command, discord, monkeypatch, capsys):
    monkeypatch.setenv("LOG_LEVEL", "debug")
    await command("backup", "copy.db")
    log = logging.getLogger("bot.test")
    log.debug("Kept: %s and %s", discord.token, "postgres://me:s3cret@host/db?password=s3cret")
    logging.getLogger("discord.http").warning("PATCH %s", "/webhooks/1/s3cret/messages/@original")
    for name in "discord.gateway", "discord.webhook.async_", "aiosqlite", "sqlalchemy.engine.Engine":
        logging.getLogger(name).debug("s3cret")
    sys.excepthook(ValueError, ValueError("aW50ZXJhY3Rpb246s3cret /interactions/1/s3cret/callback"), None)
    output = capsys.readouterr().out
    assert "Kept: [hidden] and postgres://me:[hidden]@host" in output
    assert "ValueError: [hidden] /interactions/1/[hidden]/callback" in output
    assert "s3cret" not in output


async def test_a_new_process_waits_for_the_old_and_signals_stop_it_cleanly(discord, tmp_path):
    patient, interrupted = (BotProcess(discord, tmp_path, env={"LOG_LEVEL": "DEBUG"}) for _ in range(2))
    old = await Store.open(f"sqlite:///{patient.database}")
    try:
        for process in patient, interrupted:
            await process.start(wait=False)
        for process in patient, interrupted:
            await process.logged("Waiting up to 60 s")
        os.kill(interrupted.pid, signal.SIGINT)
        assert (await interrupted.exited(), discord.counts.logins) == (0, 0)
        await old.close()
        await patient.ready()
        assert min(patient.cpu_time, patient.rss) > 0
        assert await patient.terminate() == 0
    finally:
        await asyncio.gather(old.close(), patient.kill(), interrupted.kill())
    for log in patient.log, interrupted.log:
        assert log.endswith("Stopped.\n")
        assert not any(words in log for words in ("Traceback", "voice", discord.token))


async def test_a_signal_ends_a_process_that_hangs(discord, tmp_path):
    script = """
import asyncio, time
from bot import stopping
async def hang():
    stopping.GRACE = 0.05
    stopping.on_signal()
    print("hanging")
    time.sleep(60)
asyncio.run(hang())
"""
    process = await BotProcess(discord, tmp_path, arguments=("-c", script)).start(wait=False)
    try:
        await process.logged("hanging")
        assert (await process.terminate(), "took too long" in process.log) == (1, True)
    finally:
        await process.kill()
