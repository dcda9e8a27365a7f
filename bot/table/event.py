"""What a season, a tournament or today's deal adds to a table, as plain values."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.table.board import Button


@dataclass(frozen=True, slots=True, kw_only=True)
class Event:
    title: str = ""
    """Joins the table's small print, in place of whether the game is rated. Two short lines at most."""
    leaving: str = ""
    """What leaving costs beyond any rating, said before a player confirms."""
    forfeits: bool = False
    """Whether leaving loses the event's match even when the game doesn't count."""
    result: Sequence[str] = ()
    """Lines under the result."""
    instead_of_rematch: Sequence[Button] = ()
