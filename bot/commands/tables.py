"""`/join`, `/play`, `/table` and `/leave`."""

import discord
from discord import app_commands

from bot.flows import joining, leaving, playing
from bot.flows.call import Call, slash
from bot.flows.finding import meant_table
from bot.flows.tournament.requests import ask_between_matches
from bot.play import button_ids as ids
from bot.play.game import Refusal
from engine.text import msg

MOST_CHOICES = 25
LONGEST_CHOICE = 100
LONGEST_MOVE = 70
"""Short enough to fit in the id of a button that asks which game is meant."""


@app_commands.command(description=msg("Take an open seat by its code"))
@app_commands.describe(code=msg("The code shown on the open seat"))
@slash
async def join(call: Call, code: app_commands.Range[str, 1, 20]) -> None:
    await joining.join(call, call.host.lobby.with_code(code, call.visitor.place))


@app_commands.command(description=msg("Make a move by typing it"))
@app_commands.describe(move=msg("Pick from the list, or type something like 9h, side or drop q 3"))
@slash
async def play(call: Call, move: app_commands.Range[str, 1, LONGEST_CHOICE]) -> None:
    game_id, move = playing.game_named_in(call, move)
    if game_id:
        await playing.play_typed(call, game_id, move)
    elif len(move) > LONGEST_MOVE:
        raise Refusal(msg("That is too long for a move. Pick one from the list."))
    elif meant := await meant_table(call, ids.PLAY.name, move.replace(":", " ") or " "):
        await playing.play_typed(call, meant.id, move)


@play.autocomplete("move")
async def legal_moves(interaction: discord.Interaction, typed: str) -> list[app_commands.Choice[str]]:
    try:
        moves = playing.legal_moves(Call.of(interaction), typed) if len(typed) <= LONGEST_MOVE else {}
    except Refusal:
        moves = {}
    return [app_commands.Choice(name=words, value=value) for words, value in moves.items()][:MOST_CHOICES]


@app_commands.command(description=msg("Post your game again, here"))
@slash
async def table(call: Call) -> None:
    if meant := await meant_table(call, ids.TABLE.name):
        await playing.repost(call, meant.id)


@app_commands.command(description=msg("Leave your game; it asks first"))
@slash
async def leave(call: Call) -> None:
    if not await ask_between_matches(call) and (meant := await meant_table(call, ids.LEAVE.name)):
        await leaving.ask(call, meant.id)
