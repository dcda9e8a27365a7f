"""What an event, such as a tournament, changes in the messages about one of its games."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.chat.buttons import Button
from engine.game import Seat


@dataclass(frozen=True, slots=True, kw_only=True)
class Event:
    """Made from the game's record alone, so a game looks the same whoever draws it, and whenever."""

    title: str = ""
    """Joins the table's small print, in place of whether the game is rated. Two short lines at most."""
    name: str = ""
    """What lists call the game, in place of the opponent's name."""
    closes_at: float | None = None
    """When the event ends the game, whatever its clocks say."""
    leaving: str = ""
    """What leaving costs beyond any rating, said before a player confirms."""
    forfeited: str = ""
    """If leaving loses the event's match even when the game doesn't count, what the leaver is told."""
    winner: Seat | None = None
    """Who has won the event's match, which a game that doesn't count then shows as its winner."""
    result: Sequence[str] = ()
    """Lines under the result."""
    instead_of_rematch: Sequence[Button] = ()
    way_back: Button | None = None
    """Shows a private game again, since no link leads to a private message."""
    when_moved: str = ""
    """The answer to a tap on an old copy of a private table."""
    when_refused: str = ""
    """What the player is told if Discord refuses to show a private table."""
