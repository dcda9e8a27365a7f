"""`/spite challenge` and `/spite computer`."""

import discord
from discord import app_commands

from bot.core.request import Request, slash
from bot.features import challenges
from bot.table.game import Level
from engine.spite_malice.rules import DEFAULT_SIDE_SIZE, SIDE_SIZES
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

_SIDE_PILE = app_commands.locale_str(
    msg(
        "Cards to get rid of; fewer makes a shorter game ({usual} unless you choose)", usual=DEFAULT_SIDE_SIZE
    )
)
_SIDE_PILES = [
    app_commands.Choice(name=msg_plural("{count} card", "{count} cards", size), value=size)
    for size in SIDE_SIZES
]

spite = app_commands.Group(name="spite", description=msg("Play Spite & Malice"))


@spite.command(description=msg("Challenge someone to Spite & Malice, or open a seat for anyone"))
@app_commands.describe(
    opponent=msg("Who to play; leave it out to offer the seat to anyone"),
    side_pile=_SIDE_PILE,
    pace=msg("How long each turn may take (live unless you choose)"),
    rated=challenges.RATED,
)
@app_commands.choices(side_pile=_SIDE_PILES)
@app_commands.choices(
    pace=[
        app_commands.Choice(name=msg("Live: 5 minutes a turn"), value="live"),
        app_commands.Choice(name=msg("Daily: 24 hours a turn"), value="daily"),
    ],
)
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
