"""`/tournament`."""

from collections.abc import Sequence

import discord
from discord import app_commands

from bot.chat import languages
from bot.chat.refusal import Refusal
from bot.core.feature import PICKS_GAME
from bot.core.request import Request, slash
from bot.features.tournaments import requests
from bot.table.game import Game
from engine.text import joined, msg, msg_as, translated

FEW = 5
"""Sizes that are listed one by one. More are given as a range."""


@app_commands.command(
    description=msg("Open a knockout for 3 to 32 people, which then runs itself"), extras=PICKS_GAME
)
@app_commands.describe(
    game=msg("Which game"),
    pace=msg("Live for one evening, or a move a day (live unless you choose)"),
    size=msg("Each game's move limit or side pile (short unless you choose)"),
)
@app_commands.choices(
    pace=[
        app_commands.Choice(name=msg_as("a pace: minutes for a turn", "Live"), value="live"),
        app_commands.Choice(name=msg_as("a pace: a day for a turn", "Daily"), value="daily"),
    ]
)
@slash
async def tournament(request: Request, game: str, pace: str = "live", size: int | None = None) -> None:
    chosen = request.app.game(game)
    if pace not in chosen.paces:
        raise Refusal(msg("{game} can't be played at that pace.", game=chosen.title))
    sizes = _sizes(chosen)
    if size is not None and size not in sizes:
        listed = joined(", ", map(str, sizes)) if len(sizes) <= FEW else f"{sizes[0]}–{sizes[-1]}"
        raise Refusal(msg("For {game}, `size` can be {sizes}.", game=chosen.title, sizes=listed))
    await requests.open_sign_up(request, chosen, pace, size or chosen.event_size or chosen.default_size)


def _sizes(game: Game) -> Sequence[int]:
    return game.sizes or [game.default_size]


@tournament.autocomplete("size")
async def suggest_sizes(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[int]]:
    request = Request.of(interaction)
    if not (game := request.app.games.get(interaction.namespace.game or "")):
        return []
    sizes = _sizes(game)
    if typed.isdecimal() and int(typed) in sizes:
        sizes = [int(typed)]
    elif len(sizes) > FEW:
        sizes = sorted({sizes[0], game.event_size or game.default_size, game.default_size, sizes[-1]})
    catalog = languages.catalog(await request.app.languages.private(request.visitor.user_id))
    return [
        app_commands.Choice(name=translated(game.describe_size(size), catalog), value=size) for size in sizes
    ]
