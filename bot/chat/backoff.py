"""Keeps the whole process from sending anything while Discord has shut out its address or its token."""

import logging
import re
from collections.abc import Callable, Mapping

import aiohttp
import discord

from bot.chat.clock import Alarm, Clock, steady
from bot.chat.route import LONG_WAIT, Fault, Undelivered

log = logging.getLogger(__name__)

UNSTATED_WAIT = 600
"""Seconds to wait after a 429 that names no time. Discord counts refused requests over this long."""


def stated_wait(headers: Mapping[str, str]) -> float:
    """The seconds that the headers of a 429 ask for."""
    stated = headers.get("Retry-After", "")
    return max(float(stated), 1) if re.fullmatch(r"[0-9]+(\.[0-9]+)?", stated) else UNSTATED_WAIT


def is_global_wait(status: int, headers: Mapping[str, str]) -> bool:
    """Whether this is Cloudflare's 429, which hasn't passed through Discord, or a long one for all routes."""
    return status == 429 and (
        "Via" not in headers or ("X-RateLimit-Global" in headers and stated_wait(headers) > LONG_WAIT)
    )


class GlobalBackoff:
    """While it lasts, each request raises `Undelivered` unsent, since it would count towards a ban."""

    def __init__(self, clock: Clock, on_begin: Callable[[float], None], on_end: Callable[[], None]) -> None:
        """`on_begin` gets the seconds that it is to last."""
        self._clock = steady(clock)
        self._on_begin = on_begin
        self._end = Alarm(self._clock, lambda: None if self._stopped else on_end())
        self._stopped = False

    @property
    def active(self) -> bool:
        return self._end.due is not None

    def watch(self, requests: aiohttp.TraceConfig) -> None:
        """Watch, and if need be stop, every request of the HTTP session that has this trace."""
        requests.on_request_start.append(self._before)
        requests.on_request_end.append(self._after)

    def stop(self) -> None:
        """Never call back again."""
        self._stopped = True

    async def _before(
        self, _session: object, _context: object, start: aiohttp.TraceRequestStartParams
    ) -> None:
        if self._end.due is not None and str(start.url).startswith(discord.http.Route.BASE):
            raise Undelivered(Fault.BLOCKED, wait=max(self._end.due - self._clock.now(), 0.1))

    async def _after(self, _session: object, _context: object, end: aiohttp.TraceRequestEndParams) -> None:
        if is_global_wait(end.response.status, end.response.headers) and not self._stopped:
            seconds, due = stated_wait(end.response.headers), self._end.due
            self._end.set(max(self._clock.now() + seconds, due or 0))
            if due is None:
                log.warning(
                    "Discord asks for a wait of %.0f s (status 429): too many requests came from this "
                    "token or this network address. Until then nothing is sent and all clocks are held. "
                    "The bot goes on by itself; don't restart it.",
                    seconds,
                )
                self._on_begin(seconds)
