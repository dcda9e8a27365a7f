"""Sees that a stored result reaches its table's message, also if the bot was killed in between."""

from functools import partial

import discord

from bot.chat.clock import Clock
from bot.chat.gate import FrameGate
from bot.chat.transport import Channel, edit_thread
from bot.chat.writer import Writer
from bot.table.lobby import Lobby
from bot.table.messages.table_frames import table_frame
from bot.table.records import GameRecord
from bot.table.storage.games import StoredGames

REDRAWS_A_SECOND = 25
"""How fast tables are redrawn after an outage, well within Discord's global limit."""


class ResultDelivery:
    def __init__(
        self, client: discord.Client, lobby: Lobby, stored: StoredGames, clock: Clock, gate: FrameGate
    ) -> None:
        self._client = client
        self._lobby = lobby
        self._stored = stored
        self._clock = clock
        self._gate = gate
        self._shown: set[str] = set()

    def note_shown(self, game_id: str) -> None:
        """The game's message shows its result, or can't be edited any more."""
        self._shown.add(game_id)

    async def store_shown(self) -> None:
        """Stores which results have been shown. If that fails, they are shown again at the next start."""
        shown, self._shown = self._shown, set()
        await self._stored.mark_shown(shown)

    async def show_missed(self) -> None:
        """Show every result that the last process stored and may not have shown, and tell features of it."""
        for place, record in enumerate(await self._stored.unshown()):
            if await self.redraw(record, after=place / REDRAWS_A_SECOND):
                self._clock.call_later(place / REDRAWS_A_SECOND, partial(self._lobby.tell_finished, record))

    async def show_voided(self) -> None:
        """Redraw the tables of the games that the operator has voided from the command line."""
        for place, record in enumerate(await self._stored.unshown(voided=True)):
            self.note_shown(record.id)  # or the next heartbeat would begin again
            if await self.redraw(record, after=place / REDRAWS_A_SECOND):
                self._lobby.tell_finished(record)

    async def redraw(self, record: GameRecord, *, after: float = 0) -> bool:
        """Begin to show a finished game on its table. Returns False if it has none."""
        if not (self._lobby.knows(record) and record.message_id and record.place.channel_id):
            self.note_shown(record.id)
            return False
        writer = Writer(partial(table_frame, await self._lobby.finished(record)), self._clock, self._gate)
        writer.channel = Channel(self._client, record.place.channel_id).route_to(record.message_id)
        if record.place.own_thread:
            writer.reopen = partial(edit_thread, self._client, record.place.channel_id, archived=False)
        self._clock.call_later(after, partial(writer.check, partial(self.note_shown, record.id)))
        return True
