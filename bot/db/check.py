"""Reads the database for the command line. It takes no lock, so a bot may be running."""

import os
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from sqlalchemy import func, select

from bot.db import damage
from bot.db.database import Database
from bot.db.errors import StoreError
from bot.db.migrations import require_version, stored_version
from bot.db.schema import UNFINISHED, VERSION, commands, games, people

_COUNTS = select(
    select(func.count()).select_from(people).scalar_subquery(),
    select(func.count()).select_from(games).where(UNFINISHED).scalar_subquery(),
)


async def check(url: str) -> str:
    """One line on the database, or `StoreError`. Claims and changes nothing, so a bot may be running."""
    async with Database(url, read_only=True) as database:
        if file := database.file:
            if not all(os.access(path, os.W_OK) for path in (file.parent, file) if path.exists()):
                raise StoreError(f"The bot lacks permission to write to {file} or its folder.")
            await damage.refuse_unusable(file, whatever_size=True)
        version = await stored_version(url)
        if version == 0:
            return f"{database.name}: empty; the bot will set it up when it starts."
        if version < VERSION:
            return f"{database.name}: format {version}; the bot will upgrade it to {VERSION} when it starts."
        players, unfinished = await database.read(lambda c: c.execute(_COUNTS).one())
        return f"{database.name}: format {version}, players: {players:,}, unfinished games: {unfinished:,}."


async def accepted_commands(url: str, application_id: int) -> str | None:
    """The digest of the slash commands that Discord last accepted, if it ever has."""
    if not await stored_version(url):
        return None
    async with Database(url, read_only=True) as database:
        query = select(commands.c.digest).filter_by(application_id=application_id)
        return await database.read(lambda c: c.scalars(query).first())


@asynccontextmanager
async def opened(url: str, *, read_only: bool) -> AsyncIterator[Database]:
    """A sound database that has this release's format already. Raises `StoreError` for any other."""
    async with Database(url, read_only=read_only) as database:
        if database.file:
            await damage.refuse_unusable(database.file)
        if (version := await require_version(url)) < VERSION:
            raise StoreError(f"The database has format {version}. Start the bot to upgrade it to {VERSION}.")
        yield database
