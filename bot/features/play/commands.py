"""`/play`, `/table` and `/leave`."""

from collections.abc import Awaitable, Callable

import discord
from discord import app_commands

from bot.chat.refusal import Refusal
from bot.core.finding import candidates, meant_table
from bot.core.reach import is_cut_off
from bot.core.request import Request, slash
from bot.features.play import leaving, playing, showing, suggestions
from bot.table import button_ids as ids
from engine.text import msg

MOST_CHOICES = 25
LONGEST_CHOICE = 100
LONGEST_MOVE = 70
"""Short enough to fit in the id of a button that asks which game is meant."""


class LeaveQuestions(list[Callable[[Request], Awaitable[bool]]]):
    """Each may ask about something other than a game that `/leave` could mean, and say if that is all."""


@app_commands.command(description=msg("Make a move by typing it"))
@app_commands.describe(move=msg("Pick from the list, or type something like 9h, side or drop q 3"))
@slash
async def play(request: Request, move: app_commands.Range[str, 1, LONGEST_CHOICE]) -> None:
    game_id, move = suggestions.game_named_in(request, move)
    if game_id:
        await playing.play_typed(request, game_id, move)
    elif len(move) > LONGEST_MOVE:
        raise Refusal(msg("That is too long for a move. Pick one from the list."))
    elif meant := await meant_table(
        request,
        suggestions.playable(request),
        lambda each: playing.PLAY.id(each, move.replace(":", " ") or " "),
    ):
        await playing.play_typed(request, meant.id, move)


@play.autocomplete("move")
async def suggest_moves(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    try:
        moves = suggestions.suggested(Request.of(interaction), typed) if len(typed) <= LONGEST_MOVE else {}
    except Refusal:
        moves = {}
    return [app_commands.Choice(name=words, value=value) for words, value in moves.items()][:MOST_CHOICES]


@app_commands.command(description=msg("Post your game again, here"))
@slash
async def table(request: Request) -> None:
    tables = candidates(request)
    seated = request.app.lobby.seated(request.visitor.user_id, request.visitor.place)
    tables += [each for each in seated if each not in tables and is_cut_off(request, each)]
    if meant := await meant_table(request, tables, ids.TABLE.id):
        await showing.repost(request, meant.id)


@app_commands.command(description=msg("Leave your game; it asks first"))
@slash
async def leave(request: Request) -> None:
    for ask in request.app.part(LeaveQuestions):
        if await ask(request):
            return
    if meant := await meant_table(request, candidates(request), ids.LEAVE.id):
        await leaving.ask_to_leave(request, meant.id)
