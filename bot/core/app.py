"""The parts of one running bot, the callbacks that features add to it, and its start and stop."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from functools import partial
from typing import Any, TypeVar

import discord
from discord import app_commands

from bot.chat.buttons import UNKNOWN_BUTTON
from bot.chat.clock import Alarm, Clock, steady
from bot.chat.gate import FrameGate
from bot.chat.language_choice import LanguageChoice
from bot.chat.limits import RateLimit
from bot.chat.refusal import Refusal
from bot.chat.render_queue import RenderQueue
from bot.chat.tasks import drain, spawn
from bot.core import heap
from bot.core.outages import Outages
from bot.db.errors import AlreadyRunning, StoreError
from bot.db.store import Store
from bot.table.game import Game
from bot.table.lobby import Lobby
from bot.table.messages.results import ResultDelivery
from bot.table.messages.session import Session
from bot.table.records import Preferences
from bot.table.storage.callbacks import StorageCallbacks
from bot.table.storage.games import StoredGames
from bot.table.storage.people import People
from bot.table.table import Table
from bot.table.turn_clocks import Hold

log = logging.getLogger(__name__)

Part = TypeVar("Part")

HEARTBEAT = 10.0
"""Seconds between signs of life in the database. A crash gives players at most this much extra time."""

LAST_FRAMES = 1.5
"""Seconds that a stop waits for edits on their way, such as a result."""

TIDY_EVERY = 3600


class App:
    """The callbacks about games are on `lobby`, and those inside transactions are `StorageCallbacks`."""

    def __init__(
        self,
        tree: app_commands.CommandTree[Any],
        games: Sequence[Game],
        store: Store,
        storage_callbacks: Sequence[StorageCallbacks],
        clock: Clock,
        *,
        heartbeat: float,
        on_evicted: Callable[[StoreError], None],
    ) -> None:
        self.tree = tree
        self.client: discord.Client = tree.client
        self.games = {game.name: game for game in games}
        self.clock = clock
        self.store = store
        self.database = store.database
        self.people = People(store.database, clock, storage_callbacks)
        self.stored_games = StoredGames(store, self.people.names, storage_callbacks)
        self.languages = LanguageChoice(self._language_of, clock)
        self.gate = FrameGate(clock)
        self.render_queue = RenderQueue()
        self.lobby = Lobby(self.games, self.stored_games, self.people, self.languages, clock)
        self.lobby.on_open.append(self._open_session)
        self.sessions: dict[str, Session] = {}
        """Each unfinished table's, by game id."""
        self.outages = Outages(self.lobby, self.sessions, clock)
        self.results = ResultDelivery(self.client, self.lobby, self.stored_games, clock, self.gate)
        self.heartbeat = heartbeat
        self.requests: set[asyncio.Task[Any]] = set()
        """The tasks that are serving an interaction."""
        self.support_contact: str | None = None
        """Where players can report a problem."""
        self.privacy: list[str] = []
        """What the features keep about a person."""

        self.on_start: list[Callable[[], Awaitable[None]]] = []
        """Each runs once, after the stored games are back and before Discord is connected."""
        self.periodic: list[Callable[[], Awaitable[None]]] = [self.results.show_voided]
        """Each runs at every heartbeat, while one of our shards is connected."""
        self.on_erased: list[Callable[[int], Awaitable[None]]] = []
        """Each gets the id of a person who has been erased from the database."""
        self.on_server_joined: list[Callable[[discord.Guild], Awaitable[None]]] = []
        self.on_channel_or_role_deleted: list[Callable[[discord.Guild], Awaitable[None]]] = []
        self.before_foreign_request: list[Callable[[int], Awaitable[None]]] = []
        """Each gets the id of a server that another process serves, from which a user install is calling."""

        self._parts: dict[type, Any] = {}
        self._next_beat = Alarm(steady(clock), lambda: spawn(self._beat()))
        self._tidying = RateLimit(clock, 1, TIDY_EVERY)
        self._on_evicted = on_evicted

    def add_part(self, part: Part) -> Part:
        """Keep an object of a feature's, which `part` then finds by its class."""
        self._parts[type(part)] = part
        return part

    def part(self, kind: type[Part]) -> Part:
        part: Part = self._parts[kind]
        return part

    def game(self, name: str) -> Game:
        """The game that a button names. Raises `Refusal` if there is none."""
        if name not in self.games:
            raise Refusal(UNKNOWN_BUTTON)
        return self.games[name]

    async def start(self) -> None:
        """Seat the stored games, with their clocks held until their shard connects."""
        with heap.for_long():
            tables = await self.lobby.restore(await self.stored_games.resume(self.clock.now()), Hold.OFFLINE)
        self.outages.restored(tables)
        log.info("%d unfinished games and challenges restored", len(tables))
        for callback in self.on_start:
            await callback()
        self._next_beat.set_after(self.heartbeat)
        self.outages.follow_clock_jump()
        await self.results.show_missed()

    async def stop(self) -> None:
        self._next_beat.set(None)
        self.outages.backoff.stop()
        self.outages.follow_clock_jump()
        for table in list(self.lobby.tables.values()):
            table.hold(Hold.OFFLINE)
        await self.lobby.saver.flush()
        await self._sign_of_life()
        self.outages.online.clear()
        await drain(LAST_FRAMES)

    async def set_preferences(self, user_id: int, preferences: Preferences) -> None:
        """Store them, and apply them to the person's tables at once."""
        await self.people.set_preferences(user_id, preferences)
        self.languages.set(user_id, preferences.language)
        for table in self.lobby.tables_of(user_id):
            table.set_preferences(table.record.seat_of(user_id) or 0, preferences)

    async def _language_of(self, user_id: int) -> str | None:
        return (await self.people.preferences(user_id)).language

    def _open_session(self, table: Table) -> None:
        self.sessions[table.id] = Session(
            table,
            self.client,
            self.gate,
            partial(self.sessions.pop, table.id, None),
            on_result_shown=self.results.note_shown,
            confirm_owner=self.lobby.drop_lost,
        )

    async def _beat(self) -> None:
        self._next_beat.set_after(self.heartbeat)
        self.outages.follow_clock_jump()
        await self._sign_of_life()
        for callback in self.periodic if any(map(self.outages.is_online, self.outages.online)) else ():
            try:
                await callback()
            except StoreError as error:
                log.error("%s", error)

    async def _sign_of_life(self) -> None:
        try:
            await self.store.heartbeat(self.clock.now(), set(self.outages.online))
            await self.results.store_shown()
            await self.lobby.drop_lost()
            await self.people.names.flush()
            if self._tidying.take(None):
                await self.people.expire(self.clock.now())
        except AlreadyRunning as error:
            self._on_evicted(error)
        except StoreError as error:
            log.error("%s", error)
