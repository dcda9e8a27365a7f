"""The database as the command line sees it: with no claim on a shard, so a bot may be running."""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from sqlalchemy import func, select

from bot.db.database import Database
from bot.db.errors import StoreError
from bot.db.migrations import stored_version
from bot.db.schema import UNFINISHED, VERSION, commands, games, people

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


async def accepted_commands(url: str, application_id: int) -> str | None:
    """The digest of the slash commands that Discord last accepted, if it ever has."""
    if not await stored_version(url):
        return None
    database = Database(url, read_only=True)
    try:
        query = select(commands.c.digest).filter_by(application_id=application_id)
        return await database.read(lambda c: c.scalars(query).first())
    finally:
        await database.close()


@asynccontextmanager
async def opened(url: str, *, read_only: bool) -> AsyncIterator[Database]:
    """A database that has this release's format already. Raises `StoreError` for any other."""
    version = await stored_version(url)
    if version == 0:
        raise StoreError("The bot has never run on this database. Check the current folder and DATABASE_URL.")
    if version < VERSION:
        raise StoreError(f"The database has format {version}. Start the bot to upgrade it to {VERSION}.")
    database = Database(url, read_only=read_only)
    try:
        yield database
    finally:
        await database.close()
