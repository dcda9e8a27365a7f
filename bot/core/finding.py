"""Which table a click or a command means."""

from collections import Counter
from collections.abc import Callable, Sequence

from bot.chat.buttons import Button, in_rows
from bot.chat.frame import Frame
from bot.chat.layout import rows_of
from bot.chat.refusal import Refusal
from bot.core.request import Request
from bot.table import button_ids as ids
from bot.table.local_game import LocalGame
from bot.table.messages.game_lines import (
    heading,
    number_label,
    numbered,
    opponent_name,
    score,
    whose_move,
)
from bot.table.messages.links import link_to
from bot.table.messages.session import OVER, seat_of
from bot.table.messages.table_frames import table_frame
from bot.table.messages.table_message import TableMessage
from bot.table.records import Stage
from bot.table.table import Table
from engine.game import Seat
from engine.text import joined, msg

MOST_CANDIDATES = 25
"""As many buttons as fit a message, which is more than a person's games in one server."""


def table_for(request: Request, game_id: str, missing: str = OVER) -> Table:
    """The unfinished game with this id. Raises `Refusal` if there is none, or it is damaged."""
    table = request.app.lobby.tables.get(game_id)
    if table is None or table.record.stage not in (Stage.OPEN, Stage.LIVE):
        raise Refusal(missing)
    if table.record.private:
        seat_at(request, table)
    if table.record.stage is Stage.LIVE:
        table.require_whole()
    request.app.sessions[game_id].postpone_unload()
    return table


def seat_at(request: Request, table: LocalGame) -> Seat:
    """Raises `Refusal` for an onlooker."""
    return seat_of(table, request.visitor.user_id)


def public_screen(request: Request, table: Table) -> TableMessage:
    screen = request.app.sessions[table.id].clicked(request.visitor.place, request.message.id)
    if screen is None and table.record.private:
        raise Refusal(table.event.when_moved)
    if screen is None:
        raise Refusal(msg("This table has moved: {link}", link=link_to(table.record)))
    return screen


async def meant_table(
    request: Request, tables: Sequence[Table], button_id: Callable[[str], str]
) -> Table | None:
    """The only one of the caller's tables that a command could mean.

    With several it asks which and gives None. `button_id` makes each answer's id from its game's.
    """
    if not tables:
        raise Refusal(msg("You have no game here. `/games` lists your others, and `/help` starts one."))
    if len(tables) == 1:
        return tables[0]
    choices = []
    headings = Counter(heading(each, seat_at(request, each)) for each in tables)
    for table in tables:
        record, seat = table.record, seat_at(request, table)
        parts = [heading(table, seat), whose_move(table.state, seat)]
        if headings[parts[0]] > 1:
            opponents = (each.user_id for each in record.players if each.user_id != request.visitor.user_id)
            parts += [*score(table.state, seat), *(f"<@{each}>" for each in opponents if each)]
        if record.place.channel_id != request.visitor.place.channel_id:
            parts.append(f"<#{record.place.channel_id}>")
        choices.append((parts, Button(button_id(table.id), opponent_name(table, seat))))
    await request.reply.send(which_game(choices))
    return None


def which_game(choices: Sequence[tuple[Sequence[str], Button]]) -> Frame:
    """Asks which game is meant. Each choice is the parts of its line and its button, and gets a number."""
    lines: list[str] = [msg("Which game?")]
    buttons = []
    for number, (parts, button) in enumerate(choices[:MOST_CANDIDATES], 1):
        lines.append(numbered(number, joined(" · ", parts)))
        buttons.append(button._replace(label=number_label(number, button.label)))
    return Frame(joined("\n", lines), in_rows(buttons))


def candidates(request: Request, *, playing: bool = False) -> list[Table]:
    """The games that a command could mean, those that wait for the caller's move first."""
    tables = request.app.lobby.meant_by(request.visitor, playing=playing)
    return sorted(tables, key=lambda table: not table.state.awaits(seat_at(request, table)))


async def finished_game(request: Request, game_id: str) -> LocalGame:
    """The finished game with this id, from the database. Raises `Refusal` if there is none."""
    app = request.app
    record = await app.stored_games.load(game_id)
    if record is None or (record.private and record.seat_of(request.visitor.user_id) is None):
        raise Refusal(msg("I don't know that game. `/help` shows how to start one."))
    if record.private and record.stage is Stage.LIVE and app.lobby.knows(record):
        raise Refusal(app.lobby.view_of(record).event.when_moved)
    if record.stage is not Stage.OVER or not app.lobby.knows(record):
        raise Refusal(msg("That game can't be opened at the moment. It won't cost you any points."))
    return await app.lobby.finished(record)


async def live_table(request: Request, game_id: str) -> Table | None:
    """The game behind a button. If it has ended, the tap is answered and its board becomes the result."""
    if game_id in request.app.lobby.tables:
        return table_for(request, game_id)
    await request.reply.acknowledge()
    finished = await finished_game(request, game_id)
    await request.reply.say(OVER)
    buttons = (button for row in rows_of(request.message) for button in row)
    shows_game = any(button.id.startswith(ids.TAP.id(game_id, "")) for button in buttons)
    if request.message.id == finished.record.message_id or (request.message.flags.ephemeral and shows_game):
        language = await request.language() if finished.record.private else None
        await request.reply.replace(table_frame(finished, language=language))
    return None
