"""`/spit`."""

import discord
from discord import app_commands

from bot.chat.refusal import Refusal
from bot.core.request import Request, slash
from bot.features import challenges
from bot.games.spit.levels import LEVELS, NAME, TIME_LIMIT
from engine.spit.rules import DEFAULT_MOVE_LIMIT, MAX_MOVE_LIMIT, MIN_MOVE_LIMIT
from engine.text import msg


@app_commands.command(description=msg("Race the computer, or a friend, to get rid of your cards"))
@app_commands.describe(
    level=msg("How fast the computer is (Medium unless you choose)"),
    move_limit=app_commands.locale_str(
        msg(
            "After this many moves the fewest cards wins ({usual} unless you choose)",
            usual=DEFAULT_MOVE_LIMIT,
        )
    ),
    opponent=msg("Challenge someone instead of the computer"),
    open_seat=msg("Offer a seat to whoever joins first"),
    rated=challenges.RATED,
)
@app_commands.choices(level=challenges.level_choices(LEVELS))
@slash
async def spit(
    request: Request,
    level: str | None = None,
    move_limit: app_commands.Range[int, MIN_MOVE_LIMIT, MAX_MOVE_LIMIT] = DEFAULT_MOVE_LIMIT,
    opponent: discord.User | None = None,
    open_seat: bool = False,
    rated: bool = True,
) -> None:
    game = request.app.games[NAME]
    if opponent and open_seat:
        raise Refusal(msg("Choose either an `opponent` or an `open_seat`, not both."))
    if not open_seat and (opponent is None or challenges.is_this_bot(request, opponent)):
        await challenges.play_computer(request, game, game.level(level or "medium"), move_limit, rated=rated)
    elif level:
        raise Refusal(msg("`level` is the computer's speed. Leave it out to play a person."))
    else:
        await challenges.challenge(request, game, opponent, move_limit, TIME_LIMIT, rated=rated)
