"""Starting a game against the computer, and all else that a game's command needs to start one."""

from collections.abc import Sequence

import discord
from discord import app_commands

from bot.flows.call import Call
from bot.flows.inviting import challenge, invite
from bot.flows.joining import accept, decline, join, withdraw
from bot.flows.lesson_offer import note_lesson_offered
from bot.play.game import Game, Level
from bot.play.table import Table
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


def is_this_bot(call: Call, user: discord.User) -> bool:
    return call.host.client.user is not None and user.id == call.host.client.user.id


async def play_computer(call: Call, game: Game, level: Level, size: int, *, rated: bool = True) -> None:
    lobby, visitor = call.host.lobby, call.visitor
    lobby.require_room(visitor.user_id, visitor.place, game=game, opponent=level.player)
    await call.reply.think(private=False)
    table = await lobby.play_computer(visitor, game, level, size, rated=rated)
    async with call.host.threads.housing(table):
        show_table(call, table)
    await note_lesson_offered(call, table, 0)


def show_table(call: Call, table: Table, clicked: int | None = None) -> None:
    """Make the reply, which is still "thinking", the table's public message; or else the clicked one."""
    route, screens = call.reply.handed_over(), call.host.screens[table.id]
    screens.post(call.visitor.place, clicked or route.message_id, route)
    screens.check_permissions(call.interaction)
    screens.public.writer.refresh()


async def start_easiest(call: Call, game_name: str, instead_of: str = "") -> None:
    """Play the easiest level; in place of the caller's game `instead_of`, unless that has begun."""
    game, host = call.host.game(game_name), call.host
    old = host.lobby.tables.get(instead_of)
    if old and old.record.seat_of(call.visitor.user_id) == 0 and old.record.origin is None and old.untouched:
        await _swap_for_easiest(call, old)
    else:
        await play_computer(call, game, game.levels[0], game.default_size)


async def _swap_for_easiest(call: Call, old: Table) -> None:
    """The old game leaves no result. Its message shows the new table, or leads to it."""
    lobby, visitor, game, record = call.host.lobby, call.visitor, old.game, old.record
    lobby.require_room(visitor.user_id, visitor.place, besides=old, game=game, opponent=record.players[1])
    screen, in_place = call.host.screens[old.id].public, call.message.id == record.message_id
    screen.abandon()
    old.discard()
    await (call.reply.acknowledge() if in_place else call.reply.think(private=False))
    table = await lobby.play_computer(visitor, game, game.levels[0], record.size, rated=not record.friendly)
    table.offers_lesson = in_place
    async with call.host.threads.housing(table, before=record.place):
        show_table(call, table, record.message_id if in_place else None)
    if not in_place:
        screen.retire(call.host.screens[table.id].signpost())
