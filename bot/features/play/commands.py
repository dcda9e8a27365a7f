"""`/join`, `/play`, `/table` and `/leave`."""

import discord
from discord import app_commands

from bot.core.finding import meant_table
from bot.core.request import Request, slash
from bot.features.challenges import joining
from bot.features.play import leaving, playing
from bot.features.tournaments.requests import ask_between_matches
from bot.table import button_ids as ids
from bot.table.game import Refusal
from engine.text import msg

MOST_CHOICES = 25
LONGEST_CHOICE = 100
LONGEST_MOVE = 70
"""Short enough to fit in the id of a button that asks which game is meant."""


@app_commands.command(description=msg("Take an open seat by its code"))
@app_commands.describe(code=msg("The code shown on the open seat"))
@slash
async def join(request: Request, code: app_commands.Range[str, 1, 20]) -> None:
    await joining.join(request, request.app.lobby.with_code(code, request.visitor.place))


@app_commands.command(description=msg("Make a move by typing it"))
@app_commands.describe(move=msg("Pick from the list, or type something like 9h, side or drop q 3"))
@slash
async def play(request: Request, move: app_commands.Range[str, 1, LONGEST_CHOICE]) -> None:
    game_id, move = playing.game_named_in(request, move)
    if game_id:
        await playing.play_typed(request, game_id, move)
    elif len(move) > LONGEST_MOVE:
        raise Refusal(msg("That is too long for a move. Pick one from the list."))
    elif meant := await meant_table(request, ids.PLAY.name, move.replace(":", " ") or " "):
        await playing.play_typed(request, meant.id, move)


@play.autocomplete("move")
async def legal_moves(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    try:
        moves = playing.legal_moves(Request.of(interaction), typed)
    except Refusal:
        moves = []
    return [app_commands.Choice(name=move.words, value=move.typed) for move in moves[:MOST_CHOICES]]


@app_commands.command(description=msg("Post your game again, here"))
@slash
async def table(request: Request) -> None:
    if meant := await meant_table(request, ids.TABLE.name):
        await playing.repost(request, meant.id)


@app_commands.command(description=msg("Leave your game; it asks first"))
@slash
async def leave(request: Request) -> None:
    if not await ask_between_matches(request) and (meant := await meant_table(request, ids.LEAVE.name)):
        await leaving.ask(request, meant.id)
