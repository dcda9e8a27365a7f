"""Sees that a stored result reaches its table's message, also if the bot was killed in between."""

from collections.abc import Mapping
from functools import partial

import discord

from bot.chat.clock import Clock, Moment
from bot.chat.gate import FrameGate
from bot.chat.transport import Channel
from bot.chat.writer import Writer
from bot.db.store import Store
from bot.table.game import Game
from bot.table.local_game import LocalGame
from bot.table.messages.table_frames import table_frame
from bot.table.records import GameRecord, Preferences
from bot.table.state import GameState

REDRAWS_A_SECOND = 25
"""How fast tables are redrawn after an outage, well within Discord's global limit."""


async def finished_game(record: GameRecord, game: Game, store: Store, clock: Clock) -> LocalGame:
    """A stored game to draw or look back on, with its players' settings."""
    finished = LocalGame(GameState.of(game, record, Moment.now(clock)), clock)
    stored = await store.people.many_preferences(each.user_id for each in record.players if each.user_id)
    finished.preferences = [stored.get(each.user_id or 0, Preferences()) for each in record.players]
    return finished


class ResultDelivery:
    def __init__(
        self, client: discord.Client, games: Mapping[str, Game], store: Store, clock: Clock, gate: FrameGate
    ) -> None:
        self._client = client
        self._games = games
        self._store = store
        self._clock = clock
        self._gate = gate
        self._shown: set[str] = set()

    def note_shown(self, game_id: str) -> None:
        """The game's message shows its result, or can't be edited any more."""
        self._shown.add(game_id)

    async def store_shown(self) -> None:
        """Any that fail to be stored are merely shown once more at the next start."""
        shown, self._shown = self._shown, set()
        await self._store.games.mark_shown(shown)

    async def show_missed(self) -> None:
        """Edit every result that the last process stored, and may not have shown, into its message."""
        for place, record in enumerate(await self._store.games.unshown()):
            if record.game in self._games and record.message_id and record.place.channel_id:
                game = await finished_game(record, self._games[record.game], self._store, self._clock)
                writer = Writer(partial(table_frame, game), self._clock, self._gate)
                writer.channel = Channel(self._client, record.place.channel_id).route_to(record.message_id)
                self._clock.call_later(place / REDRAWS_A_SECOND, partial(self._show, writer, record.id))
            else:
                self.note_shown(record.id)

    def _show(self, writer: Writer, game_id: str) -> None:
        writer.refresh()
        writer.when_idle(partial(self.note_shown, game_id))
