"""Stores changed tables, as many in one commit as changed while the last one was being written."""

import asyncio
import logging

from bot.chat.tasks import spawn
from bot.db.errors import StoreError
from bot.table.storage.games import StoredGames
from bot.table.table import Table
from engine.text import msg

log = logging.getLogger(__name__)


class Saver:
    def __init__(self, games: StoredGames) -> None:
        self._games = games
        self._waiting: dict[str, Table] = {}
        self._idle = asyncio.Event()
        self._idle.set()

    def save(self, table: Table) -> None:
        self._waiting[table.id] = table
        if self._idle.is_set():
            self._idle.clear()
            spawn(self._drain())

    async def flush(self) -> None:
        await self._idle.wait()

    async def _drain(self) -> None:
        try:
            while self._waiting:
                batch, self._waiting = list(self._waiting.values()), {}
                await self._write([table for table in batch if table.save_state.unsaved])
        finally:
            self._idle.set()

    async def _write(self, tables: list[Table]) -> None:
        records = [table.record for table in tables]
        trouble = ""
        try:
            stored = await self._games.save(records) if records else {}
        except StoreError as error:
            log.error("Changes to %d games were taken back: %s", len(tables), error)
            trouble = msg(
                "That couldn't be saved, so it was taken back. {reason} Try again shortly.",
                reason=error.args[0],
            )
        except Exception:
            log.exception("Changes to %d games were taken back", len(tables))
            trouble = msg("That couldn't be saved, so it was taken back. Try again shortly.")
        for table, sent in zip(tables, records, strict=True):
            try:
                if trouble:
                    table.was_not_stored(trouble)
                elif record := stored[table.id]:
                    table.was_stored(sent, record)
                else:
                    table.was_not_stored(msg("That didn't reach the game. Please try again."), lost=True)
            except Exception:
                log.exception("Game %s failed", table.id)
