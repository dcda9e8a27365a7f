"""`backup`, `restore` and `copy`. Each raises an error that says why it did nothing."""

import asyncio
import time
from datetime import UTC, datetime
from pathlib import Path

from bot.cli import stopping
from bot.cli.console import confirm, say
from bot.cli.volumes import require_lasting_storage
from bot.db import copying, damage, locks, url
from bot.db.backup import Backups, file_name
from bot.db.database import Database
from bot.db.errors import StoreError
from bot.db.restore import check_backup
from bot.db.restore import restore as put_back


async def backup(database_url: str, target: Path | None) -> None:
    """The target is a new file or a folder. With none, the backup goes among the automatic ones."""
    file = _sqlite_file(database_url, "backed up", "pg_dump")
    if not file.is_file():
        raise StoreError(f"There is no database at {file} to back up.")
    await damage.refuse_unusable(file)
    if target:
        target = target.expanduser()
        if target.is_dir():
            target /= f"{file.stem}-{file_name(time.time())}"
        await Backups(file).write_to(target)
        say(f"Backed up to {target}.")
    else:
        say(f"Backed up to {await Backups(file).make(time.time())}, which is kept for a week.")


def restore(database_url: str, source: Path, *, ask: bool) -> None:
    require_lasting_storage(database_url)
    file, source = _sqlite_file(database_url, "restored", "pg_restore"), source.expanduser().resolve()

    async def check() -> None:
        async with locks.stopped(database_url):
            await check_backup(source)

    async def replace() -> Path | None:
        async with locks.stopped(database_url):
            return await put_back(source, file, time.time())

    asyncio.run(check())
    written = datetime.fromtimestamp(source.stat().st_mtime, UTC)
    say(f"The backup is sound, and its file is from {written:%Y-%m-%d %H:%M} UTC.")
    say(f"It will take the place of {file}, without whatever was played since.")
    if ask:
        confirm("Restore it?")
    if aside := asyncio.run(replace()):
        say(f"The database that was there is kept for a week, as {aside}.")
    say("Restored. You can start the bot.")


def copy(database_url: str, target_url: str) -> None:
    source, target = Database(database_url), Database(target_url)
    if source.name == target.name:
        raise StoreError("That is the database in DATABASE_URL. Give the URL of the empty one to copy it to.")
    # Cancelling won't do: SQLite's jobs never yield, and asyncpg can hang when cancelled inside a batch.
    stopping.at_once("Stopped. A copy that didn't finish leaves the target empty, so you can run it again.")
    say(f"Copying from {source.name} to {target.name}.")
    try:
        asyncio.run(copying.copy(database_url, target_url, say))
    except StoreError as error:
        raise StoreError(f"Nothing was copied. {error}") from None
    say("Copied, and every table's count agrees. Set DATABASE_URL to the new database, and start the bot.")
    say("Once that works, delete the old database and its backups, which /forget-me no longer reaches.")


def _sqlite_file(database_url: str, done: str, tool: str) -> Path:
    if file := url.sqlite_file(url.parse(database_url)):
        return file
    raise StoreError(f"Only SQLite can be {done} this way; for PostgreSQL use {tool}.")
