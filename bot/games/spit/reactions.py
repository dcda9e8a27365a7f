"""How fast a player is, read from a stored game without replaying it."""

import re

from engine.game import Seat

_TIMED_PLAY = re.compile(r"([01])p\d\d\+(\d+)")


def reaction_times(log: str, seat: Seat) -> list[float]:
    """The seconds that the seat took over each card that it played."""
    return [int(took) / 1000 for player, took in _TIMED_PLAY.findall(log) if int(player) == seat]
