"""How often one person may do something."""

from collections import OrderedDict
from collections.abc import Hashable

from bot.chat.clock import Clock, steady


class RateLimit:
    """At most `times` in any `seconds`, per key. Keys that have gone quiet take no memory."""

    def __init__(self, clock: Clock, times: int, seconds: float) -> None:
        self._clock = steady(clock)
        self._times = times
        self._seconds = seconds
        self._uses: OrderedDict[Hashable, tuple[float, ...]] = OrderedDict()

    def take(self, key: Hashable) -> bool:
        now = self._clock.now()
        long_ago = now - self._seconds
        while self._uses and next(iter(self._uses.values()))[-1] <= long_ago:
            self._uses.popitem(last=False)
        uses = self._uses.get(key, ())
        if len(uses) == self._times and uses[0] > long_ago:
            return False
        self._uses[key] = (*uses, now)[-self._times :]
        self._uses.move_to_end(key)
        return True
