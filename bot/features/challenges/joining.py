"""Answering a challenge or an open seat: taking it, declining it, or withdrawing it."""

from collections.abc import Awaitable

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
from bot.table.messages.notices import game_begun
from bot.table.records import REMATCH_OF, GameRecord, Stage
from bot.table.table import Table
from engine.game import Seat
from engine.text import joined, msg

JOIN = ButtonKind[str]("join", WORD)
"""Takes a seat from a message other than the challenge's own."""

NOT_OPEN = msg("That challenge is no longer open.")


async def accept(request: Request, game_id: str, team: int | None = None) -> None:
    """Accept and Join, on the offer's own message."""
    table = table_for(request, game_id, missing=NOT_OPEN)
    if table.record.stage is Stage.LIVE:  # taken from elsewhere, perhaps with no way to edit this message
        await request.app.sessions[game_id].borrow_token(request.reply, request.interaction)
    request.app.lobby.require_seat(table, request.visitor, team)
    await public_screen(request, table).answer(request.reply)
    await _sit_down(request, table, team)


@app_commands.command(name="join", description=msg("Take an open seat by its code"))
@app_commands.describe(code=msg("The code shown on the open seat"))
@slash
async def join_by_code(request: Request, code: app_commands.Range[str, 1, 20]) -> None:
    await join(request, request.app.lobby.with_code(code, request.visitor.place))


async def join_from_list(request: Request, game_id: str) -> None:
    await join(request, table_for(request, game_id, missing=NOT_OPEN))


async def join(request: Request, table: Table, team: int | None = None) -> None:
    """Take a seat from somewhere other than its message."""
    request.app.lobby.require_seat(table, request.visitor, team)
    await request.reply.think(private=True)
    await _sit_down(request, table, team)
    row, live = [go_to(table)], table.record.stage is Stage.LIVE
    words = {"game": table.game.title, "channel": f"<#{table.record.place.channel_id}>"}
    text: str = (
        msg("You have a seat at the table of {game} in {channel}.", **words)
        if table.record.is_group
        else msg("You're playing **{name}** at {game} in {channel}.", name=table.names[0], **words)
    )
    if live and can_see(request, table.record.place) is False:
        text = joined(" ", [text, msg("You can't see that channel, so bring the table here.")])
        row = [Button(ids.TABLE.id(table.id), msg("Bring it here"), Style.GREEN)]
    await request.reply.send(Frame(text, [[way_in(table), *row] if live and has_panels(table) else row]))


async def _sit_down(request: Request, table: Table, team: int | None) -> None:
    """A group's rematch starts with free seats, once all who stayed to the end of its last game are back."""
    await beginning(request, table, request.app.lobby.accept(table, request.visitor, team))
    if table.record.stage is Stage.OPEN and (game_id := table.record.details.get(REMATCH_OF)):
        last_game = await request.app.stored_games.load(game_id)
        if last_game and who_stayed(last_game) <= set(table.record.user_ids):
            await beginning(request, table, request.app.lobby.start(table))


def who_stayed(game: GameRecord) -> set[int]:
    return {player.user_id for player in game.players if player.user_id and not player.has_left}


async def beginning(request: Request, table: Table, change: Awaitable[bool]) -> None:
    """Make a change that says whether it began the game. If it did, call those who were waiting."""
    app, others_are_away = request.app, request.app.lobby.maker_is_away(table)

    def pause_races(seat: Seat) -> bool:
        return app.lobby.pause_solo_races(table.record.players[seat].user_id or 0)

    async with app.part(TableThreads).placing(table):
        if not await change:
            return
        own = table.record.seat_of(request.visitor.user_id)
        others = [seat for seat in table.people if seat != own]
        paused = [seat for seat in others if pause_races(seat)]
    if session := app.sessions.get(table.id):
        session.check_permissions(request.interaction)
        if others and others_are_away:
            # A racer's next tap may end the pause before they have noticed it, so coming pauses again.
            session.pings.call(others, game_begun(table, others, race_paused=bool(paused)), pause_races)
        session.pings.seen(own or 0)
    await note_first_game(app, table)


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
