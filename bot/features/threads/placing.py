"""Moves a table into a thread of its own, in servers that want one.

When a game begins, its message becomes one line, and the table is posted in a thread started from that line.
A game begun in such a thread, as a rematch is, stays there and takes over the line.
"""

import asyncio
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from dataclasses import replace
from functools import partial
from typing import Literal

import discord
from cachetools import TTLCache

from bot.chat import permissions
from bot.chat.clock import steady
from bot.chat.frame import Frame
from bot.chat.layout import rows_of
from bot.chat.route import Undelivered
from bot.chat.tasks import spawn
from bot.chat.transport import TOKEN_LIFE, Channel, as_undelivered, edit_thread
from bot.chat.writer import Writer
from bot.core.app import App
from bot.features.club import Clubs
from bot.features.threads.messages import line_frame, thread_name
from bot.table.local_game import LocalGame
from bot.table.messages.session import Session
from bot.table.records import GameRecord, Place, Stage
from bot.table.table import Table
from bot.table.turn_clocks import Hold

SLOW_CLOCK = 3600
"""A game with this many seconds to move can leave its thread quiet for a day."""

PATIENCE = 3.0
"""Seconds for which a table waits for its thread."""

SLOW_FOR = 240
"""Seconds without new threads in a channel after that, which is about as long as Discord's limit lasts."""

MOST_REMEMBERED = 10_000


class TableThreads:
    def __init__(self, app: App) -> None:
        self._app = app
        self._line_writers = TTLCache[int, Callable[[Frame], None]](
            MOST_REMEMBERED, TOKEN_LIFE, app.clock.now
        )
        """By thread, for as long as a token lives. One writer keeps a line's edits in order."""
        self._slow_channels = TTLCache[int, bool](MOST_REMEMBERED, SLOW_FOR, steady(app.clock).now)

    def keeps_under(self, table: Table, place: Place) -> bool:
        """Whether the table's own thread is in that channel, and the server still wants it there."""
        own = table.record.place
        return own.own_thread and own.parent_id == place.channel_id and self._wanted(own)

    @asynccontextmanager
    async def placing(self, table: Table, *, before: Place | None = None) -> AsyncIterator[None]:
        """Begin or post the table in the block. Afterwards it is in a thread, if it should and can be.

        `before` is the place of a game that this one replaces.
        """
        session, before = self._app.sessions.get(table.id), before or table.record.place
        if session is None or not (before.own_thread or self._wanted(before)):
            yield
            return
        session.placeholders.append(placeholder := partial(self._placeholder, table))
        try:
            yield
            if _is_live(table) and table.record.message_id:
                await self._place(session)
            if before.own_thread and table.record.place.channel_id != before.channel_id:
                self._vacated(before, table)
        finally:
            session.placeholders.remove(placeholder)
            session.public.writer.refresh()

    def game_finished(self, record: GameRecord) -> None:
        if record.place.own_thread and record.voided:
            spawn(self._show_voided(record))
        elif record.place.own_thread:
            self._vacated(record.place, self._app.lobby.view_of(record))

    async def _show_voided(self, record: GameRecord) -> None:
        """On the thread's line, unless a rematch has taken that over."""
        parent = self._app.client.get_partial_messageable(record.place.parent_id or 0)
        with suppress(Undelivered), as_undelivered():
            line = await parent.fetch_message(record.place.channel_id)
            if any(record.id in button.id for row in rows_of(line) for button in row):
                self._update_line(record.place, self._app.lobby.view_of(record))

    def _wanted(self, place: Place) -> bool:
        return place.bot_present and self._app.part(Clubs).settings(place.guild_id).threads

    def _parent_for(self, table: Table) -> discord.TextChannel | None:
        """The table's channel, if a thread should and can be started there."""
        channel = self._app.client.get_channel(table.record.place.channel_id)
        if self._wanted(table.record.place) and isinstance(channel, discord.TextChannel):
            lacking = permissions.lacking(channel, permissions.FOR_THREADS)
            return None if lacking or channel.id in self._slow_channels else channel
        return None

    def _placeholder(self, table: Table) -> Frame | None:
        """Keeps the whole table from showing in the channel just before it moves."""
        return line_frame(table, link=False) if _is_live(table) and self._parent_for(table) else None

    async def _place(self, session: Session) -> None:
        table, client = session.table, self._app.client
        place, channel = table.record.place, client.get_channel(table.record.place.channel_id)
        if parent := self._parent_for(table):
            await self._move_into_new_thread(session, parent)
        elif isinstance(channel, discord.Thread) and client.user and channel.owner_id == client.user.id:
            table.posted(
                replace(place, parent_id=channel.parent_id, own_thread=True), table.record.message_id
            )
            if self._games_in(place) == [table]:
                spawn(edit_thread(client, channel.id, auto_archive_duration=_quiet_minutes(table)))
                if channel.name != (name := thread_name(table.game, table.record)):
                    spawn(edit_thread(client, channel.id, name=name))
        if table.record.place.own_thread:
            self._update_line(table.record.place, table)

    async def _move_into_new_thread(self, session: Session, parent: discord.TextChannel) -> None:
        """The clocks stand still meanwhile. If Discord refuses or is slow, the table stays in the channel."""
        table, line = session.table, session.public
        table.hold(Hold.MOVING)
        try:
            starting = asyncio.create_task(self._start_thread(session, parent))
            # Not `wait_for`: once cancelled, discord.py may still sleep out the rate limit.
            await asyncio.wait([starting], timeout=PATIENCE)
            if starting.cancel():
                self._slow_channels[parent.id] = True
                return
            if not (started := starting.result()):
                return
            thread_id, message_id = started
            if _is_live(table) and session.public is line:
                place = replace(
                    table.record.place, channel_id=thread_id, parent_id=parent.id, own_thread=True
                )
                session.post(place, message_id)
                self._line_writers[thread_id] = line.replace_with
            else:  # the game has ended or moved meanwhile
                spawn(self._discard(thread_id, message_id))
        finally:
            table.release(Hold.MOVING)
            table.redraw()

    async def _start_thread(self, session: Session, parent: discord.TextChannel) -> tuple[int, int] | None:
        """Gives the ids of a new thread and of a message in it, or None if Discord refuses either."""
        table, record = session.table, session.table.record
        if await session.find_out_if_gone() or record.message_id is None:
            return None
        with suppress(Undelivered), as_undelivered():
            thread = await parent.get_partial_message(record.message_id).create_thread(
                name=thread_name(table.game, record), auto_archive_duration=_quiet_minutes(table)
            )
            # A silent mention makes the players members. Adding them would notify them, besides any ping.
            mentions = Frame(" ".join(f"<@{each}>" for each in record.user_ids), pings=tuple(record.user_ids))
            return thread.id, await Channel(self._app.client, thread.id).send(mentions, silent=True)
        return None

    async def _discard(self, thread_id: int, message_id: int) -> None:
        with suppress(Undelivered):
            await Channel(self._app.client, thread_id).delete(message_id)
        await edit_thread(self._app.client, thread_id, archived=True)

    def _games_in(self, thread: Place) -> list[Table]:
        here = (
            each for each in self._app.lobby.at(thread) if each.record.place.channel_id == thread.channel_id
        )
        return [each for each in here if _is_live(each) and each.record.place.own_thread]

    def _vacated(self, thread: Place, table: LocalGame) -> None:
        """The game has ended, or left this thread. Discord hides an unused thread after an hour."""
        self._update_line(thread, table)
        if not self._games_in(thread):
            spawn(edit_thread(self._app.client, thread.channel_id, auto_archive_duration=60))

    def _update_line(self, thread: Place, table: LocalGame) -> None:
        """The line tells of the thread's oldest live game, or if it has none of this one."""
        table = next(iter(self._games_in(thread)), table)
        if thread.parent_id:
            write = self._line_writers.get(thread.channel_id) or self._new_writer(
                thread.parent_id, thread.channel_id
            )
            self._line_writers[thread.channel_id] = write
            write(line_frame(table, moved=table.record.place.channel_id != thread.channel_id))

    def _new_writer(self, channel_id: int, message_id: int) -> Callable[[Frame], None]:
        """Gives a function that makes that message show a frame."""
        newest: Frame | None = None
        writer = Writer(lambda: newest, self._app.clock, self._app.gate)
        writer.channel = Channel(self._app.client, channel_id).route_to(message_id)

        def write(frame: Frame) -> None:
            nonlocal newest
            newest = frame
            writer.refresh()

        return write


def _quiet_minutes(table: Table) -> Literal[1440, 10080]:
    """How long a live game's thread may be quiet before Discord hides it."""
    return 10080 if table.record.time_limit >= SLOW_CLOCK else 1440


def _is_live(table: Table) -> bool:
    return table.record.stage is Stage.LIVE and not table.closed
