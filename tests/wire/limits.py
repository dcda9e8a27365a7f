"""Lifetimes and rate limits."""

import time
from dataclasses import dataclass

from tests.wire.errors import RateLimited


@dataclass(frozen=True, slots=True)
class Rate:
    requests: int
    seconds: float


@dataclass(slots=True)
class Limits:
    """Discord's figures, in seconds. Of the rates it documents only the last two; the rest are estimates."""

    answer_within: float = 3
    token_lifetime: float = 15 * 60
    dead_token_code: int = 50027
    """Discord also uses 10015."""
    old_after: float = 3600
    user_install_followups: int = 5
    heartbeat: float = 41.25
    logins: int = 1000
    """One more resets the token."""
    per_token: Rate = Rate(5, 2)
    channel_edits: Rate = Rate(5, 5)
    channel_creates: Rate = Rate(5, 5)
    channel_deletes: Rate = Rate(5, 1)
    old_edits: Rate = Rate(3, 6)
    channel_followups: Rate = Rate(30, 60)
    overall: Rate = Rate(50, 1)
    invalid_requests: Rate = Rate(10_000, 600)


class Buckets:
    """Fixed windows, each opened by its first request."""

    def __init__(self):
        self._windows = {}

    def take(self, name, key, rate, headers=None, *, scope="user", code=0):
        """Count a request or raise RateLimited. Without `headers` to fill in, the limit is a hidden one."""
        now = time.monotonic()
        ends, used = self._windows.get((name, key), (0, 0))
        if now >= ends:
            ends, used = now + rate.seconds, 0
        self._windows[name, key] = ends, used + 1
        if headers is not None:
            headers["X-RateLimit-Bucket"] = name
            headers["X-RateLimit-Limit"] = str(rate.requests)
            headers["X-RateLimit-Remaining"] = str(max(rate.requests - used - 1, 0))
            headers["X-RateLimit-Reset"] = f"{time.time() + ends - now:.3f}"
            headers["X-RateLimit-Reset-After"] = f"{ends - now + 0.0005:.3f}"
        if used >= rate.requests:
            raise RateLimited(ends - now, scope=scope, code=code)
