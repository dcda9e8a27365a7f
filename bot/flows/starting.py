"""Starting a game: against the computer, by challenge, and by taking a seat."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import discord
from discord import app_commands

from bot.flows.call import Call
from bot.flows.finding import public_screen, table_for
from bot.flows.reach import can_see
from bot.messages.frame import Frame
from bot.messages.links import go_to, has_panels, way_in
from bot.messages.notices import seat_taken
from bot.messages.route import Undelivered
from bot.messages.table_frames import table_frame
from bot.play import button_ids as ids
from bot.play.board import Button, Style, plain
from bot.play.game import Game, Level, Refusal
from bot.play.table import Table
from bot.play.terms import Terms
from bot.store import StoreError
from bot.store.records import Player, Stage
from engine.text import Text, joined, msg

RATED = msg("False for a friendly game, which changes no rating")
"""Describes a command's `rated` option."""

NOT_OPEN = msg("That challenge is no longer open.")
FORCED_PRIVATE = msg(
    "Nobody else could see that: Discord keeps my replies private, since you lack the **Use External Apps** "
    "permission here. Ask a moderator to add me to the server, or play in a DM with your friend."
)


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


async def challenge(
    call: Call, game: Game, user: discord.User | None, size: int, time_limit: int, *, rated: bool = True
) -> None:
    if user and user.id == call.visitor.user_id:
        raise Refusal(
            msg("You can't challenge yourself. Leave `opponent` out, or pick me to play the computer.")
        )
    if user and user.bot:
        raise Refusal(
            msg("That's a bot, and it can't tap buttons. Pick a person, or pick me to play the computer.")
        )
    if user and not _can_see_channel(call, user):
        raise Refusal(
            msg(
                "**{name}** can't see this channel. Challenge them somewhere they can.",
                name=plain(user.display_name),
            )
        )
    opponent = Player(user.display_name, user.id) if user else None
    await invite(call, game, opponent, size, time_limit, rated=rated)


def _can_see_channel(call: Call, user: discord.User | discord.Member) -> bool:
    """As far as the command's options tell. Only a member of the server comes as a `Member`."""
    if not isinstance(user, discord.Member):
        return call.interaction.guild_id is None
    return user.resolved_permissions is None or user.resolved_permissions.view_channel


async def _quiet_if_unwanted(call: Call, frame: Frame, opponent_id: int) -> Frame:
    """The challenge without its ping, if the opponent has asked for none or has just had one."""
    host, challenger = call.host, call.visitor.user_id
    wanted = host.store.people.wants_ping(opponent_id, challenger, host.clock.now())
    if not await call.reply.in_time(wanted, private=False):
        why = msg("Sent quietly, as they wish.")
    elif not (host.pings_by_pair.take((challenger, opponent_id)) and host.pings_by_target.take(opponent_id)):
        why = msg("Sent quietly: they were pinged a moment ago.")
    else:
        return frame
    return replace(frame, text=joined("\n-# ", [frame.text, why]), pings=())


async def _with_role_ping(call: Call, frame: Frame) -> Frame:
    """The open seat with a ping for the server's role, unless it has none or pinged it a short while ago."""
    clubs, place = call.host.store.clubs, call.visitor.place
    if place.guild_id and place.bot_present and (role := clubs.copy.settings(place.guild_id).seat_role):
        with suppress(StoreError):  # the seat is open all the same
            if await call.reply.in_time(
                clubs.claim_role_ping(place.guild_id, call.host.clock.now()), private=False
            ):
                return replace(frame, text=joined(" ", [f"<@&{role}>", frame.text]), role_pings=(role,))
    return frame


async def invite(
    call: Call, game: Game, opponent: Player | None, size: int, time_limit: int, *, rated: bool = True
) -> None:
    host, visitor = call.host, call.visitor
    if call.interaction.context.dm_channel:
        raise Refusal(
            msg(
                "Only you and I are in this DM. Start a game with a person in a server, "
                "or in your DM with them."
            )
        )
    offering = host.lobby.offer(Terms(game, size, time_limit, rated), visitor, opponent)
    table = await call.reply.in_time(offering, private=False)
    if table.record.seat_of(visitor.user_id) != 0:  # the same game was on offer already
        await join(call, table)
        return
    frame = table_frame(table)
    if opponent and opponent.user_id:
        frame = await _quiet_if_unwanted(call, frame, opponent.user_id)
    else:
        frame = await _with_role_ping(call, frame)
    try:
        await call.reply.send(frame, private=False)
    except Undelivered:
        table.cancel(0)
        raise
    if call.reply.is_private:
        table.cancel(0)
        await call.reply.replace(Frame(FORCED_PRIVATE))
        return
    route = call.reply.handed_over()
    if screens := host.screens.get(table.id):
        if table.record.message_id is None:  # a quick click can have told us already
            screens.post(visitor.place, route.message_id, route)
        if opponent is None or table.record.stage is Stage.LIVE:
            screens.public.writer.refresh()  # only now is there a link to show, or it is taken already


async def accept(call: Call, game_id: str) -> None:
    """Accept and Join."""
    table = table_for(call, game_id, missing=NOT_OPEN)
    if table.record.stage is Stage.LIVE:  # taken from elsewhere, perhaps with no way to edit this message
        await call.host.screens[game_id].borrow_token(call.reply, call.interaction)
    call.host.lobby.require_seat(table, call.visitor)
    await public_screen(call, table).answer(call.reply)
    await _sit_down(call, table)


async def join_from_list(call: Call, game_id: str) -> None:
    await join(call, table_for(call, game_id, missing=NOT_OPEN))


async def join(call: Call, table: Table) -> None:
    """Take a seat from somewhere other than its message."""
    call.host.lobby.require_seat(table, call.visitor)
    await call.reply.think(private=True)
    await _sit_down(call, table)
    row = [go_to(table.record)]
    text: str = msg(
        "You're playing **{name}** at {game} in {channel}.",
        name=table.names[0],
        game=table.game.title,
        channel=f"<#{table.record.place.channel_id}>",
    )
    if can_see(call, table.record.place) is False:
        text = joined(" ", [text, msg("You can't see that channel, so bring the table here.")])
        row = [Button(ids.TABLE.id(table.id), msg("Bring it here"), Style.GREEN)]
    await call.reply.send(Frame(text, [[way_in(table), *row] if has_panels(table) else row]))


async def _sit_down(call: Call, table: Table) -> None:
    maker_is_away = call.host.lobby.maker_is_away(table)
    async with call.host.threads.housing(table):
        await call.host.lobby.accept(table, call.visitor)
    if screens := call.host.screens.get(table.id):
        screens.check_permissions(call.interaction)
        screens.pings.seen(1)
        if maker_is_away and table.preferences[0].pings and table.record.place.bot_present:
            screens.pings.call_now(0, seat_taken(table))
    for seat in table.people:
        await note_lesson_offered(call, table, seat)


async def decline(call: Call, game_id: str) -> None:
    table = await _call_off(call, game_id, 1, msg("Only the person who was challenged can decline."))
    challenger = table.record.players[0].user_id or 0
    await call.host.store.people.note_decline(call.visitor.user_id, challenger, call.host.clock.now())


async def withdraw(call: Call, game_id: str) -> None:
    await _call_off(call, game_id, 0, msg("Only the challenger can withdraw it."))


async def _call_off(call: Call, game_id: str, seat: int, refusal: str) -> Table:
    table = table_for(call, game_id, missing=NOT_OPEN)
    if table.record.seat_of(call.visitor.user_id) != seat:
        raise Refusal(refusal)
    await public_screen(call, table).answer(call.reply)
    if table.record.stage is Stage.LIVE:
        raise Refusal(msg("The game has already begun. **Leave** ends it."))
    table.cancel(seat)
    await table.ledger.stored()
    return table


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


async def note_lesson_offered(call: Call, table: Table, seat: int) -> None:
    """This table has a button for the lesson if it is the person's first, and no later one will."""
    user_id, preferences = table.record.players[seat].user_id, table.preferences[seat]
    if user_id and not preferences.lesson_offered:
        with suppress(StoreError):  # the game has begun, which is what they asked for
            await call.host.set_preferences(user_id, replace(preferences, lesson_offered=True))
