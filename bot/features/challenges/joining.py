"""Answering a challenge or an open seat: taking it, declining it, or withdrawing it."""

from discord import app_commands

from bot.chat.buttons import WORD, Button, ButtonKind, Style
from bot.chat.frame import Frame
from bot.chat.refusal import Refusal
from bot.core.finding import public_screen, table_for
from bot.core.posting import note_first_game
from bot.core.reach import can_see
from bot.core.request import Request, slash
from bot.features.challenges import declines
from bot.features.threads import TableThreads
from bot.table import button_ids as ids
from bot.table.messages.links import go_to, has_panels, way_in
from bot.table.messages.notices import seat_taken
from bot.table.records import Stage
from bot.table.table import Table
from engine.text import joined, msg

JOIN = ButtonKind[str]("join", WORD)
"""Takes a seat from a message other than the challenge's own."""

NOT_OPEN = msg("That challenge is no longer open.")


async def accept(request: Request, game_id: str) -> None:
    """Accept and Join."""
    table = table_for(request, game_id, missing=NOT_OPEN)
    if table.record.stage is Stage.LIVE:  # taken from elsewhere, perhaps with no way to edit this message
        await request.app.sessions[game_id].borrow_token(request.reply, request.interaction)
    request.app.lobby.require_seat(table, request.visitor)
    await public_screen(request, table).answer(request.reply)
    await _sit_down(request, table)


@app_commands.command(name="join", description=msg("Take an open seat by its code"))
@app_commands.describe(code=msg("The code shown on the open seat"))
@slash
async def join_by_code(request: Request, code: app_commands.Range[str, 1, 20]) -> None:
    await join(request, request.app.lobby.with_code(code, request.visitor.place))


async def join_from_list(request: Request, game_id: str) -> None:
    await join(request, table_for(request, game_id, missing=NOT_OPEN))


async def join(request: Request, table: Table) -> None:
    """Take a seat from somewhere other than its message."""
    request.app.lobby.require_seat(table, request.visitor)
    await request.reply.think(private=True)
    await _sit_down(request, table)
    row = [go_to(table)]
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
    async with request.app.part(TableThreads).placing(table):
        await request.app.lobby.accept(table, request.visitor)
    if session := request.app.sessions.get(table.id):
        session.check_permissions(request.interaction)
        session.pings.seen(1)
        if maker_is_away and table.preferences[0].pings and table.record.place.bot_present:
            session.pings.call_now(0, seat_taken(table))
    await note_first_game(request.app, table)


async def decline(request: Request, game_id: str) -> None:
    table = await _call_off(request, game_id, 1, msg("Only the person who was challenged can decline."))
    challenger = table.record.players[0].user_id or 0
    user_id, now = request.visitor.user_id, request.app.clock.now()
    await request.app.database.write(lambda c: declines.note(c, user_id, challenger, now))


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
