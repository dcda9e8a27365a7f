"""Which table a click or a command means."""

from collections import Counter

from bot.chat.frame import Frame
from bot.core.reach import is_cut_off
from bot.core.request import Request
from bot.table import button_ids as ids
from bot.table.board import Button, in_rows
from bot.table.game import Refusal
from bot.table.local_game import LocalGame
from bot.table.messages.game_lines import (
    heading,
    is_awaited,
    number_label,
    numbered,
    opponent_name,
    score,
    whose_move,
)
from bot.table.messages.links import link_to
from bot.table.messages.session import OVER, seat_of
from bot.table.messages.table_messages import TableMessage
from bot.table.records import Stage
from bot.table.table import Table
from engine.game import Seat
from engine.text import joined, msg

__all__ = ["OVER", "candidates", "meant_table", "public_screen", "seat_at", "table_for"]

MOST_CANDIDATES = 25
"""As many buttons as fit a message, which is more than a person's games in one server."""

ELSEWHERE = msg("This table has moved. `/today` brings it here.")


def table_for(request: Request, game_id: str, missing: str = OVER) -> Table:
    """Wake an unfinished game for a request. Raises `Refusal` if there is none, or it is damaged."""
    table = request.app.lobby.tables.get(game_id)
    if table is None or table.record.stage not in (Stage.OPEN, Stage.LIVE):
        raise Refusal(missing)
    if table.record.private:
        seat_at(request, table)
    if table.record.stage is Stage.LIVE:
        table.require_whole()
    request.app.screens[game_id].postpone_unload()
    return table


def seat_at(request: Request, table: LocalGame) -> Seat:
    """Raises `Refusal` for an onlooker."""
    return seat_of(table, request.visitor.user_id)


def public_screen(request: Request, table: Table) -> TableMessage:
    screen = request.app.screens[table.id].clicked(request.visitor.place, request.message.id)
    if screen is None and table.record.private:
        raise Refusal(ELSEWHERE)
    if screen is None:
        raise Refusal(msg("This table has moved: {link}", link=link_to(table.record)))
    return screen


async def meant_table(request: Request, action: str, detail: str = "") -> Table | None:
    """The caller's only game in this channel, or with none here their only one in this server.

    With several it asks which, with buttons that lead to `action`, and gives None.
    """
    tables = candidates(request, playing=action == ids.PLAY.name)
    if action == ids.TABLE.name:  # the games here must not hide one that has to be fetched
        seated = request.app.lobby.seated(request.visitor.user_id, request.visitor.place)
        tables += [table for table in seated if table not in tables and is_cut_off(request, table)]
    if not tables:
        raise Refusal(msg("You have no game here. `/games` lists your others, and `/help` starts one."))
    if len(tables) == 1:
        return tables[0]
    lines: list[str] = [msg("Which game?")]
    buttons = []
    headings = Counter(heading(each.game, each.record, seat_at(request, each)) for each in tables)
    for number, table in enumerate(tables[:MOST_CANDIDATES], 1):
        game, record, seat = table.game, table.record, seat_at(request, table)
        parts = [heading(game, record, seat), whose_move(table.state, seat)]
        if headings[parts[0]] > 1:
            opponents = (each.user_id for each in record.players if each.user_id != request.visitor.user_id)
            parts += [*score(table.state, seat), *(f"<@{each}>" for each in opponents if each)]
        if record.place.channel_id != request.visitor.place.channel_id:
            parts.append(f"<#{record.place.channel_id}>")
        lines.append(numbered(number, joined(" · ", parts)))
        label = number_label(number, opponent_name(game, record, seat))
        buttons.append(Button(ids.build(action, table.id, detail), label))
    await request.reply.send(Frame(joined("\n", lines), in_rows(buttons)))
    return None


def candidates(request: Request, *, playing: bool = False) -> list[Table]:
    """The games that a command could mean, those that wait for the caller's move first."""
    tables = request.app.lobby.meant_by(request.visitor, playing=playing)
    return sorted(tables, key=lambda table: not is_awaited(table.state, seat_at(request, table)))
