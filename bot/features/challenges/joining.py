"""Answering a challenge or an open seat: taking it, declining it, or withdrawing it."""

from bot.chat.frame import Frame
from bot.core.finding import public_screen, table_for
from bot.core.reach import can_see
from bot.core.request import Request
from bot.features.learn.offer import note_lesson_offered
from bot.table import button_ids as ids
from bot.table.board import Button, Style
from bot.table.game import Refusal
from bot.table.messages.links import go_to, has_panels, way_in
from bot.table.messages.notices import seat_taken
from bot.table.records import Stage
from bot.table.table import Table
from engine.text import joined, msg

NOT_OPEN = msg("That challenge is no longer open.")


async def accept(request: Request, game_id: str) -> None:
    """Accept and Join."""
    table = table_for(request, game_id, missing=NOT_OPEN)
    if table.record.stage is Stage.LIVE:  # taken from elsewhere, perhaps with no way to edit this message
        await request.app.screens[game_id].borrow_token(request.reply, request.interaction)
    request.app.lobby.require_seat(table, request.visitor)
    await public_screen(request, table).answer(request.reply)
    await _sit_down(request, table)


async def join_from_list(request: Request, game_id: str) -> None:
    await join(request, table_for(request, game_id, missing=NOT_OPEN))


async def join(request: Request, table: Table) -> None:
    """Take a seat from somewhere other than its message."""
    request.app.lobby.require_seat(table, request.visitor)
    await request.reply.think(private=True)
    await _sit_down(request, table)
    row = [go_to(table.record)]
    text: str = msg(
        "You're playing **{name}** at {game} in {channel}.",
        name=table.names[0],
        game=table.game.title,
        channel=f"<#{table.record.place.channel_id}>",
    )
    if can_see(request, table.record.place) is False:
        text = joined(" ", [text, msg("You can't see that channel, so bring the table here.")])
        row = [Button(ids.TABLE.id(table.id), msg("Bring it here"), Style.GREEN)]
    await request.reply.send(Frame(text, [[way_in(table), *row] if has_panels(table) else row]))


async def _sit_down(request: Request, table: Table) -> None:
    maker_is_away = request.app.lobby.maker_is_away(table)
    async with request.app.threads.placing(table):
        await request.app.lobby.accept(table, request.visitor)
    if screens := request.app.screens.get(table.id):
        screens.check_permissions(request.interaction)
        screens.pings.seen(1)
        if maker_is_away and table.preferences[0].pings and table.record.place.bot_present:
            screens.pings.call_now(0, seat_taken(table))
    for seat in table.people:
        await note_lesson_offered(request, table, seat)


async def decline(request: Request, game_id: str) -> None:
    table = await _call_off(request, game_id, 1, msg("Only the person who was challenged can decline."))
    challenger = table.record.players[0].user_id or 0
    await request.app.store.people.note_decline(request.visitor.user_id, challenger, request.app.clock.now())


async def withdraw(request: Request, game_id: str) -> None:
    await _call_off(request, game_id, 0, msg("Only the challenger can withdraw it."))


async def _call_off(request: Request, game_id: str, seat: int, refusal: str) -> Table:
    table = table_for(request, game_id, missing=NOT_OPEN)
    if table.record.seat_of(request.visitor.user_id) != seat:
        raise Refusal(refusal)
    await public_screen(request, table).answer(request.reply)
    if table.record.stage is Stage.LIVE:
        raise Refusal(msg("The game has already begun. **Leave** ends it."))
    table.cancel(seat)
    await table.save_state.stored()
    return table
