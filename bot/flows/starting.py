"""Starting a game: against the computer, by challenge, and by taking a seat."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import discord
from discord import app_commands

from bot.flows.call import Call
from bot.flows.finding import public_screen, table_for
from bot.messages.frame import Frame
from bot.messages.links import go_to, has_panels, way_in
from bot.messages.route import Undelivered
from bot.messages.table_frames import table_frame
from bot.play.game import Game, Level, Refusal
from bot.play.table import Table
from bot.store import StoreError
from bot.store.records import Player, Stage


def level_choices(levels: Sequence[Level]) -> list[app_commands.Choice[str]]:
    return [
        app_commands.Choice(
            name=f"{level.title} ({level.rating or 'matches your pace, unrated'})", value=level.key
        )
        for level in levels
    ]


def is_this_bot(call: Call, user: discord.User) -> bool:
    return call.host.client.user is not None and user.id == call.host.client.user.id


async def play_computer(call: Call, game: Game, level: Level, size: int) -> None:
    lobby, visitor = call.host.lobby, call.visitor
    lobby.require_room(visitor.user_id, visitor.place)
    await call.reply.think(private=False)
    table = await lobby.play_computer(visitor, game, level, size)
    show_table(call, table)
    await _note_lesson_offered(call, table, 0)


def show_table(call: Call, table: Table) -> None:
    """Make the reply, which is still "thinking", the table's public message."""
    route, screens = call.reply.handed_over(), call.host.screens[table.id]
    screens.post(call.visitor.place, route.message_id, route)
    screens.check_permissions(call.interaction)
    screens.public.writer.refresh()


async def challenge(call: Call, game: Game, user: discord.User | None, size: int, time_limit: int) -> None:
    if user and user.id == call.visitor.user_id:
        raise Refusal("You can't challenge yourself. Leave `opponent` out, or pick me to play the computer.")
    if user and user.bot:
        raise Refusal(
            "That's a bot, and it can't tap buttons. Pick a person, or pick me to play the computer."
        )
    await invite(call, game, Player(user.display_name, user.id) if user else None, size, time_limit)


async def invite(call: Call, game: Game, opponent: Player | None, size: int, time_limit: int) -> None:
    host, visitor = call.host, call.visitor
    if call.interaction.context.dm_channel:
        raise Refusal(
            "Only you and I are in this DM. Start a game with a person in a server, or in your DM with them."
        )
    table = await call.reply.in_time(
        host.lobby.challenge(visitor, game, opponent, size, time_limit), private=False
    )
    if table.record.seat_of(visitor.user_id) == 1:  # they challenged each other
        await join(call, table)
        return
    frame = table_frame(table)
    if frame.pings and not (
        host.pings_by_pair.take((visitor.user_id, frame.pings)) and host.pings_by_target.take(frame.pings)
    ):
        frame = replace(
            frame, text=f"{frame.text}\n-# Sent quietly: they were pinged a moment ago.", pings=()
        )
    try:
        await call.reply.send(frame, private=False)
    except Undelivered:
        table.cancel(0)
        raise
    route = call.reply.handed_over()
    if screens := host.screens.get(table.id):
        if table.record.message_id is None:  # a quick click can have told us already
            screens.post(visitor.place, route.message_id, route)
        if opponent is None or table.record.stage is Stage.LIVE:
            screens.public.writer.refresh()  # only now is there a link to show, or it is taken already


async def accept(call: Call, game_id: str) -> None:
    """Accept and Join."""
    table = table_for(call, game_id, missing="That challenge is no longer open.")
    call.host.lobby.require_seat(table, call.visitor)
    await public_screen(call, table).answer(call.reply)
    await _sit_down(call, table)


async def join(call: Call, table: Table) -> None:
    """Take a seat from somewhere other than its message."""
    call.host.lobby.require_seat(table, call.visitor)
    await call.reply.think(private=True)
    await _sit_down(call, table)
    row = [go_to(table.record)]
    text = f"You're playing **{table.names[0]}** at {table.game.title} in <#{table.record.place.channel_id}>."
    await call.reply.send(Frame(text, [[way_in(table), *row] if has_panels(table) else row]))


async def _sit_down(call: Call, table: Table) -> None:
    await call.host.lobby.accept(table, call.visitor)
    if screens := call.host.screens.get(table.id):
        screens.check_permissions(call.interaction)
        screens.pings.seen(1)
    for seat in table.people:
        await _note_lesson_offered(call, table, seat)


async def decline(call: Call, game_id: str) -> None:
    await _call_off(call, game_id, 1, "Only the person who was challenged can decline.")


async def withdraw(call: Call, game_id: str) -> None:
    await _call_off(call, game_id, 0, "Only the challenger can withdraw it.")


async def _call_off(call: Call, game_id: str, seat: int, refusal: str) -> None:
    table = table_for(call, game_id, missing="That challenge is no longer open.")
    if table.record.seat_of(call.visitor.user_id) != seat:
        raise Refusal(refusal)
    await public_screen(call, table).answer(call.reply)
    if table.record.stage is Stage.LIVE:
        raise Refusal("The game has already begun. **Leave** ends it.")
    table.cancel(seat)
    await table.ledger.stored()


async def start_easiest(call: Call, game_name: str, instead_of: str = "") -> None:
    """After a lesson, it takes the place of the game that offered the lesson, unless that has begun."""
    game, visitor = call.host.game(game_name), call.visitor
    table = call.host.lobby.in_channel(visitor.user_id, visitor.place)
    if table and table.id == instead_of and table.untouched:
        table.leave(0)
    await play_computer(call, game, game.levels[0], game.default_size)


async def _note_lesson_offered(call: Call, table: Table, seat: int) -> None:
    """This table has a button for the lesson if it is the person's first, and no later one will."""
    user_id, preferences = table.record.players[seat].user_id, table.preferences[seat]
    if user_id and not preferences.lesson_offered:
        with suppress(StoreError):  # the game has begun, which is what they asked for
            await call.host.set_preferences(user_id, replace(preferences, lesson_offered=True))
