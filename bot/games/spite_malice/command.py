"""`/spite challenge`, `/spite computer` and `/spite table`."""

from collections.abc import Sequence

import discord
from discord import app_commands

from bot.chat.refusal import Refusal
from bot.core.request import Request, slash
from bot.features import challenges
from bot.games.spite_malice.rules import GROUP_RULES
from bot.table.game import GroupPlay, Level
from bot.table.terms import Terms
from engine.spite_malice.rules import (
    DEFAULT_GROUP_SIDE_SIZE,
    DEFAULT_SIDE_SIZE,
    GROUP_SEATS,
    GROUP_SIDE_SIZES,
    PARTNER_SEATS,
    SIDE_SIZES,
)
from engine.text import msg, msg_as, msg_plural

NAME = "spite"
PACE = 1.2
"""Seconds that each of the computer's moves stays on the table before the next."""

LEVELS = (
    Level("average", msg_as("a level of the computer", "Average"), rating=900, pace=PACE),
    Level("clever", msg_as("a level of the computer", "Clever"), rating=1100, pace=PACE),
    Level("ruthless", msg_as("a level of the computer", "Ruthless"), rating=1300, pace=PACE),
)
TURN_LENGTHS = {"live": 5 * 60, "daily": 24 * 3600}
GROUP_TURN_LENGTHS = TURN_LENGTHS | {"live": 2 * 60}
GROUP = GroupPlay(
    seats=4,
    size=DEFAULT_GROUP_SIDE_SIZE,
    time_limit=GROUP_TURN_LENGTHS["live"],
    level="clever",
    computer_pace=0.7,
    rules=GROUP_RULES,
)


def _about_side_pile(usual: int) -> app_commands.locale_str:
    return app_commands.locale_str(
        msg("Cards to get rid of; fewer makes a shorter game ({usual} unless you choose)", usual=usual)
    )


def _side_piles(sizes: Sequence[int]) -> list[app_commands.Choice[int]]:
    return [
        app_commands.Choice(name=msg_plural("{count} card", "{count} cards", size), value=size)
        for size in sizes
    ]


_SIDE_PILE, _SIDE_PILES = _about_side_pile(DEFAULT_SIDE_SIZE), _side_piles(SIDE_SIZES)
_PACE = msg("How long each turn may take (live unless you choose)")
_DAILY = app_commands.Choice(name=msg("Daily: 24 hours a turn"), value="daily")

spite = app_commands.Group(name="spite", description=msg("Play Spite & Malice"))


@spite.command(description=msg("Challenge someone to Spite & Malice, or open a seat for anyone"))
@app_commands.describe(
    opponent=msg("Who to play; leave it out to offer the seat to anyone"),
    side_pile=_SIDE_PILE,
    pace=_PACE,
    rated=challenges.RATED,
)
@app_commands.choices(side_pile=_SIDE_PILES)
@app_commands.choices(pace=[app_commands.Choice(name=msg("Live: 5 minutes a turn"), value="live"), _DAILY])
@slash
async def challenge(
    request: Request,
    opponent: discord.User | None = None,
    side_pile: int = DEFAULT_SIDE_SIZE,
    pace: str = "live",
    rated: bool = True,
) -> None:
    game = request.app.games[NAME]
    if opponent and challenges.is_this_bot(request, opponent):
        await challenges.play_computer(request, game, LEVELS[0], side_pile, rated=rated)
    else:
        await challenges.challenge(request, game, opponent, side_pile, TURN_LENGTHS[pace], rated=rated)


@spite.command(description=msg("Play Spite & Malice against the computer"))
@app_commands.describe(level=msg("How well it plays (Average unless you choose)"), side_pile=_SIDE_PILE)
@app_commands.choices(level=challenges.level_choices(LEVELS))
@app_commands.choices(side_pile=_SIDE_PILES)
@slash
async def computer(request: Request, level: str = LEVELS[0].key, side_pile: int = DEFAULT_SIDE_SIZE) -> None:
    game = request.app.games[NAME]
    await challenges.play_computer(request, game, game.level(level), side_pile)


@spite.command(description=msg("Open a table for three to six, or for two teams; computers fill free seats"))
@app_commands.describe(
    seats=msg("How many play, from 3 to 6 (4 unless you choose)"),
    partners=msg("True for two teams of two"),
    side_pile=_about_side_pile(GROUP.size),
    pace=_PACE,
    level=msg("How well the computers play (Clever unless you choose)"),
)
@app_commands.choices(side_pile=_side_piles(GROUP_SIDE_SIZES))
@app_commands.choices(
    pace=[app_commands.Choice(name=msg("Live: 2 minutes a turn"), value="live"), _DAILY],
    level=[
        app_commands.Choice(name=app_commands.locale_str(level.title), value=level.key) for level in LEVELS
    ],
)
@slash
async def table(
    request: Request,
    seats: app_commands.Range[int, GROUP_SEATS[0], GROUP_SEATS[-1]] = GROUP.seats,
    partners: bool = False,
    side_pile: int = GROUP.size,
    pace: str = "live",
    level: str = GROUP.level,
) -> None:
    if partners and seats != PARTNER_SEATS:
        raise Refusal(msg("Partners are two teams of two. Leave `seats` out, or make it 4."))
    game = request.app.games[NAME]
    terms = Terms(game, side_pile, GROUP_TURN_LENGTHS[pace], rated=False, partners=partners)
    await challenges.open_table(request, terms, seats, game.level(level))
