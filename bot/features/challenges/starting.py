"""Starting a game against the computer."""

from collections.abc import Sequence

import discord
from discord import app_commands

from bot.chat.buttons import Button
from bot.chat.refusal import Refusal
from bot.core.posting import note_first_game, show_table
from bot.core.request import Request
from bot.features.threads import TableThreads
from bot.table import button_ids as ids
from bot.table.game import Game, Level
from bot.table.local_game import LocalGame
from bot.table.records import Stage
from bot.table.table import Table
from engine.game import Seat
from engine.text import Text, msg

RATED = msg("False for a friendly game, which changes no rating")
"""Describes a command's `rated` option."""


def level_choices(levels: Sequence[Level]) -> list[app_commands.Choice[str]]:
    return [
        app_commands.Choice(
            name=Text("{level} ({rating})", {"level": level.title, "rating": level.rating})
            if level.rating
            else msg("{level} (matches your pace, unrated)", level=level.title),
            value=level.key,
        )
        for level in levels
    ]


def is_this_bot(request: Request, user: discord.User) -> bool:
    return request.app.client.user is not None and user.id == request.app.client.user.id


async def play_computer(request: Request, game: Game, level: Level, size: int, *, rated: bool = True) -> None:
    lobby, visitor = request.app.lobby, request.visitor
    lobby.require_room(visitor.user_id, visitor.place, game=game, opponent=level.player)
    await request.reply.think(private=False)
    table = await lobby.play_computer(visitor, game, level, size, rated=rated)
    async with request.app.part(TableThreads).placing(table):
        show_table(request, table)
    await note_first_game(request.app, table)


async def start_easiest(request: Request, game_name: str, instead_of: str = "") -> None:
    """Play the easiest level, on the terms of the table `instead_of`. It replaces an untouched game."""
    game, app = request.app.game(game_name), request.app
    old = app.lobby.tables.get(instead_of)
    if (
        old
        and old.record.seat_of(request.visitor.user_id) == 0
        and old.record.origin is None
        and old.untouched
    ):
        await _swap_for_easiest(request, old)
    elif old and old.record.stage is Stage.OPEN:
        await play_computer(request, game, game.levels[0], old.record.size, rated=not old.record.friendly)
    elif old and old.between_people and old.seats(request.visitor.user_id):
        raise Refusal(msg("Your seat has just been taken, so you have a person to play. `/table` shows it."))
    else:
        await play_computer(request, game, game.levels[0], game.default_size)


async def _swap_for_easiest(request: Request, old: Table) -> None:
    """The old game leaves no result. Its message shows the new table, or leads to it."""
    lobby, visitor, game, record = request.app.lobby, request.visitor, old.game, old.record
    lobby.require_room(visitor.user_id, visitor.place, besides=old, game=game, opponent=record.players[1])
    screen, in_place = request.app.sessions[old.id].public, request.message.id == record.message_id
    screen.abandon()
    old.discard()
    await (request.reply.acknowledge() if in_place else request.reply.think(private=False))
    table = await lobby.play_computer(visitor, game, game.levels[0], record.size, rated=not record.friendly)
    table.is_first_game = in_place
    async with request.app.part(TableThreads).placing(table, before=record.place):
        show_table(request, table, record.message_id if in_place else None)
    if not in_place:
        screen.replace_with(request.app.sessions[table.id].moved_notice())


def easier_button(table: LocalGame, _panel: Seat | None) -> list[Button]:
    """Offers the easiest level in someone's first game against a harder one."""
    easiest, record = table.game.levels[0], table.record
    if not table.is_first_game or record.origin or record.is_group or record.level in (None, easiest.key):
        return []
    label = msg("Try {level}", level=easiest.title)
    return [Button(ids.START_INSTEAD.id(record.game, table.id), label, disabled=not table.untouched)]
