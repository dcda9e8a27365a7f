"""How often something may happen."""

from collections.abc import Hashable

from cachetools import TTLCache

from bot.chat.clock import Clock, steady

MOST_KEYS = 200_000
"""Beyond this many, the least recently used key is forgotten early."""


class RateLimit:
    """At most `times` in any `seconds`, for each key."""

    def __init__(self, clock: Clock, times: int, seconds: float) -> None:
        self._now = steady(clock).now
        self._times = times
        self._seconds = seconds
        self._uses = TTLCache[Hashable, tuple[float, ...]](MOST_KEYS, seconds, self._now)

    def take(self, key: Hashable) -> bool:
        """Counts one use and returns True, unless the key has had its share."""
        now, uses = self._now(), self._uses.get(key, ())
        if len(uses) == self._times and uses[0] > now - self._seconds:
            return False
        self._uses[key] = (*uses, now)[-self._times :]
        return True
