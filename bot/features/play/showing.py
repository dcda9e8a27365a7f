"""Showing a game again: a private panel, or the table in this or another channel."""

from bot.chat.frame import Frame
from bot.chat.refusal import Refusal
from bot.core.finding import live_table, public_screen, seat_at, table_for
from bot.core.posting import FORCED_PRIVATE, show_private_table, show_table
from bot.core.reach import can_see, is_hidden_from_bot
from bot.core.request import Request
from bot.features.threads import TableThreads
from bot.table.directory import server_or_dm
from bot.table.messages.links import go_to, has_panels
from bot.table.records import Stage
from bot.table.table import Table
from engine.game import Seat
from engine.text import msg


async def open_hand(request: Request, game_id: str) -> None:
    if table := await live_table(request, game_id):
        seat = seat_at(request, table)
        if table.record.private:
            await show_private_table(request, game_id)
            return
        await request.app.sessions[game_id].borrow_token(request.reply, request.interaction)
        await _show_panel(request, table, seat)


async def come_back(request: Request, game_id: str) -> None:
    """I'm back. Away from the message with the caller's cards, it also opens their hand."""
    if not (table := await live_table(request, game_id)):
        return
    seat, session = seat_at(request, table), request.app.sessions[game_id]
    table.come_back(seat)
    if has_panels(table) and not request.message.flags.ephemeral:
        await open_hand(request, game_id)
        return
    screen = session.panel(seat, request.message.id) if has_panels(table) else public_screen(request, table)
    session.visited(seat, request.interaction)
    await screen.answer(request.reply, screen.writer.refresh)


async def _show_panel(request: Request, table: Table, seat: Seat, remark: str = "") -> None:
    session = request.app.sessions.get(table.id)
    if session is None or table.record.stage is not Stage.LIVE:
        raise Refusal(msg("That game isn't being played just now."))
    session.visited(seat, request.interaction)
    route = await request.reply.private_message()
    panel = session.panel(seat, route.message_id)
    panel.remark = remark
    panel.writer.offer(route)
    panel.writer.refresh()


async def repost(request: Request, game_id: str) -> None:
    """Post the caller's game again, here; or if it may not move here, lead the caller to it."""
    table, place = table_for(request, game_id), request.visitor.place
    seat = seat_at(request, table)
    if table.record.private:
        await show_private_table(request, game_id)
        return
    if not await _may_post_here(request, table, seat):
        stays = msg(
            "The table stays in {channel}. To move it here, both of you run `/table` here.",
            channel=f"<#{table.record.place.channel_id}>",
        )
        if table.record.is_group or request.app.part(TableThreads).keeps_under(table, request.visitor.place):
            stays = msg("Your table is in {channel}.", channel=f"<#{table.record.place.channel_id}>")
        if has_panels(table) and table.record.stage is Stage.LIVE:
            both, everyone = msg("To move it, both use `/table`"), msg("To move it, all use `/table`")
            await _show_panel(request, table, seat, everyone if table.record.is_group else both)
        else:
            await request.reply.send(Frame(stays, [[go_to(table)]]))
        return
    await request.reply.think(private=False)
    table = table_for(request, game_id)
    if request.reply.is_private and table.between_people:
        raise Refusal(FORCED_PRIVATE)
    if place.channel_id != table.record.place.channel_id:
        _require_room_here(request, table)
    async with request.app.part(TableThreads).placing(table):
        show_table(request, table)
        request.app.sessions[game_id].visited(seat, request.interaction)


def _require_room_here(request: Request, table: Table) -> None:
    request.app.lobby.require_welcome(request.visitor.user_id, request.visitor.place)
    if table.record.stage is Stage.LIVE and table.record.origin is None and not table.record.is_group:
        visitor, opponent = request.visitor, table.record.players[1 - seat_at(request, table)]
        request.app.lobby.require_room(
            visitor.user_id, visitor.place, besides=table, game=table.game, opponent=opponent
        )


async def _may_post_here(request: Request, table: Table, seat: Seat) -> bool:
    here, session = request.visitor.place, request.app.sessions[table.id]
    if here.channel_id == table.record.place.channel_id:
        return True
    if server_or_dm(here) != server_or_dm(table.record.place) or not table.seats(request.visitor.user_id):
        return False
    if (
        request.app.part(TableThreads).keeps_under(table, request.visitor.place)
        and not await session.find_out_if_gone()
    ):
        return False
    _require_room_here(request, table)
    if table.record.stage is Stage.OPEN:
        return len(table.people) == 1 or not table.record.is_group or await session.find_out_if_gone()
    if not table.between_people:
        return True
    there = table.record.place
    gone = not is_hidden_from_bot(request, there) and (
        can_see(request, there) is False or await session.find_out_if_gone()
    )
    playing = [each for each in table.people if each not in table.kept]
    return session.consent.request(seat, playing, here.channel_id, table_is_gone=gone)
