"""Puts a backup in the place of a SQLite database, and keeps the one that was there."""

import shutil
from pathlib import Path

from bot.db import damage
from bot.db.backup import REPLACED, Backups
from bot.db.errors import StoreError
from bot.db.migrations import stored_version
from bot.db.sqlite_files import (
    beside,
    explained,
    match_owner,
    refuse_foreign_wal,
    size,
    sync,
    verify,
    write_copy,
)
from bot.db.url import sqlite_url


async def check_backup(backup: Path) -> None:
    """Raises `StoreError` unless the file is a sound database of this release or an earlier one."""
    if not backup.is_file():
        raise StoreError(f"There is no file {backup}.")
    refuse_foreign_wal(backup)
    await verify(backup)
    if not await stored_version(sqlite_url(backup)):
        raise StoreError(f"{backup} is not a backup of this bot's database.")


async def restore(backup: Path, database: Path, now: float) -> Path | None:
    """Returns where the old database is now, if there was one. The caller holds the database's lock.

    Whichever step fails or is killed, the old database is whole: in its place, or in the backups' folder.
    In the second case the bot refuses to start until a restore has succeeded.
    """
    incoming, wal = beside(database, ".restoring"), beside(database, "-wal")
    aside = Backups(database).new_path(now, REPLACED)
    with explained():
        try:
            await write_copy(backup, incoming)
            match_owner(incoming, database)
            if size(wal):  # It has the newest moves of a bot that was killed.
                sync(Path(shutil.copy(wal, beside(aside, "-wal"))))
            if database.exists():
                shutil.move(database, aside)
            sync(aside.parent)
            for ending in "-wal", "-shm", "-journal":
                beside(database, ending).unlink(missing_ok=True)
            sync(database.parent)
            incoming.replace(database)
            sync(database.parent)
        finally:
            incoming.unlink(missing_ok=True)
        damage.forget(database)
    return aside if aside.exists() else None
