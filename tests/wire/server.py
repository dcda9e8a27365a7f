"""The simulator as a whole: one loopback port, and the world behind it."""

import time

from aiohttp import web

from tests.wire.application import Installs, register
from tests.wire.counts import Counts
from tests.wire.faults import Faults
from tests.wire.gateway import Gateway
from tests.wire.limits import Buckets, Limits
from tests.wire.places import DM, Channel, Guild
from tests.wire.rest import PREFIX, Rest
from tests.wire.user import User
from tests.wire.waiting import poll

EPOCH_MS = 1_420_070_400_000


class Discord:
    def __init__(self, limits=None, *, shard_count=1, history=True, pictures=False, seed=0):
        self.limits = limits or Limits()
        self.shard_count = shard_count
        self.history = history
        self.pictures = pictures
        self.token = "simulated.bot-token.for-loopback-only"
        self.installs = Installs()
        self.application = {}
        """Fields that replace those of the application's info."""
        self.counts = Counts()
        self.faults = Faults(seed)
        self.buckets = Buckets()
        self.gateway = Gateway(self)
        self.commands, self.guilds, self.requests = [], [], []
        self.users, self.channels, self.interactions, self._dms = {}, {}, {}, {}
        self.nonces = {}
        self.expired_before = self._last_id = 0
        self.bot_user = self.user("Spit & Spite", bot=True)
        self._rest = Rest(self)

    async def __aenter__(self):
        self._runner = web.ServerRunner(web.Server(self._serve, access_log=None), shutdown_timeout=0.05)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0, backlog=4096).start()
        port = self._runner.addresses[0][1]
        self.api_url = f"http://127.0.0.1:{port}{PREFIX.rstrip('/')}"
        self.gateway_url = f"ws://127.0.0.1:{port}/gateway"
        return self

    async def __aexit__(self, *_):
        self.gateway.drop()
        await self._runner.cleanup()

    def snowflake(self):
        """An id that tells the time, and is greater than every one before."""
        self._last_id = max(self._last_id + 1, (int(time.time() * 1000) - EPOCH_MS) << 22)
        return self._last_id

    def user(self, name, *, bot=False):
        user = User(self.snowflake(), name, bot)
        self.users[user.id] = user
        return user

    def guild(self, shard=None, *, bot_present=True, commands_only=False):
        """A new server. Unless told, they take the shards in turn."""
        installed, bot_present = bot_present or commands_only, bot_present and not commands_only
        guild_id = self.snowflake()
        shard = len(self.guilds) if shard is None else shard
        # A shard is chosen by an id's milliseconds; the worker bits keep the backdated id unique.
        guild_id -= ((guild_id >> 22) - shard) % self.shard_count << 22
        guild = Guild(self, guild_id >> 22 << 22 | 1 << 21 | len(self.guilds), bot_present, installed)
        self.guilds.append(guild)
        if bot_present:
            guild.end_outage()  # to a running bot, as a server that has had it all along
        return guild

    def dm(self, *people):
        key = frozenset(people)
        if key not in self._dms:
            self._dms[key] = Channel(self, DM, people=people)
        return self._dms[key]

    def replace_commands(self, *names):
        """Another program with the same token registers these commands, which removes all others."""
        register(self, [{"name": name, "description": "Another program's command"} for name in names])

    def expire_tokens(self):
        self.expired_before = self.snowflake()

    async def until(self, condition, within=10):
        return await poll(condition, within, lambda: self.counts)

    async def _serve(self, request):
        return await (self.gateway if request.path == "/gateway" else self._rest).serve(request)
