"""Making a challenge or opening a seat, and whom that pings."""

from contextlib import suppress
from dataclasses import replace

import discord

from bot.flows.call import Call
from bot.flows.joining import join
from bot.messages.frame import Frame
from bot.messages.route import Undelivered
from bot.messages.table_frames import table_frame
from bot.play.board import plain
from bot.play.game import Game, Refusal
from bot.play.terms import Terms
from bot.store import StoreError
from bot.store.records import Player, Stage
from engine.text import joined, msg

FORCED_PRIVATE = msg(
    "Nobody else could see that: Discord keeps my replies private, since you lack the **Use External Apps** "
    "permission here. Ask a moderator to add me to the server, or play in a DM with your friend."
)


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
    try:
        if opponent and opponent.user_id:
            frame = await _quiet_if_unwanted(call, frame, opponent.user_id)
        else:
            frame = await _with_role_ping(call, frame)
        await call.reply.send(frame, private=False)
    except (StoreError, Undelivered):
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
