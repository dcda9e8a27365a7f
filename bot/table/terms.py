"""What a game is opened with."""

from dataclasses import dataclass, field

from bot.table.game import Game


@dataclass(frozen=True, slots=True)
class Terms:
    game: Game
    size: int
    """The game's one option, such as its move limit."""
    time_limit: int
    """Seconds on a full clock."""
    rated: bool = True
    """Even so, a game is unrated against an unrated level, or past two people's daily cap."""
    seed: bytes | None = field(default=None, repr=False)
    """A particular deal; None for a fresh secret one."""
    origin: str | None = None
    """The event that the game belongs to, in that event's own words; None if its players started it."""
    private: bool = False
    """Whether only its player may see the game."""
    partners: bool = False
    language: str | None = None
    """The table's language; None for the server's, else the first player's."""
