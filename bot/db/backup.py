"""A copy of a SQLite database, taken while the bot plays on."""

import sqlite3
from contextlib import closing
from pathlib import Path

from bot.db.engines import BUSY_TIMEOUT
from bot.db.errors import StoreError, explain
from bot.db.url import parse, sqlite_file


def backup(url: str, target: Path) -> None:
    """Writes the database as of one moment to the new file `target`. A failure leaves no file behind."""
    try:
        source = sqlite_file(parse(url))
    except ValueError as error:
        raise StoreError(str(error)) from None
    if source is None:
        raise StoreError("Only SQLite can be backed up this way; for PostgreSQL use pg_dump.")
    if not source.is_file():
        raise StoreError(f"There is no database at {source} to back up.")
    try:
        target.touch(mode=0o600, exist_ok=False)  # The seeds in it give away the cards of live games.
    except FileExistsError:
        raise StoreError(f"{target} already exists, and a backup never overwrites a file.") from None
    except FileNotFoundError:
        raise StoreError(f"The backup's folder, {target.parent}, doesn't exist.") from None
    except OSError as error:
        raise StoreError(f"{target} can't be written: {error.strerror}.") from None
    try:
        with closing(
            sqlite3.connect(f"{source.as_uri()}?mode=ro", timeout=BUSY_TIMEOUT, uri=True)
        ) as connection:
            connection.execute("VACUUM INTO ?", [str(target.resolve())])
    except BaseException as error:
        target.unlink()
        if isinstance(error, sqlite3.Error):
            raise StoreError(f"The backup failed. {explain(error)}") from None
        raise
