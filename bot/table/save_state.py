"""Whether a game's record has been stored yet, and the callbacks that wait for that."""

import asyncio
from collections.abc import Awaitable, Callable

from bot.chat.refusal import Refusal
from bot.table.records import GameRecord


class SaveState:
    __slots__ = ("_waiting", "closed", "last_stored", "record", "trouble")

    def __init__(self, record: GameRecord) -> None:
        self.record = record
        self.last_stored: GameRecord | None = record
        self.trouble = ""
        """Why the last change could not be stored, until one is."""
        self.closed = False
        """Nothing more will be stored."""
        self._waiting: list[Callable[[], object]] = []

    @property
    def unsaved(self) -> bool:
        return self.record is not self.last_stored and not self.closed

    def when_stored(self, callback: Callable[[], object]) -> None:
        """Call back once the current record is stored, or has been replaced by the stored one."""
        if not self.unsaved:
            callback()
        elif callback not in self._waiting:
            self._waiting.append(callback)

    def stored(self) -> Awaitable[None]:
        """Awaits the saving of the change just made, and raises `Refusal` if the change was taken back."""
        settled: asyncio.Future[None] = asyncio.Future()
        changed = self.unsaved

        def settle() -> None:
            if settled.cancelled():
                return
            if changed and self.trouble:
                settled.set_exception(Refusal(self.trouble))
                settled.exception()  # the asker may have failed first, and never await it
            else:
                settled.set_result(None)

        self.when_stored(settle)
        return settled

    def settle(self, record: GameRecord, trouble: str = "") -> None:
        """Note that the database holds this record, and that it is the current one."""
        self.record = self.last_stored = record
        self.trouble = trouble

    def run_callbacks(self) -> None:
        """Run the callbacks that `when_stored` has collected. Call it after `settle`."""
        callbacks, self._waiting = self._waiting, []
        for callback in callbacks:
            callback()
