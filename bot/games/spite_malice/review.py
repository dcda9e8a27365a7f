"""A finished game of Spite & Malice, looked back on."""

from collections.abc import Sequence
from functools import partial

from bot.table.game import Page
from engine.game import Seat
from engine.match import Match
from engine.spite_malice.review import review as turning_points
from engine.spite_malice.rules import SpitePosition
from engine.text import joined, msg, msg_plural
from render.spite_malice import describe, picture


def figures(match: Match[SpitePosition], _names: Sequence[str]) -> str:
    turns = msg_plural("{count} turn", "{count} turns", match.position.turn)
    centers = msg_plural("{count} center completed", "{count} centers completed", match.position.completed)
    return joined(" · ", [turns, centers])


def review(match: Match[SpitePosition], seat: Seat, four_colour: bool, names: Sequence[str]) -> list[Page]:
    if not any(entry.seat == seat for entry in match.entries):
        return [Page(msg("The game ended before your first move, so there is nothing to review."))]
    moments = turning_points(match, seat)
    if not moments:
        return [
            Page(
                msg(
                    "## A clean game\nOn what you could see, "
                    "no turn of yours had a clearly better way to play it."
                )
            )
        ]
    return [
        Page(msg("## Turns that mattered\n-# Judged only on what you could see at the time.")),
        *(
            Page(
                msg(
                    "### Turn {turn}\n{played}\n💡 {better}",
                    turn=moment.turn,
                    played=moment.played,
                    better=moment.better,
                ),
                partial(picture, moment.view, four_colour=four_colour, names=names),
                describe(moment.view, names),
            )
            for moment in moments
        ),
    ]
