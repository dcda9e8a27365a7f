"""The database's state, for `doctor`."""

import os

from sqlalchemy import func, select

from bot.store.database import Database
from bot.store.errors import StoreError
from bot.store.migrations import stored_version
from bot.store.schema import UNFINISHED, VERSION, games, people

_COUNTS = select(
    select(func.count()).select_from(people).scalar_subquery(),
    select(func.count()).select_from(games).where(UNFINISHED).scalar_subquery(),
)


async def check(url: str) -> str:
    """One line on the database, or `StoreError`. Claims and changes nothing, so a bot may be running."""
    database = Database(url, read_only=True)
    try:
        file = database.file
        name = f"SQLite at {file}" if file else "PostgreSQL"
        if file and not all(os.access(path, os.W_OK) for path in (file.parent, file) if path.exists()):
            raise StoreError(f"The bot lacks permission to write to {file} or its folder.")
        version = await stored_version(url)
        if version == 0:
            return f"{name}: empty; the bot will set it up when it starts."
        if version < VERSION:
            return f"{name}: format {version}; the bot will upgrade it to {VERSION} when it starts."
        players, unfinished = await database.read(lambda c: c.execute(_COUNTS).one())
        return f"{name}: format {version}, players: {players:,}, unfinished games: {unfinished:,}."
    finally:
        await database.close()
