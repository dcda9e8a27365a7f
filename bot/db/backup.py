"""The backups of a SQLite database, in a private folder beside it.

Each file's name begins with the time, in UTC, at which it was made.
"""

import filecmp
import re
from datetime import UTC, datetime
from pathlib import Path

from bot.db.errors import StoreError
from bot.db.sqlite_files import beside, explained, match_owner, verify, write_copy

DAY = 24 * 3600
KEPT_FOR = 7 * DAY

REPLACED = "-replaced"
"""Marks a database that `restore` has set aside. It may be damaged, so it doesn't count as a backup."""

_TIME = "%Y-%m-%d-%H%M%S"
_NAME = re.compile(r"\d{4}-\d\d-\d\d-\d{6}")


def file_name(now: float, label: str = "") -> str:
    return f"{datetime.fromtimestamp(now, UTC):{_TIME}}{label}.db"


class Backups:
    def __init__(self, database: Path) -> None:
        self.database = database
        self.folder = beside(database, ".backups")

    def files(self) -> dict[Path, float]:
        """Everything that the bot has put in the folder, oldest first, with the time of each."""
        with explained():
            paths = sorted(self.folder.iterdir()) if self.folder.is_dir() else []
        return {
            path: datetime.strptime(match[0], _TIME).replace(tzinfo=UTC).timestamp()
            for path in paths
            if (match := _NAME.match(path.name))
        }

    def finished(self) -> dict[Path, float]:
        """Those of `files` that are whole backups."""
        return {p: at for p, at in self.files().items() if p.suffix == ".db" and REPLACED not in p.name}

    def newest(self) -> Path | None:
        return max(self.finished(), default=None)

    def is_due(self, now: float) -> bool:
        return not any(0 <= now - at < DAY for at in self.finished().values())

    def new_path(self, now: float, label: str = "") -> Path:
        """An unused name in the folder, which is made if need be."""
        with explained():
            self.folder.mkdir(mode=0o700, exist_ok=True)
            match_owner(self.folder, self.database)
        taken = set(self.files().values())
        while int(now) in taken:
            now += 1
        return self.folder / file_name(now, label)

    async def make(self, now: float, label: str = "") -> Path:
        """Adds a backup to the folder. Raises `Damaged` or `StoreError`, and then leaves no file."""
        path = self.new_path(now, label)
        await self.write_to(path)
        match_owner(path, self.database)
        return path

    async def make_before_migration(self, now: float, version: int) -> Path:
        """Like `make`, but a migration that fails at every start doesn't fill the disk with equal copies."""
        earlier, path = self.newest(), await self.make(now, f"-format-{version}")
        if earlier and earlier.name.endswith(f"-format-{version}.db") and filecmp.cmp(earlier, path, False):
            earlier.unlink()
        return path

    async def write_to(self, target: Path) -> None:
        """Writes a backup to a new file anywhere. Raises `Damaged` or `StoreError`."""
        if not target.parent.is_dir():
            raise StoreError(f"The backup's folder, {target.parent}, doesn't exist.")
        if target.exists():
            raise StoreError(f"{target} already exists, and a backup never overwrites a file.")
        await verify(self.database)
        await write_copy(self.database, target)

    def expire(self, now: float) -> None:
        """Deletes what is a week old, and what a killed backup left. The newest backup always stays."""
        newest = self.newest()
        for path, at in self.files().items():
            with explained():
                abandoned = path.suffix == ".partial" and now - path.stat().st_mtime > 600
                if path != newest and (abandoned or now - at >= KEPT_FOR):
                    path.unlink()
