"""A finished game of Spit in figures."""

import statistics
from collections.abc import Sequence

from bot.play.board import counted
from bot.play.game import Page
from engine.game import SEATS, Seat
from engine.match import Match
from engine.spit.moves import Play, Slap
from engine.spit.rules import SpitPosition
from engine.spit.view import Phase

MOST_RACES_LISTED = 40


def _times(match: Match[SpitPosition], seat: Seat, kind: type) -> list[float]:
    """Seconds from the frame that showed a move to the tap that made it."""
    made = [entry for entry in match.entries if entry.seat == seat and isinstance(entry.move, kind)]
    return [entry.took / 1000 for entry in made if entry.took is not None]


def _made(match: Match[SpitPosition], seat: Seat, kind: type) -> int:
    return sum(entry.seat == seat and isinstance(entry.move, kind) for entry in match.entries)


def figures(match: Match[SpitPosition], names: Sequence[str]) -> str:
    parts = [
        counted(match.position.race - (match.position.phase is Phase.READY), "race"),
        "cards played {}–{}".format(*(_made(match, seat, Play) for seat in SEATS)),
        "slaps {}–{}".format(*(_made(match, seat, Slap) for seat in SEATS)),
    ]
    timed = [(names[seat], _times(match, seat, Play)) for seat in SEATS]
    parts += [f"{name} {statistics.median(times):.1f} s a card" for name, times in timed if times]
    return " · ".join(parts)


def review(match: Match[SpitPosition], seat: Seat, _four_colour: bool) -> list[Page]:
    lines = ["## Your game of Spit", "### Reaction times"]
    for label, kind in (("Cards", Play), ("Slaps", Slap)):
        times = _times(match, seat, kind)
        if len(times) > 1:
            lines.append(
                f"{label}: typically **{statistics.median(times):.1f} s**, fastest {min(times):.1f} s, "
                f"slowest {max(times):.1f} s ({len(times)} timed)"
            )
        else:
            lines.append(f"{label}: **{times[0]:.1f} s** (1 timed)" if times else f"{label}: none to time")
    lines.append("-# From the moment Discord had the table showing your move, so your connection counts too.")
    views = [position.observe() for position in match.positions()]
    stages = [(f"Race {view.race} began", view) for view in views[:-1] if view.phase is Phase.READY]
    stages = [*stages[-MOST_RACES_LISTED:], ("At the end", views[-1])]
    lines.append("### Cards left, race by race")
    lines += [
        f"{label}: you **{view.cards_left(seat)}**, opponent {view.cards_left(1 - seat)}"
        for label, view in stages
    ]
    return [Page("\n".join(lines))]
