"""What the bot remembers about one person in a race, beyond the cards."""

import math
from dataclasses import dataclass

from engine.spit.view import SpitView, Stack

LOCK = 1.5
"""Seconds without plays after a tap on a card that fitted nothing. Blind tapping would otherwise win."""

MISS_MEMORY, MOST_MISSES = 10.0, 3
"""Each miss within that many seconds adds a `LOCK`, up to that many, so that guessing on never pays."""

DOUBLE_TAP = 0.7
"""Seconds in which a second tap on the same button is taken for a slip."""

OVERLOOKED = 10.0
"""Seconds without a move after which a player is told that a card fits, and sees their clock."""

NOTE_TIME = 4.0
"""Seconds for which the answer to a refused tap shows."""

SELECTION_TIME = 5.0
"""Seconds for which a selected card or gap stays selected, counted from the end of any lock."""


@dataclass(slots=True)
class Racer:
    selection: tuple[int, Stack] | None = None
    """A stock pile as it was when selected: a card, or a gap."""
    selected_until: float = -math.inf
    locked_until: float = -math.inf
    misses: tuple[float, ...] = ()
    """When they lately tapped cards that fitted nothing."""
    last_tap: tuple[int, float] = (-1, -math.inf)
    """The stock pile last tapped or filled, and when."""
    note: str = ""
    note_until: float = -math.inf
    spit_at: int | None = None
    """The game's move count when they asked for a Spit! that is waiting for the opponent."""
    could_play_since: float | None = None
    """When a frame first showed a card of theirs that fits, since their last move."""
    _spit_on: tuple[Stack, ...] = ()
    """The centers when they asked for that Spit!. Every move but one to a gap changes them."""
    choosing_center: bool = False
    """Whether the selected card fitted both centers when it was tapped."""
    _note_about: object = None

    def select(self, pile: int, stack: Stack, now: float) -> None:
        self.selection, self.selected_until = (pile, stack), max(now, self.locked_until) + SELECTION_TIME

    def selected(self, view: SpitView, seat: int, now: float) -> int | None:
        """The selected pile, unless it has changed since or the selection has lapsed."""
        if self.selection is None or now >= self.selected_until:
            return None
        pile, stack = self.selection
        return pile if view.stocks[seat][pile] == stack else None

    def ask_spit(self, view: SpitView) -> None:
        self.spit_at, self._spit_on = view.moves, view.centers

    def wants_spit(self, view: SpitView) -> bool:
        """Their Spit! goes on waiting through moves to gaps, until one uncovers a card that fits."""
        if self.spit_at is None:
            return False
        return view.may_spit and (self.spit_at == view.moves or self._spit_on == view.centers)

    def lock(self, now: float) -> None:
        self.misses = (*(at for at in self.misses if now - at < MISS_MEMORY), now)[-MOST_MISSES:]
        self.locked_until = now + LOCK * len(self.misses)

    def cancel_last_miss(self, now: float) -> None:
        """Lift the lock, because the miss was the first half of a move to a gap."""
        self.misses, self.locked_until = self.misses[:-1], now

    def set_note(self, view: SpitView, seat: int, note: str, until: float) -> None:
        """Leave a note that goes sooner if the centers or the player's own stock change."""
        self.note, self.note_until, self._note_about = note, until, _cards(view, seat)

    def current_note(self, view: SpitView, seat: int, now: float) -> str:
        """The note, while it is still true."""
        current = self.note and now < self.note_until and self._note_about == _cards(view, seat)
        return self.note if current else ""


def _cards(view: SpitView, seat: int) -> object:
    return view.race, view.centers, view.stocks[seat]
