"""Everything in which a race differs from a game of turns. No other module asks which of the two it has."""

from dataclasses import dataclass


@dataclass(frozen=True, kw_only=True, slots=True)
class Pacing:
    orders_clicks: bool
    """Whether two people's moves wait briefly, to be judged in the order that Discord stamped them."""
    refuses_stale_taps: bool
    """Whether a tap on an outdated message plays nothing. Otherwise the game's controls judge it."""
    pauses_after_restart: bool
    seconds_back: float | None
    """What a move that doesn't end a turn adds to its player's clock. None refills the clock."""
    computer_races: bool
    """Whether the computer's reaction times vary, and run on while its opponent can think too."""
    computer_patience: float | None
    """Seconds after which the computer moves though the table can't be shown; None for never."""
    waits_for_players: bool
    """Whether a player can look away, as for a lesson, and find the position unchanged."""
    needs_full_attention: bool
    """Whether a person has only one such game in a channel, and it starts only with both players there."""


RACE = Pacing(
    orders_clicks=True,
    refuses_stale_taps=False,
    pauses_after_restart=True,
    seconds_back=None,
    computer_races=True,
    computer_patience=None,
    waits_for_players=False,
    needs_full_attention=True,
)
TURNS = Pacing(
    orders_clicks=False,
    refuses_stale_taps=True,
    pauses_after_restart=False,
    seconds_back=5,
    computer_races=False,
    computer_patience=5,
    waits_for_players=True,
    needs_full_attention=False,
)
