"""Which table a click or a command means."""

from bot.flows.call import Call
from bot.messages.frame import Frame
from bot.messages.links import link_to
from bot.messages.screens import Screen
from bot.messages.session import OVER, seat_of
from bot.play import button_ids as ids
from bot.play.board import Button
from bot.play.game import Refusal
from bot.play.local_game import LocalGame
from bot.play.table import Table
from bot.store.records import Stage
from engine.game import Seat

__all__ = ["OVER", "meant_table", "public_screen", "seat_at", "table_for"]


def table_for(call: Call, game_id: str, missing: str = OVER) -> Table:
    """Wake an unfinished game for a request. Raises `Refusal` if there is none, or it is damaged."""
    table = call.host.lobby.tables.get(game_id)
    if table is None or table.record.stage not in (Stage.OPEN, Stage.LIVE):
        raise Refusal(missing)
    if table.record.stage is Stage.LIVE:
        table.require_whole()
    call.host.screens[game_id].stir()
    return table


def seat_at(call: Call, table: LocalGame) -> Seat:
    """Raises `Refusal` for an onlooker."""
    return seat_of(table, call.visitor.user_id)


def public_screen(call: Call, table: Table) -> Screen:
    screen = call.host.screens[table.id].clicked(call.visitor.place, call.message.id)
    if screen is None:
        raise Refusal(f"This table has moved: {link_to(table.record)}")
    return screen


async def meant_table(call: Call, action: str, detail: str = "") -> Table | None:
    """The caller's game in this channel, or their only one in this server.

    With several it asks which, with buttons that lead to `action`, and gives None.
    """
    tables = call.host.lobby.meant_by(call.visitor)
    if not tables:
        where = "this server" if call.visitor.place.guild_id else "this chat"
        raise Refusal(f"You have no game in {where}. `/help` shows how to start one.")
    if len(tables) == 1:
        return tables[0]
    lines, row = ["Which game?"], []
    for number, table in enumerate(tables, 1):
        others = [name for seat, name in enumerate(table.names) if seat != seat_at(call, table)]
        against = f"against **{others[0]}**" if others else "with an open seat"
        lines.append(f"`{number}` {table.game.title} {against} in <#{table.record.place.channel_id}>")
        row.append(Button(ids.build(action, table.id, detail), f"{number} · {table.game.title}"))
    await call.reply.send(Frame("\n".join(lines), [row]))
    return None
