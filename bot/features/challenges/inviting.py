"""Making a challenge or opening a seat, and whom that pings."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

import discord

from bot.chat.clock import Clock
from bot.chat.frame import Frame
from bot.chat.limits import RateLimit
from bot.chat.markup import plain
from bot.chat.refusal import Refusal
from bot.chat.route import Undelivered
from bot.core.posting import FORCED_PRIVATE
from bot.core.request import Request
from bot.db.errors import StoreError
from bot.features.challenges import declines
from bot.features.challenges.joining import join
from bot.features.club import Clubs
from bot.table.game import Game
from bot.table.messages.table_frames import table_frame
from bot.table.records import Player, Stage
from bot.table.terms import Terms
from engine.text import joined, msg


class ChallengePings:
    """In ten minutes, challenges ping someone at most once from each person, and three times in all."""

    def __init__(self, clock: Clock) -> None:
        self._by_pair = RateLimit(clock, 1, 600)
        self._by_target = RateLimit(clock, 3, 600)

    def take(self, challenger_id: int, opponent_id: int) -> bool:
        return self._by_pair.take((challenger_id, opponent_id)) and self._by_target.take(opponent_id)


async def challenge(
    request: Request, game: Game, user: discord.User | None, size: int, time_limit: int, *, rated: bool = True
) -> None:
    if user and user.id == request.visitor.user_id:
        raise Refusal(
            msg("You can't challenge yourself. Leave `opponent` out, or pick me to play the computer.")
        )
    if user and user.bot:
        raise Refusal(
            msg("That's a bot, and it can't tap buttons. Pick a person, or pick me to play the computer.")
        )
    if user and not _can_see_channel(request, user):
        raise Refusal(
            msg(
                "**{name}** can't see this channel. Challenge them somewhere they can.",
                name=plain(user.display_name),
            )
        )
    opponent = [Player(user.display_name, user.id)] if user else []
    await invite(request, Terms(game, size, time_limit, rated), opponent)


def _can_see_channel(request: Request, user: discord.User | discord.Member) -> bool:
    """As far as the command's options tell. Only a member of the server comes as a `Member`."""
    if not isinstance(user, discord.Member):
        return request.interaction.guild_id is None
    return user.resolved_permissions is None or user.resolved_permissions.view_channel


async def _quiet_if_unwanted(request: Request, frame: Frame, opponent_id: int) -> Frame:
    """The challenge without its ping, if the opponent has asked for none or has just had one."""
    app, challenger = request.app, request.visitor.user_id
    silenced = app.database.read(lambda c: declines.silenced(c, opponent_id, challenger, app.clock.now()))
    if await request.reply.in_time(silenced, private=False):
        why = msg("Sent quietly, as they wish.")
    elif not app.part(ChallengePings).take(challenger, opponent_id):
        why = msg("Sent quietly: they were pinged a moment ago.")
    else:
        return frame
    return replace(frame, text=joined("\n-# ", [frame.text, why]), pings=())


async def _with_role_ping(request: Request, frame: Frame) -> Frame:
    """The open seat with a ping for the server's role, unless it has none or pinged it a short while ago."""
    clubs, place = request.app.part(Clubs), request.visitor.place
    if place.guild_id and place.bot_present and (role := clubs.settings(place.guild_id).seat_role):
        with suppress(StoreError):  # the seat is open all the same
            if await request.reply.in_time(
                clubs.claim_role_ping(place.guild_id, request.app.clock.now()), private=False
            ):
                return replace(frame, text=joined(" ", [f"<@&{role}>", frame.text]), role_pings=(role,))
    return frame


async def invite(request: Request, terms: Terms, others: Sequence[Player], rematch_of: str = "") -> None:
    """Post a challenge, an open seat or a group's table. `others` are as for `Lobby.offer`.

    `rematch_of` is the id of a group's finished game, whose people the table then waits for.
    """
    app, visitor = request.app, request.visitor
    if request.interaction.context.dm_channel:
        raise Refusal(
            msg(
                "Only you and I are in this DM. Start a game with a person in a server, "
                "or in your DM with them."
            )
        )
    table = await request.reply.in_time(app.lobby.offer(terms, visitor, others), private=False)
    if table.record.seat_of(visitor.user_id) != 0:  # the same game was on offer already
        await join(request, table)
        return
    if rematch_of:
        table.mark_as_rematch(rematch_of)
    frame, challenged = table_frame(table), others[0].user_id if others else None
    try:
        if challenged:
            frame = await _quiet_if_unwanted(request, frame, challenged)
        else:
            frame = await _with_role_ping(request, frame)
        await request.reply.send(frame, private=False)
    except (StoreError, Undelivered):
        table.cancel(0)
        raise
    if request.reply.is_private:
        table.cancel(0)
        await request.reply.replace(Frame(FORCED_PRIVATE))
        return
    route = request.reply.handed_over()
    if session := app.sessions.get(table.id):
        if table.record.message_id is None:  # a quick click can have told us already
            session.post(visitor.place, route.message_id, route)
        # Only now is there a link to the seat's message, but an edit so soon would undo a role's ping.
        if not (challenged or frame.role_pings) or table.record.stage is Stage.LIVE:
            session.public.writer.refresh()
