"""Starting a game against the computer, and all else that a game's command needs to start one."""

from collections.abc import Sequence

import discord
from discord import app_commands

from bot.core.request import Request
from bot.features.challenges.inviting import challenge, invite
from bot.features.challenges.joining import accept, decline, join, withdraw
from bot.features.learn.offer import note_lesson_offered
from bot.table.game import Game, Level
from bot.table.table import Table
from engine.text import Text, msg

__all__ = [
    "RATED",
    "accept",
    "challenge",
    "decline",
    "invite",
    "is_this_bot",
    "join",
    "level_choices",
    "play_computer",
    "show_table",
    "start_easiest",
    "withdraw",
]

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
    async with request.app.threads.placing(table):
        show_table(request, table)
    await note_lesson_offered(request, table, 0)


def show_table(request: Request, table: Table, clicked: int | None = None) -> None:
    """Make the reply, which is still "thinking", the table's public message; or else the clicked one."""
    route, screens = request.reply.handed_over(), request.app.screens[table.id]
    screens.post(request.visitor.place, clicked or route.message_id, route)
    screens.check_permissions(request.interaction)
    screens.public.writer.refresh()


async def start_easiest(request: Request, game_name: str, instead_of: str = "") -> None:
    """Play the easiest level; in place of the caller's game `instead_of`, unless that has begun."""
    game, app = request.app.game(game_name), request.app
    old = app.lobby.tables.get(instead_of)
    if (
        old
        and old.record.seat_of(request.visitor.user_id) == 0
        and old.record.origin is None
        and old.untouched
    ):
        await _swap_for_easiest(request, old)
    else:
        await play_computer(request, game, game.levels[0], game.default_size)


async def _swap_for_easiest(request: Request, old: Table) -> None:
    """The old game leaves no result. Its message shows the new table, or leads to it."""
    lobby, visitor, game, record = request.app.lobby, request.visitor, old.game, old.record
    lobby.require_room(visitor.user_id, visitor.place, besides=old, game=game, opponent=record.players[1])
    screen, in_place = request.app.screens[old.id].public, request.message.id == record.message_id
    screen.abandon()
    old.discard()
    await (request.reply.acknowledge() if in_place else request.reply.think(private=False))
    table = await lobby.play_computer(visitor, game, game.levels[0], record.size, rated=not record.friendly)
    table.offers_lesson = in_place
    async with request.app.threads.placing(table, before=record.place):
        show_table(request, table, record.message_id if in_place else None)
    if not in_place:
        screen.replace_with(request.app.screens[table.id].moved_notice())
