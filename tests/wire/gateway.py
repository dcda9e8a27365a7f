"""The gateway: sessions, shards, heartbeats, and resuming with a replay of what was missed."""

import asyncio
import contextlib
import zlib
from collections import deque

from aiohttp import WSMsgType, web
from pydantic_core import from_json, to_json

DISPATCH, HEARTBEAT, IDENTIFY, RESUME, INVALID_SESSION, HELLO, HEARTBEAT_ACK = 0, 1, 2, 6, 9, 10, 11
BAD_TOKEN, BAD_SHARD = 4004, 4010
REPLAY = 5000


def compressor(name):
    """A function from one message to its frame in a compressed stream."""
    if name == "zlib-stream":
        stream = zlib.compressobj(1)
        return lambda data: stream.compress(data) + stream.flush(zlib.Z_SYNC_FLUSH)
    # discord.py asks for zstd only where one of these two can be imported.
    try:
        from compression import zstd
    except ImportError:
        import zstandard

        stream = zstandard.ZstdCompressor(level=1).compressobj()
        return lambda data: stream.compress(data) + stream.flush(zstandard.COMPRESSOBJ_FLUSH_BLOCK)
    stream = zstd.ZstdCompressor(1)
    return lambda data: stream.compress(data, stream.FLUSH_BLOCK)


class Connection:
    """One socket. What is put in `outbox` leaves in order; a number closes it with that code."""

    def __init__(self, request, socket):
        self.transport = request.transport
        self.outbox = asyncio.Queue()
        self.session = None
        self._socket = socket
        self._compress = compressor(request.query["compress"]) if "compress" in request.query else None

    async def write(self):
        with contextlib.suppress(ConnectionError):
            while isinstance(item := await self.outbox.get(), bytes):
                if self._compress:
                    await self._socket.send_bytes(self._compress(item))
                else:
                    await self._socket.send_str(item.decode())
            await self._socket.close(code=item)


class Session:
    def __init__(self, session_id, shard, shard_count):
        self.id = session_id
        self.shard = shard
        self.shard_count = shard_count
        self.connection = None
        self.sequence = 0
        self.recent = deque(maxlen=REPLAY)

    def owns(self, guild):
        return self.shard == ((guild.id >> 22) % self.shard_count if guild else 0)

    def send(self, event, text):
        self.sequence += 1
        frame = b'{"op":%d,"t":"%b","s":%d,"d":%b}' % (DISPATCH, event.encode(), self.sequence, text)
        self.recent.append((self.sequence, frame))
        if self.connection:
            self.connection.outbox.put_nowait(frame)


class Gateway:
    def __init__(self, discord):
        self.refusing = False
        """Whether new connections get a 503. Those that are open stay so."""
        self.sessions = {}
        self._discord = discord
        self._connections = set()

    @property
    def connected(self):
        return {session.shard for session in self.sessions.values() if session.connection}

    def drop(self, shard=None, *, resumable=True):
        """Cut the sockets without a goodbye. Unless resumable, what the bot misses is lost."""
        for connection in self._of(shard):
            session = self._detach(connection)
            if session and not resumable:
                del self.sessions[session.id]
            connection.transport.abort()

    def close(self, code, shard=None):
        for connection in self._of(shard):
            self._detach(connection)
            connection.outbox.put_nowait(code)

    def dispatch(self, event, data, guild, shard=None):
        """Send to every session of the shard, as Discord does when two processes run it."""
        faults = self._discord.faults
        delay = faults.one_way() if event == "INTERACTION_CREATE" else faults.round_trip / 2
        text = to_json(data)
        for session in self.sessions.values():
            if session.owns(guild) if shard is None else session.shard == shard:
                _after(delay, session.send, event, text)

    async def serve(self, request):
        if self.refusing:
            return web.Response(status=503)
        socket = web.WebSocketResponse(compress=False, timeout=1)
        await socket.prepare(request)
        connection = Connection(request, socket)
        self._connections.add(connection)
        writer = asyncio.create_task(connection.write())
        interval = round(self._discord.limits.heartbeat * 1000)
        hello = to_json({"op": HELLO, "d": {"heartbeat_interval": interval}})
        _after(self._discord.faults.round_trip, connection.outbox.put_nowait, hello)
        try:
            while (message := await socket.receive()).type is WSMsgType.TEXT:
                _after(self._discord.faults.round_trip, self._receive, connection, from_json(message.data))
            session = self._detach(connection)
            if session and message.type is WSMsgType.CLOSE and message.data in (1000, 1001):
                del self.sessions[session.id]
        finally:
            self._detach(connection)
            writer.cancel()
        return socket

    def _of(self, shard):
        return [each for each in self._connections if shard in (None, each.session and each.session.shard)]

    def _detach(self, connection):
        self._connections.discard(connection)
        session, connection.session = connection.session, None
        if session:
            session.connection = None
        return session

    def _receive(self, connection, message):
        op, data = message["op"], message["d"]
        if connection not in self._connections:
            return
        if op == HEARTBEAT:
            connection.outbox.put_nowait(to_json({"op": HEARTBEAT_ACK}))
        elif op in (IDENTIFY, RESUME) and data["token"] != self._discord.token:
            connection.outbox.put_nowait(BAD_TOKEN)
        elif op == IDENTIFY:
            self._identify(connection, *data.get("shard", (0, 1)))
        elif op == RESUME:
            self._resume(connection, self.sessions.get(data["session_id"]), data["seq"] or 0)

    def _identify(self, connection, shard, shard_count):
        discord = self._discord
        discord.counts.logins += 1
        if discord.counts.logins > discord.limits.logins:
            discord.token += "-reset"
            connection.outbox.put_nowait(BAD_TOKEN)
            return
        if not 0 <= shard < shard_count:
            connection.outbox.put_nowait(BAD_SHARD)
            return
        self.sessions = {
            key: old for key, old in self.sessions.items() if old.connection or old.shard != shard
        }
        session = Session(str(discord.snowflake()), shard, shard_count)
        self.sessions[session.id] = connection.session = session
        session.connection = connection
        guilds = [guild for guild in discord.guilds if guild.bot_present and session.owns(guild)]
        ready = {
            "v": 10,
            "user": discord.bot_user.payload,
            "application": {"id": str(discord.bot_user.id), "flags": 0},
            "guilds": [{"id": str(guild.id), "unavailable": True} for guild in guilds],
            "session_id": session.id,
            "resume_gateway_url": discord.gateway_url,
            "shard": [shard, shard_count],
        }
        session.send("READY", to_json(ready))
        for guild in guilds:
            session.send("GUILD_CREATE", to_json(guild.payload()))

    def _resume(self, connection, session, seen):
        if session is None or session.sequence - seen > len(session.recent):
            connection.outbox.put_nowait(to_json({"op": INVALID_SESSION, "d": False}))
            return
        self._discord.counts.resumes += 1
        if session.connection:
            self._detach(session.connection)
        session.connection, connection.session = connection, session
        for sequence, frame in session.recent:
            if sequence > seen:
                connection.outbox.put_nowait(frame)
        session.send("RESUMED", b"{}")


def _after(delay, function, *arguments):
    if delay:
        asyncio.get_running_loop().call_later(delay, function, *arguments)
    else:
        function(*arguments)
