"""Keeps the bot from playing on a SQLite file that is damaged, or has gone missing."""

from contextlib import suppress
from pathlib import Path

from bot.db.backup import Backups
from bot.db.errors import Damaged, StoreError
from bot.db.sqlite_files import beside, refuse_foreign_wal, size, verify

VERIFIED_AT_START = 32 * 2**20
"""The largest file, in bytes, that is read through before play. A larger one is read while play goes on."""


async def refuse_unusable(file: Path, *, whatever_size: bool = False) -> None:
    """Raises `StoreError`, naming the fix, for a damaged file or a missing one that has backups."""
    backups = Backups(file)
    if not size(file):
        if backups.files():
            raise StoreError(
                f"The database {file} is missing or empty, but {backups.folder} shows that there was one. "
                f"{_advice(file)} To start afresh, move that folder away."
            )
        return
    try:
        refuse_foreign_wal(file)
        if whatever_size or size(file) <= VERIFIED_AT_START or _marker(file).exists():
            await verify(file)
    except Damaged as error:
        raise Damaged(f"{error} {_advice(file)}") from None


def remember(file: Path, error: Damaged) -> Damaged:
    """Makes later starts verify the file before play, however large it is. Returns the error with its fix."""
    with suppress(OSError):
        _marker(file).touch()
    return Damaged(f"{error} {_advice(file)}")


def forget(file: Path) -> None:
    """Undoes `remember`, once the file is known to be sound."""
    _marker(file).unlink(missing_ok=True)


def _marker(file: Path) -> Path:
    return beside(file, ".damaged")


def _advice(file: Path) -> str:
    if newest := Backups(file).newest():
        return f'Put back the newest backup with `spit-and-spite restore "{newest}"`.'
    return "Put back a backup of your own with `spit-and-spite restore FILE`."
