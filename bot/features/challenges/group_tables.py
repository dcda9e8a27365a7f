"""A table for three or more: opening it, getting up from it, starting it, and opening it again."""

from bot.chat.buttons import UNKNOWN_BUTTON
from bot.chat.refusal import Refusal
from bot.core.finding import public_screen, seat_at, table_for
from bot.core.posting import show_table
from bot.core.request import Request
from bot.features.challenges.inviting import invite
from bot.features.challenges.joining import beginning, join, who_stayed
from bot.table import seating
from bot.table.game import Level
from bot.table.local_game import LocalGame
from bot.table.records import GameRecord, Stage
from bot.table.table import Table
from bot.table.terms import Terms
from engine.text import msg

CLOSED = msg("That table has closed. `/help` shows how to open another.")


async def open_table(
    request: Request, terms: Terms, seats: int, level: Level, rematch_of: GameRecord | None = None
) -> None:
    """Post a table for others to join. With nobody to wait for, as in the bot's DM, it starts at once."""
    computers, lobby = [level.player] * (seats - 1), request.app.lobby
    alone = rematch_of and who_stayed(rematch_of) <= {request.visitor.user_id}
    if not (alone or request.interaction.context.dm_channel):
        await invite(request, terms, computers, rematch_of.id if rematch_of else "")
        return
    table = await request.reply.in_time(lobby.offer(terms, request.visitor, computers), private=False)
    await request.reply.think(private=False)
    show_table(request, table)
    await beginning(request, table, lobby.start(table))


async def open_usual_table(request: Request, game_name: str) -> None:
    game = request.app.game(game_name)
    if not (usual := game.group):
        raise Refusal(UNKNOWN_BUTTON)
    terms = Terms(game, usual.size, usual.time_limit, rated=False)
    await open_table(request, terms, usual.seats, game.level(usual.level))


async def get_up(request: Request, game_id: str) -> None:
    table = await _waiting_table(request, game_id)
    table.leave(seat_at(request, table))
    await table.save_state.stored()


async def start(request: Request, game_id: str) -> None:
    table = await _waiting_table(request, game_id)
    if table.record.seat_of(request.visitor.user_id) != 0:
        raise Refusal(msg("Only **{name}** can start this table before it is full.", name=table.names[0]))
    await beginning(request, table, request.app.lobby.start(table))


async def _waiting_table(request: Request, game_id: str) -> Table:
    """Answers a tap on the table's message. Raises `Refusal` unless the table is still waiting after that."""
    table = table_for(request, game_id, missing=CLOSED)
    await public_screen(request, table).answer(request.reply)
    if table.record.stage is not Stage.OPEN:
        raise Refusal(CLOSED if table.closed else msg("The game has already begun."))
    return table


async def rematch(request: Request, finished: LocalGame) -> None:
    """The first tap opens the table again, and later ones join it, with the same partners."""
    record, game, lobby = finished.record, finished.game, request.app.lobby
    own = seat_at(request, finished)
    table = next((each for each in lobby.at(request.visitor.place) if _is_rematch(each.record, record)), None)
    if table is None:
        assert game.group
        terms = Terms(game, record.size, record.time_limit, rated=False, partners=record.partners)
        level = game.level(record.level or game.group.level)
        await open_table(request, terms, len(record.players), level, rematch_of=record)
        return
    team = (own - (record.seat_of(table.record.user_ids[0]) or 0)) % 2
    has_room = record.partners and seating.free_seats(table.record, team)
    await join(request, table, team if has_room else None)


def _is_rematch(waiting: GameRecord, finished: GameRecord) -> bool:
    """Whether one of a game's players has opened a table on its terms since it ended."""
    terms = [(r.game, r.size, r.time_limit, r.partners, len(r.players)) for r in (waiting, finished)]
    since = waiting.stage is Stage.OPEN and waiting.started_at >= (finished.ended_at or 0)
    return since and terms[0] == terms[1] and waiting.user_ids[0] in finished.user_ids
