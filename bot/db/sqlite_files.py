"""Checks and copies a whole SQLite file, in a thread, while the bot may be writing to it."""

import asyncio
import os
import shutil
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import urlencode

import aiosqlite

from bot.db.errors import Damaged, StoreError, explain

BUSY_TIMEOUT = 1.0

SPARE_ROOM = 8_000_000
"""Bytes that a copy leaves free on its disk, so that games there can still be saved."""


def beside(file: Path, ending: str) -> Path:
    """Such as `games.db-wal` for `games.db`."""
    return file.with_name(file.name + ending)


def size(file: Path) -> int:
    """0 for a file that doesn't exist."""
    return file.stat().st_size if file.is_file() else 0


def read_only_options(file: Path) -> dict[str, str]:
    """SQLite's URI options for reading a file, even a plain copy in a folder where it can't make a `-wal`."""
    at_rest = not os.access(file.parent, os.W_OK) and not beside(file, "-wal").exists()
    return {"mode": "ro", "immutable": str(int(at_rest))}


def create(file: Path) -> None:
    """Makes an empty file that only its owner can read, as the seeds in a database give away the cards."""
    with suppress(OSError):  # It exists, or connecting to it says what is wrong.
        file.touch(0o600, exist_ok=False)
        match_owner(file, file.parent)


async def verify(file: Path) -> None:
    """Reads every page and index. Raises `Damaged`, or `StoreError` if the file can't be read."""
    if await _execute(file, "PRAGMA integrity_check(1)") != [("ok",)]:
        raise Damaged(f"The database {file} is damaged.")


def refuse_foreign_wal(file: Path) -> None:
    """Raises `Damaged` for a backup that was copied over a database whose `-wal` file is still there.

    SQLite would mix the two, and the result can even pass `verify`. Call this before connecting to the file,
    since closing it here drops all of this process's locks on it.
    """
    if size(beside(file, "-wal")) and size(file):
        with explained(), file.open("rb") as opened:
            header = opened.read(19)
        if header.startswith(b"SQLite") and header[-1] == 1:  # A backup has 1 here, and a file in use 2.
            raise Damaged(f"The database {file} is damaged: it was replaced, but its old -wal file was not.")


async def write_copy(source: Path, target: Path) -> None:
    """Writes `source`, as of one moment, to the disk as `target`. That appears whole or not at all."""
    partial = beside(target, ".partial")
    with explained():
        partial.unlink(missing_ok=True)
        needed = size(source) + size(beside(source, "-wal")) + SPARE_ROOM
        if shutil.disk_usage(target.parent).free < needed:
            raise StoreError(f"The disk of {target.parent.resolve()} needs {needed / 1e6:,.0f} MB free.")
        partial.touch(mode=0o600)  # The seeds in it give away the cards of live games.
        copying = asyncio.create_task(_execute(source, "VACUUM INTO ?", str(partial.resolve())))
        try:
            pending = {copying}
            while pending:  # One large sync at the end would hold up the games' commits.
                _, pending = await asyncio.wait(pending, timeout=0.02)
                await asyncio.to_thread(sync, partial)
            await copying
            partial.replace(target)
            sync(target.parent)
        finally:
            copying.cancel()
            await asyncio.gather(copying, return_exceptions=True)
            partial.unlink(missing_ok=True)


def sync(path: Path) -> None:
    """Waits until a file, or a folder's list of names, is on the disk."""
    with suppress(PermissionError):  # Windows can't open a folder.
        descriptor = os.open(path, os.O_RDONLY if path.is_dir() else os.O_RDWR)
        try:
            os.fsync(descriptor)
        finally:
            os.close(descriptor)


def match_owner(path: Path, database: Path) -> None:
    """Gives what a command made under `sudo` to the database's owner, so that the bot can use it."""
    owner = (database if database.exists() else database.parent).stat()
    if path.stat().st_uid == 0 != owner.st_uid:
        os.chown(path, owner.st_uid, owner.st_gid)


@contextmanager
def explained() -> Iterator[None]:
    """Turns the failure of a file operation into a `StoreError` that names the file."""
    try:
        yield
    except OSError as error:
        raise StoreError(
            f"{error.strerror}: {error.filename}." if error.filename else f"{error.strerror}."
        ) from None


async def _execute(file: Path, statement: str, *parameters: str) -> object:
    """The rows of one statement on a read-only connection. Cancelling it stops the statement at once."""
    uri = f"{file.as_uri()}?{urlencode(read_only_options(file))}"
    try:
        async with aiosqlite.connect(uri, timeout=BUSY_TIMEOUT, uri=True) as connection:
            try:
                return await connection.execute_fetchall(statement, parameters)
            finally:
                await connection.interrupt()
    except sqlite3.Error as error:
        code = error.sqlite_errorcode & 0xFF
        if code == sqlite3.SQLITE_NOTADB:
            raise Damaged(f"The file {file} is damaged, or is not a SQLite database.") from None
        if code == sqlite3.SQLITE_CORRUPT:
            raise Damaged(f"The database {file} is damaged.") from None
        raise explain(error) from None
