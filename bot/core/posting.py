"""Making the reply to a request the message that shows a table."""

from contextlib import suppress
from dataclasses import replace

from bot.core.app import App
from bot.core.finding import table_for
from bot.core.request import Request
from bot.db.errors import StoreError
from bot.table.table import Table
from engine.text import msg

FORCED_PRIVATE = msg(
    "Nobody else could see that: Discord keeps my replies private, since you lack the **Use External Apps** "
    "permission here. Ask a moderator to add me to the server, or play in a DM with your friend."
)


def show_table(request: Request, table: Table, clicked: int | None = None) -> None:
    """Make the reply, which is still "thinking", the table's public message; or else the clicked one."""
    route, session = request.reply.handed_over(), request.app.sessions[table.id]
    session.post(request.visitor.place, clicked or route.message_id, route)
    session.check_permissions(request.interaction)
    session.public.writer.refresh()


async def show_private_table(request: Request, game_id: str) -> None:
    """Show the caller's private game on a new private message, wherever they are."""
    await request.reply.think(private=True)
    table = table_for(request, game_id)
    table.rename(0, request.visitor.name)  # a name from one server must not be stored as another's
    show_table(request, table)
    request.app.sessions[game_id].visited(0, request.interaction)


async def note_first_game(app: App, table: Table) -> None:
    """Remember that these players have had a table, so that their next isn't taken for their first."""
    for player, preferences in zip(table.record.players, table.preferences, strict=True):
        if player.user_id and not preferences.lesson_offered:
            with suppress(StoreError):  # the game has begun, which is what they asked for
                await app.set_preferences(player.user_id, replace(preferences, lesson_offered=True))
