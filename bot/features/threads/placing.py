"""A thread for each table, in servers that want one.

When a game begins, its message becomes one line, and the table is posted in a thread started from that line.
A game begun in such a thread, as a rematch is, stays there and takes over the line.
"""

import logging
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field, replace
from functools import partial

import discord

from bot.chat import permissions
from bot.chat.clock import Alarm, Clock, steady
from bot.chat.frame import Frame
from bot.chat.gate import FrameGate
from bot.chat.route import Undelivered
from bot.chat.tasks import spawn
from bot.chat.thread import Thread
from bot.chat.transport import TOKEN_LIFE, Channel
from bot.chat.writer import Writer
from bot.db.errors import StoreError
from bot.db.store import Store
from bot.features.threads.messages import line_frame, thread_name
from bot.table.game import Game
from bot.table.lobby import Lobby
from bot.table.messages.results import REDRAWS_A_SECOND
from bot.table.messages.table_messages import TableMessages
from bot.table.records import GameRecord, Place, Stage
from bot.table.state import GameState
from bot.table.table import Table

log = logging.getLogger(__name__)

ARCHIVE_AFTER = 60
"""Seconds for which a finished game's thread stays open, for Review and Rematch."""

SLOW_CLOCK = 3600
"""A game with this many seconds to move can leave its thread quiet for a day."""


@dataclass(slots=True)
class _Closing:
    """A thread that is about to be archived."""

    alarm: Alarm
    game_ids: set[str] = field(default_factory=set)


class TableThreads:
    def __init__(
        self,
        client: discord.Client,
        games: Mapping[str, Game],
        lobby: Lobby,
        screens: Mapping[str, TableMessages],
        store: Store,
        clock: Clock,
        gate: FrameGate,
    ) -> None:
        self._client = client
        self._games = games
        self._lobby = lobby
        self._screens = screens
        self._store = store
        self._clock = clock
        self._gate = gate
        self._line_writers: dict[int, Callable[[Frame], None]] = {}
        """By thread, for as long as a token lives. One writer keeps a line's edits in order."""
        self._closing: dict[int, _Closing] = {}
        lobby.finish_listeners.append(self._finished)

    async def start(self) -> None:
        """Finish the lines and archive the threads that the last process didn't get to."""
        for place, record in enumerate(await self._store.threads.left_open()):
            self._clock.call_later(place / REDRAWS_A_SECOND, partial(self._vacate, record.place, record))

    @asynccontextmanager
    async def placing(self, table: Table, *, before: Place | None = None) -> AsyncIterator[None]:
        """Begin or post the table in the block. Afterwards it is in a thread, if it should and can be.

        `before` is the place of a game that this one replaces.
        """
        screens, before = self._screens.get(table.id), before or table.record.place
        if screens is None or not (before.own_thread or self._wanted(before)):
            yield
            return
        screens.placeholders.append(placeholder := partial(self._placeholder, table))
        try:
            yield
            if _is_live(table) and table.record.message_id:
                await self._house(screens)
            if before.own_thread and table.record.place.channel_id != before.channel_id:
                self._vacate(before, table.record)
        finally:
            screens.placeholders.remove(placeholder)
            screens.public.writer.refresh()

    def _wanted(self, place: Place) -> bool:
        return place.bot_present and self._store.clubs.copy.settings(place.guild_id).threads

    def _may_start_thread(self, table: Table) -> bool:
        channel = self._client.get_channel(table.record.place.channel_id)
        return (
            self._wanted(table.record.place)
            and isinstance(channel, discord.TextChannel)
            and not permissions.lacking(channel, permissions.FOR_THREADS)
        )

    def _placeholder(self, table: Table) -> Frame | None:
        """Keeps the whole table from showing in the channel just before it moves."""
        if _is_live(table) and self._may_start_thread(table):
            return line_frame(table.game, table.record, link=False)
        return None

    async def _house(self, screens: TableMessages) -> None:
        table, user = screens.table, self._client.user
        place, channel = table.record.place, self._client.get_channel(table.record.place.channel_id)
        if self._may_start_thread(table):
            await self._move_into_new_thread(screens)
        elif isinstance(channel, discord.Thread) and user and channel.owner_id == user.id:
            table.posted(
                replace(place, parent_id=channel.parent_id, own_thread=True), table.record.message_id
            )
            if self._games_in(place) == [table] and channel.name != (
                name := thread_name(table.game, table.record)
            ):
                spawn(Thread(self._client, channel.id).rename(name))
        if table.record.place.own_thread:
            self._update_line(table.record.place, table.record)

    async def _move_into_new_thread(self, screens: TableMessages) -> None:
        """Whatever Discord refuses on the way, the table stays in the channel."""
        table, line, record = screens.table, screens.public, screens.table.record
        parent = record.place
        if await screens.find_out_if_gone() or record.message_id is None:
            return
        name, slow = thread_name(table.game, record), record.time_limit >= SLOW_CLOCK
        try:
            thread = await Thread.start(self._client, parent.channel_id, record.message_id, name, slow=slow)
        except Undelivered:
            return
        await thread.bring_in(player.user_id for player in record.players if player.user_id)
        with suppress(Undelivered):
            inside = Channel(self._client, thread.id)
            message_id = await inside.send(Frame("…"))
            if _is_live(table) and screens.public is line:
                screens.post(
                    replace(parent, channel_id=thread.id, parent_id=parent.channel_id, own_thread=True),
                    message_id,
                )
                self._keep_writer(thread.id, line.replace_with)
                return
            await inside.delete(message_id)  # the game has ended or moved meanwhile
        await thread.archive()

    def _finished(self, state: GameState) -> None:
        if state.record.place.own_thread:
            self._vacate(state.record.place, state.record)

    def _tables_in(self, thread: Place) -> list[Table]:
        return [each for each in self._lobby.at(thread) if each.record.place.channel_id == thread.channel_id]

    def _games_in(self, thread: Place) -> list[Table]:
        return [each for each in self._tables_in(thread) if _is_live(each) and each.record.place.own_thread]

    def _update_line(self, thread: Place, record: GameRecord) -> None:
        """The line tells of the thread's oldest live game, or if it has none of this one."""
        record = next((table.record for table in self._games_in(thread)), record)
        if record.game in self._games and thread.parent_id:
            if thread.channel_id not in self._line_writers:
                self._keep_writer(thread.channel_id, self._new_writer(thread.parent_id, thread.channel_id))
            self._line_writers[thread.channel_id](
                line_frame(
                    self._games[record.game], record, moved=record.place.channel_id != thread.channel_id
                )
            )

    def _keep_writer(self, thread_id: int, write: Callable[[Frame], None]) -> None:
        self._line_writers[thread_id] = write
        self._clock.call_later(TOKEN_LIFE, partial(self._line_writers.pop, thread_id, None))

    def _new_writer(self, channel_id: int, message_id: int) -> Callable[[Frame], None]:
        newest: Frame | None = None
        writer = Writer(lambda: newest, self._clock, self._gate)
        writer.channel = Channel(self._client, channel_id).route_to(message_id)

        def write(frame: Frame) -> None:
            nonlocal newest
            newest = frame
            writer.refresh()

        return write

    def _vacate(self, thread: Place, record: GameRecord) -> None:
        """The game has ended, or has moved out of this thread."""
        self._update_line(thread, record)
        alarm = Alarm(steady(self._clock), lambda: spawn(self._archive(thread)))
        closing = self._closing.setdefault(thread.channel_id, _Closing(alarm))
        closing.alarm.set_after(ARCHIVE_AFTER)
        if record.stage is Stage.OVER:
            closing.game_ids.add(record.id)

    async def _archive(self, thread: Place) -> None:
        """A live game will see to the thread when it ends. A challenge in it is waited for."""
        in_use = bool(self._games_in(thread))
        if self._tables_in(thread) and not in_use:
            self._closing[thread.channel_id].alarm.set_after(ARCHIVE_AFTER)
            return
        closing = self._closing.pop(thread.channel_id)
        closing.alarm.set(None)
        if not in_use:
            await Thread(self._client, thread.channel_id).archive()
        try:
            await self._store.threads.mark_closed(closing.game_ids)
        except StoreError as error:  # the next start archives it once more
            log.error("%s", error)


def _is_live(table: Table) -> bool:
    return table.record.stage is Stage.LIVE and not table.closed
