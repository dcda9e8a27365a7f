"""A request's way through the simulator: parsing, latency, faults, the bot token, and the answer."""

import asyncio
import re
import time

from aiohttp import web
from pydantic_core import from_json, to_json  # Several times faster than the json module.

from tests.wire.content import Picture
from tests.wire.counts import Logged
from tests.wire.errors import Blocked, Malformed, RateLimited, Refusal
from tests.wire.routes import ROUTES, Call

PREFIX = "/api/v10/"
FIXED_WORDS = frozenset(word for route in ROUTES for word in route.split()[1].split("/"))
FILENAME = re.compile(rb'filename="([^"]*)"')


class Dropped(Exception):
    pass


class Rest:
    def __init__(self, discord):
        self._discord = discord

    async def serve(self, request):
        discord, faults = self._discord, self._discord.faults
        try:
            body = await request.content.read()
        except ConnectionError:  # The bot died in mid-upload, so nothing takes effect.
            return web.Response(status=400)

        call = Call("unknown", request.path.removeprefix(PREFIX).split("/"), request.query_string)
        try:
            result, code = await self._perform(request, body, call), 0
            status = 204 if result is None else 200
        except Refusal as refusal:
            result, code, status = refusal.body, refusal.code, refusal.status
            call.headers |= refusal.headers
            self._count(call, refusal)
        except Dropped:
            result, code, status = None, 0, None
        discord.counts.routes[call.route] += 1
        if discord.history:
            channel_id = call.channel and call.channel.id
            discord.requests.append(
                Logged(time.monotonic(), call.route, channel_id, status, code, call.payload)
            )

        if delay := faults.one_way():
            await asyncio.sleep(delay)
        if status is None and request.transport:
            request.transport.abort()
        if isinstance(result, str):
            return web.Response(status=status, text=result, content_type="text/html", headers=call.headers)
        call.headers["Via"] = "1.1 google"  # Without it discord.py takes a 429 for a ban.
        if result is None:
            return web.Response(status=204, headers=call.headers)
        call.headers["Content-Type"] = "application/json"
        return web.Response(status=status, body=to_json(result), headers=call.headers)

    async def _perform(self, request, body, call):
        faults = self._discord.faults
        handler = self._resolve(request, call)
        self._parse(request.headers.get("Content-Type", ""), body, call)
        if delay := faults.one_way() + (faults.upload if call.files else 0):
            await asyncio.sleep(delay)
        if (wait := faults.blocked_until - time.monotonic()) > 0:
            raise Blocked(wait)
        fault = faults.strike(call)
        if fault and not fault.after:
            await self._inflict(fault, call)
        if call.parts[0] not in ("interactions", "webhooks"):
            self._authorize(request)
        try:
            result = handler(self._discord, call)
        except (KeyError, TypeError, ValueError) as error:
            raise Malformed(f"a field is missing or wrong ({error!r})") from error
        self._discord.counts.uploads += len(call.files)
        self._discord.counts.uploaded_bytes += sum(file.size for file in call.files)
        if fault and fault.after:
            await self._inflict(fault, call)
        return result

    def _resolve(self, request, call):
        shape = f"{request.method} {'/'.join(part if part in FIXED_WORDS else '*' for part in call.parts)}"
        if shape not in ROUTES:
            self._discord.counts.malformed.append(f"no route {request.method} {request.path}")
            raise Refusal(status=404, message="404: Not Found")
        call.route, handler = ROUTES[shape]
        if call.parts[0] in ("interactions", "webhooks"):
            call.interaction = self._discord.interactions.get(call.parts[2])
            call.channel = call.interaction and call.interaction.channel
        elif call.parts[0] == "channels" and call.parts[1].isdecimal():
            call.channel = self._discord.channels.get(int(call.parts[1]))
        return handler

    def _parse(self, content_type, body, call):
        """Multipart is cut up in place, which costs a fraction of aiohttp's reader."""
        try:
            if not content_type.startswith("multipart/"):
                call.payload = from_json(body) if body else {}
                return
            boundary = b"--" + content_type.partition("boundary=")[2].strip('"').encode()
            start = len(boundary)
            while (end := body.find(boundary, start)) != -1:
                data = body.index(b"\r\n\r\n", start) + 4
                if name := FILENAME.search(body, start, data):
                    kept = body[data : end - 2] if self._discord.pictures else None
                    call.files.append(
                        Picture(name[1].decode(), end - 2 - data, kept, id=self._discord.snowflake())
                    )
                else:
                    call.payload = from_json(body[data : end - 2])
                start = end + len(boundary)
        except ValueError as error:
            raise Malformed("the body can't be parsed") from error

    def _authorize(self, request):
        discord = self._discord
        if request.headers.get("Authorization") != f"Bot {discord.token}":
            raise Refusal(status=401, message="401: Unauthorized")
        discord.buckets.take("overall", None, discord.limits.overall, scope="global")

    async def _inflict(self, fault, call):
        if fault.kind == "refuse":
            raise fault.value()
        if fault.kind == "drop":
            raise Dropped
        if fault.kind == "stall":
            await asyncio.sleep(fault.value)
        elif call.edited:
            call.edited.revert()

    def _count(self, call, refusal):
        discord, counts = self._discord, self._discord.counts
        counts.errors[refusal.code or refusal.status] += 1
        counts.rate_limited += refusal.status == 429
        counts.blocked += isinstance(refusal, Blocked)
        if isinstance(refusal, Malformed):
            counts.malformed.append(f"{call.route}: {refusal}")
        if refusal.status in (401, 403, 429):
            counts.invalid_requests += 1
            try:
                discord.buckets.take("invalid", None, discord.limits.invalid_requests)
            except RateLimited:
                banned_until = time.monotonic() + discord.limits.invalid_requests.seconds
                discord.faults.blocked_until = max(discord.faults.blocked_until, banned_until)
