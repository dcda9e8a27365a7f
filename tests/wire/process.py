"""The unmodified bot as a process of its own, pointed at a simulator."""

import asyncio
import os
import sys
import tempfile
from contextlib import contextmanager
from pathlib import Path

import psutil

from bot.cli.settings import Settings
from tests.wire.waiting import poll

ROOT = Path(__file__).parents[2]


class BotProcess:
    """Runs in `folder`, which holds its SQLite database, so two with one folder share their games.

    `env` adds to the settings or replaces them, and `arguments` are Python's. As a context manager it starts,
    waits until ready, and is killed at the end.
    """

    def __init__(self, discord, folder, *, env=None, shard_ids=None, arguments=("-m", "bot")):
        self.discord = discord
        self.folder = Path(folder)
        self.database = self.folder / "spit-and-spite.db"
        self.shard_ids = tuple(range(discord.shard_count) if shard_ids is None else shard_ids)
        self.env = dict(env or {})
        self._arguments = arguments
        self._process = self._log_path = None
        self._earlier_sessions = set()

    async def __aenter__(self):
        try:
            return await self.start()
        except BaseException:
            await self.kill()
            raise

    async def __aexit__(self, *_):
        await self.kill()

    @property
    def log(self):
        """All that it has printed, over every restart."""
        return self._log_path.read_text("utf-8", "replace")

    @property
    def running(self):
        return self._process is not None and self._process.returncode is None

    @property
    def returncode(self):
        return self._process.returncode

    @property
    def pid(self):
        return self._process.pid

    @property
    def cpu_time(self):
        """Seconds of user and system time, in all its threads, since it last started."""
        times = psutil.Process(self.pid).cpu_times()
        return times.user + times.system

    @property
    def rss(self):
        return psutil.Process(self.pid).memory_info().rss

    async def start(self, *, wait=True):
        assert not self.running, "it is running already"
        self._earlier_sessions = set(self.discord.gateway.sessions)
        with self._open_log() as log:
            self._process = await asyncio.create_subprocess_exec(
                sys.executable,
                *self._arguments,
                cwd=self.folder,
                env=self._environment(),
                stdin=asyncio.subprocess.DEVNULL,
                stdout=log,
                stderr=log,
            )
        if wait:
            await self.ready()
        return self

    async def ready(self, within=60):
        """Wait until all its shards have logged in, and Discord has slash commands."""

        def connected():
            if not self.running:
                raise RuntimeError(f"The bot ended with status {self.returncode}:\n{self.log}")
            sessions = self.discord.gateway.sessions
            shards = {sessions[key].shard for key in sessions.keys() - self._earlier_sessions}
            return shards.issuperset(self.shard_ids) and self.discord.commands

        await poll(connected, within, lambda: f"not ready:\n{self.log}")

    async def logged(self, text, within=30):
        await poll(lambda: text in self.log, within, lambda: f"no {text!r} in:\n{self.log}")

    async def exited(self, within=30):
        """Its exit status."""
        await poll(lambda: not self.running, within, lambda: f"running:\n{self.log}")
        return self.returncode

    async def terminate(self, within=10):
        """Send SIGTERM, and return the exit status."""
        self._process.terminate()
        return await self.exited(within)

    async def kill(self):
        if self.running:
            self._process.kill()
            await self._process.wait()

    async def restart(self, *, kill=False):
        await (self.kill() if kill else self.terminate())
        await self.start()

    @contextmanager
    def frozen(self):
        """SIGSTOP, and SIGCONT at the end of the block. Its sockets stay open, and fill meanwhile."""
        process = psutil.Process(self.pid)
        process.suspend()
        try:
            yield
        finally:
            if self.running:
                process.resume()

    def _open_log(self):
        if self._log_path is None:
            self.folder.mkdir(parents=True, exist_ok=True)
            descriptor, name = tempfile.mkstemp(".log", "bot-", self.folder)
            os.close(descriptor)
            self._log_path = Path(name)
        return self._log_path.open("ab")

    def _environment(self):
        # A developer's own token and database must never reach a test.
        inherited = {
            name: value for name, value in os.environ.items() if name.lower() not in Settings.model_fields
        }
        ours = {
            "PYTHONPATH": str(ROOT),
            "PYTHONUNBUFFERED": "1",
            "PYTHONUTF8": "1",
            "DISCORD_TOKEN": self.discord.token,
            "DISCORD_API_URL": self.discord.api_url,
            "DISCORD_GATEWAY_URL": self.discord.gateway_url,
            "SHARD_COUNT": str(self.discord.shard_count),
            "SHARD_IDS": ",".join(map(str, self.shard_ids)),
        }
        return inherited | ours | self.env
