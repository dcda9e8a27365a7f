"""What can go wrong between the bot and Discord."""

import fnmatch
import math
import random
import time
from dataclasses import dataclass
from functools import partial

from tests.wire.errors import Exhausted, RateLimited, Refusal
from tests.wire.routes import ROUTES


@dataclass(slots=True)
class Fault:
    kind: str
    value: object
    routes: frozenset[str]
    after: bool
    times: float
    ends: float
    chance: float
    channel: object
    uploads: bool
    hits: int = 0


class Faults:
    """Each method with a `route` adds a fault and returns it; `fault.hits` tells whether it struck.

    `route` is a glob over: login, application, gateway, commands, sync, callback, followup, token.get,
    token.edit, token.delete, dm.open, channel.create, channel.get, channel.edit, channel.delete,
    thread.start, thread.add and thread.change.
    A fault strikes once, or `times` times (math.inf for ever), or for `seconds`; with this `chance`; only in
    `channel`; with `uploads=True` only requests that carry a file. With `after=True` the request takes effect
    first. The oldest matching fault wins.
    """

    def __init__(self, seed):
        self.round_trip = 0.0
        self.upload = 0.0
        """Added to the way there of every request with a file."""
        self.jitter = 0.0
        """Up to this much is added to each leg of each request, and to each interaction."""
        self.blocked_until = 0.0
        self._random = random.Random(seed)
        self._faults = []

    def error(self, route, code, *, status=None, message=None, field=None, **when):
        """Any code at all. Unlike a request that really is invalid, 50035 isn't counted as malformed."""
        if code == 30046:
            return self._add("refuse", partial(RateLimited, 1, code=code), route, **when)
        refusal = partial(Refusal, code, status=status, message=message, field=field)
        return self._add("refuse", refusal, route, **when)

    def server_error(self, route, status=502, **when):
        return self._add("refuse", partial(Refusal, status=status), route, **when)

    def rate_limit(self, route, retry_after=1.0, *, scope="user", **when):
        return self._add("refuse", partial(RateLimited, retry_after, scope=scope), route, **when)

    def exhaust(self, route, seconds, **when):
        """A 429 for every request in the next `seconds`, each naming the wait that is left."""
        refusal = partial(Exhausted, time.monotonic() + seconds)
        return self._add("refuse", refusal, route, seconds=seconds, **when)

    def limit_threads(self, **when):
        """The hidden limit on making threads, whose 429s ask for minutes and name no bucket."""
        return self.rate_limit("thread.start", 240, scope="shared", seconds=240, **when)

    def block(self, seconds):
        """Cloudflare turns away every REST request for this long. `counts.blocked` says how many came."""
        self.blocked_until = time.monotonic() + seconds

    def drop(self, route, **when):
        """Cut the connection instead of answering."""
        return self._add("drop", None, route, **when)

    def stall(self, route, delay, **when):
        return self._add("stall", delay, route, **when)

    def revert(self, route="*.edit", **when):
        """The edit succeeds, and then the message falls back to the version before."""
        return self._add("revert", None, route, after=True, **when)

    def clear(self):
        """Remove every added fault, and any block; the latency stays."""
        self.blocked_until = 0.0
        self._faults.clear()

    def one_way(self):
        return self.round_trip / 2 + (self._random.uniform(0, self.jitter) if self.jitter else 0)

    def strike(self, call):
        for fault in self._faults:
            if (
                call.route in fault.routes
                and fault.hits < fault.times
                and time.monotonic() < fault.ends
                and fault.channel in (None, call.channel)
                and (call.files or not fault.uploads)
                and self._random.random() < fault.chance
            ):
                fault.hits += 1
                return fault
        return None

    def _add(
        self,
        kind,
        value,
        route,
        *,
        after=False,
        times=None,
        seconds=None,
        chance=1,
        channel=None,
        uploads=False,
    ):
        routes = frozenset(fnmatch.filter((name for name, _ in ROUTES.values()), route))
        if not routes:
            raise ValueError(f"No route matches {route!r}")
        if times is None:
            times = 1 if seconds is None and chance == 1 else math.inf
        ends = math.inf if seconds is None else time.monotonic() + seconds
        fault = Fault(kind, value, routes, after, times, ends, chance, channel, uploads)
        self._faults.append(fault)
        return fault
