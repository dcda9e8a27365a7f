"""What a running bot does for its SQLite file: verifying it, a daily backup, and deleting old ones."""

import asyncio
import logging
import time
from pathlib import Path

from bot.db import damage
from bot.db.backup import Backups
from bot.db.errors import Damaged, StoreError
from bot.db.health import Health
from bot.db.sqlite_files import verify

log = logging.getLogger(__name__)

LOOK_EVERY = 600
"""Seconds between looks at whether a backup is due, and so between tries after a failure."""


class Upkeep:
    def __init__(self, file: Path, health: Health) -> None:
        self._backups = Backups(file)
        self._health = health
        self._verified = False

    async def run(self) -> None:
        """Goes on until it is cancelled, or raises `Damaged`."""
        while True:
            await self.look(time.time())
            await asyncio.sleep(LOOK_EVERY)

    async def look(self, now: float) -> None:
        """Does whatever is due. Raises `Damaged`, since further play on a damaged file would be lost."""
        file = self._backups.database
        try:
            self._backups.expire(now)
            if self._backups.is_due(now):
                log.info("Backed up to %s", await self._backups.make(now))
                self._backups.expire(now)
            elif not self._verified:
                await verify(file)
        except Damaged as error:
            raise damage.remember(file, error) from None
        except StoreError as error:
            self._health.backup_trouble = f"The daily backup failed. {error}"
            log.error("%s", self._health.backup_trouble)
        else:
            self._verified, self._health.backup_trouble = True, None
            damage.forget(file)
