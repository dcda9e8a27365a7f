"""Answering a challenge or an open seat: taking it, declining it, or withdrawing it."""

from bot.flows.call import Call
from bot.flows.finding import public_screen, table_for
from bot.flows.lesson_offer import note_lesson_offered
from bot.flows.reach import can_see
from bot.messages.frame import Frame
from bot.messages.links import go_to, has_panels, way_in
from bot.messages.notices import seat_taken
from bot.play import button_ids as ids
from bot.play.board import Button, Style
from bot.play.game import Refusal
from bot.play.table import Table
from bot.store.records import Stage
from engine.text import joined, msg

NOT_OPEN = msg("That challenge is no longer open.")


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
