"""A finished game of Spit in figures."""

import statistics
from collections.abc import Sequence

from bot.table.game import Page
from engine.game import SEATS, Seat
from engine.match import Match
from engine.spit.moves import Play, Slap
from engine.spit.rules import SpitPosition
from engine.spit.view import Phase
from engine.text import joined, msg, msg_plural

MOST_RACES_LISTED = 40


def _times(match: Match[SpitPosition], seat: Seat, kind: type) -> list[float]:
    """Seconds from the frame that showed a move to the tap that made it."""
    made = [entry for entry in match.entries if entry.seat == seat and isinstance(entry.move, kind)]
    return [entry.took / 1000 for entry in made if entry.took is not None]


def _made(match: Match[SpitPosition], seat: Seat, kind: type) -> int:
    return sum(entry.seat == seat and isinstance(entry.move, kind) for entry in match.entries)


def figures(match: Match[SpitPosition], names: Sequence[str]) -> str:
    """A race that was dealt but never started isn't counted."""
    races = match.position.race - (match.position.phase is Phase.READY)
    if not races:
        return msg("no race started")
    parts: list[str] = [msg_plural("{count} race", "{count} races", races)]
    for seat in SEATS:
        own = [
            msg_plural("{count} card played", "{count} cards played", _made(match, seat, Play)),
            msg_plural("{count} slap", "{count} slaps", _made(match, seat, Slap)),
        ]
        if times := _times(match, seat, Play):
            own.append(msg("{seconds:.1f} s a card", seconds=statistics.median(times)))
        parts.append(msg("{name}: {figures}", name=names[seat], figures=joined(", ", own)))
    return joined(" · ", parts)


def _reactions(label: str, times: Sequence[float]) -> str:
    if not times:
        return msg("{label}: none to time", label=label)
    if len(times) == 1:
        return msg("{label}: **{seconds:.1f} s** (1 timed)", label=label, seconds=times[0])
    return msg(
        "{label}: typically **{median:.1f} s**, fastest {fastest:.1f} s, slowest {slowest:.1f} s "
        "({count} timed)",
        label=label,
        median=statistics.median(times),
        fastest=min(times),
        slowest=max(times),
        count=len(times),
    )


def review(match: Match[SpitPosition], seat: Seat, _four_colour: bool, _names: Sequence[str]) -> list[Page]:
    views = [position.observe() for position in match.positions()]
    started = [view for view in views[:-1] if view.phase is Phase.READY][-MOST_RACES_LISTED:]
    stages = [
        *((msg("Race {race} began", race=view.race), view) for view in started),
        (msg("At the end"), views[-1]),
    ]
    lines = [
        msg("## Your game of Spit\n### Reaction times"),
        _reactions(msg("Cards"), _times(match, seat, Play)),
        _reactions(msg("Slaps"), _times(match, seat, Slap)),
        msg("-# From the moment Discord had the table showing your move, so your connection counts too."),
        msg("### Cards left, race by race"),
    ]
    for stage, view in stages:
        own, other = view.cards_left(seat), view.cards_left(1 - seat)
        lines.append(msg("{stage}: you **{own}**, opponent {other}", stage=stage, own=own, other=other))
    return [Page(joined("\n", lines))]
