"""Remembers that a person's first table has offered them the lesson."""

from contextlib import suppress
from dataclasses import replace

from bot.core.request import Request
from bot.db.errors import StoreError
from bot.table.table import Table


async def note_lesson_offered(request: Request, table: Table, seat: int) -> None:
    """This table has a button for the lesson if it is the person's first, and no later one will."""
    user_id, preferences = table.record.players[seat].user_id, table.preferences[seat]
    if user_id and not preferences.lesson_offered:
        with suppress(StoreError):  # the game has begun, which is what they asked for
            await request.app.set_preferences(user_id, replace(preferences, lesson_offered=True))
