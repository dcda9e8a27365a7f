"""`/club void`: a moderator strikes a game from the server's season."""

import discord
from discord import app_commands

from bot.chat.buttons import WORD, ButtonKind
from bot.chat.frame import Frame, question
from bot.chat.markup import timestamp
from bot.chat.refusal import Refusal
from bot.core.request import Request, slash
from bot.features.club import (
    CLUB_COMMAND,
    ActionKind,
    described,
    log_action,
    moderated_server,
    require_not_own,
)
from bot.features.seasons.scoring import open_season_of, remove_game
from bot.table.messages.links import link_to
from bot.table.records import GameRecord, Stage
from bot.table.storage.voiding import id_in
from engine.text import joined, msg

CLUB_VOID = ButtonKind[str]("club-void", WORD)

NOT_IN_SEASON = msg(
    "That game isn't in this server's running season. "
    "It may be unrated, against the computer, or void already."
)


async def _voidable(request: Request, guild: discord.Guild, pasted: str) -> GameRecord:
    """Another server's game is as unknown as one that doesn't exist."""
    if not (id_start := id_in(pasted)):
        raise Refusal(msg("Give the game's id: the 8 letters and digits in the small print of its result."))
    found = [
        each
        for each in await request.app.stored_games.starting_with(id_start)
        if each.place.guild_id == guild.id
    ]
    if len(found) != 1 or found[0].stage is not Stage.OVER:
        raise Refusal(msg("No finished game of this server has the id `{id}`.", id=id_start))
    require_not_own(request.visitor.user_id, found[0])
    if not await request.app.database.read(lambda c: open_season_of(c, found[0])):
        raise Refusal(NOT_IN_SEASON)
    return found[0]


@CLUB_COMMAND.command(name="void", description=msg("Strike a game from this server's season"))
@app_commands.describe(game=msg("The id in the small print of its result"))
@slash
async def ask_to_void(request: Request, game: app_commands.Range[str, 1, 300]) -> None:
    guild = moderated_server(request)
    await request.reply.think(private=True)
    record = await _voidable(request, guild, game)
    asked = msg("Strike this game from the season? **This can't be undone.** Ratings stay as they are.")
    which = joined(
        " · ", [described(request.app.game(record.game), record), timestamp(record.ended_at or 0, "f")]
    )
    text = joined("\n", [asked, which, link_to(record)])
    await request.reply.send(question(text, CLUB_VOID.id(record.id), msg("Void the game"), msg("Cancel")))


async def void(request: Request, game_id: str) -> None:
    guild = moderated_server(request)
    await request.reply.acknowledge()
    record = await _voidable(request, guild, game_id)
    if not await request.app.database.transact(lambda c: remove_game(c, record), alone=True):
        raise Refusal(NOT_IN_SEASON)
    await log_action(request, guild, ActionKind.VOID, None, record)
    if struck := await request.app.stored_games.load(record.id):
        await request.app.results.redraw(struck)
    await request.reply.replace(Frame(msg("The game is struck from the season.")))
