"""The Discord client: it lets interactions in, and routes every click through one handler."""

import asyncio
import logging
from collections import defaultdict
from collections.abc import Awaitable, Callable, Iterable, Sequence
from contextlib import suppress
from typing import Any, TypeVar

import discord
from discord import app_commands

from bot.chat import languages
from bot.chat.buttons import UNKNOWN_BUTTON
from bot.chat.clock import Clock
from bot.chat.limits import RateLimit
from bot.chat.refusal import Refusal
from bot.chat.registration import CONTEXTS, INSTALLS, register_commands
from bot.chat.route import Fault, Undelivered
from bot.chat.tasks import spawn
from bot.chat.transport import as_undelivered, trace
from bot.core import heap
from bot.core.app import App
from bot.core.feature import Feature, all_commands
from bot.core.request import Request
from bot.db.errors import StoreError
from bot.db.store import Store
from bot.table import button_ids as ids
from bot.table.game import Game
from bot.table.records import Place
from engine.text import msg

log = logging.getLogger(__name__)

T = TypeVar("T")

REPEAT_WINDOW = 60
"""Seconds for which an interaction's id is remembered. It can be answered for only three."""


FLOOD = msg("That's more than 10 requests a second, so this one was ignored.")


class Tree(app_commands.CommandTree["Client"]):
    async def interaction_check(self, interaction: discord.Interaction["Client"]) -> bool:
        if not self.client.is_new(interaction):
            return False
        interaction.extras["request"] = request = self.client.receive(interaction)
        try:
            await self.client.admit(request)
        except (Refusal, StoreError, Undelivered) as error:
            if interaction.type is discord.InteractionType.autocomplete:
                with suppress(Undelivered), as_undelivered():
                    await interaction.response.autocomplete([])
            else:
                await request.fail(error)
            return False
        return True

    async def on_error(
        self, interaction: discord.Interaction["Client"], error: app_commands.AppCommandError
    ) -> None:
        cause: BaseException = error
        if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            cause = Refusal(msg("That command has changed. Restart Discord to get the new one."))
        elif isinstance(error, app_commands.TransformerError):
            cause = Refusal(msg("I couldn't use one of those options. Pick its value from Discord's list."))
        await Request.of(interaction).fail(cause)


class Client(discord.AutoShardedClient):
    def __init__(
        self, store: Store, games: Sequence[Game], features: Sequence[Feature], clock: Clock, heartbeat: float
    ) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            http_trace=(requests := trace()),
            shard_count=store.owner.shard_count,
            shard_ids=list(store.owner.shard_ids),
        )
        self.tree = Tree(self, allowed_contexts=CONTEXTS, allowed_installs=INSTALLS)
        for command in all_commands(games, features):
            self.tree.add_command(command)
        storage = [feature.storage for feature in features]
        self.app = App(self.tree, games, store, storage, clock, heartbeat=heartbeat, on_evicted=self._evicted)
        self.app.outages.backoff.watch(requests)
        self._buttons = defaultdict(list)
        """The kinds of button and their handlers, by the name that their ids begin with."""
        for feature in features:
            feature.set_up(self.app)
            self.app.privacy += feature.privacy
            for kind, handler in feature.buttons.items():
                self._buttons[kind.name].append((kind, handler))
        self.failure: StoreError | None = None
        """Why the client closed by itself, if it did."""
        self._owner = store.owner
        self._seen = RateLimit(clock, 1, REPEAT_WINDOW)
        self._flood = RateLimit(clock, 30, 3)
        self._stopping = False

    async def setup_hook(self) -> None:
        languages.catalogs()
        for game in self.app.games.values():
            game.warm_up()  # before any clock runs, which would take a slow machine for a frozen one
        await self.app.start()
        heap.trim()
        await register_commands(self.tree, self.app.store)

    async def close(self) -> None:
        if not self._stopping:
            self._stopping = True
            await self.app.stop()
        await super().close()

    def _evicted(self, error: StoreError) -> None:
        self.failure = error
        spawn(self.close())

    async def on_shard_connect(self, shard_id: int) -> None:
        if not self._stopping:
            self.app.outages.connected(shard_id)

    on_shard_resumed = on_shard_connect

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.app.outages.disconnected(shard_id)

    async def on_shard_ready(self, shard_id: int) -> None:
        """A server that removed the bot while it was down sent no event, but is now missing."""
        self.app.outages.strand(
            table
            for table in list(self.app.lobby.tables.values())
            if table.record.shard == shard_id and table.record.place.bot_present
            if (guild_id := table.record.place.guild_id) and self.get_guild(guild_id) is None
        )

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await _each(self.app.on_server_joined, guild)

    async def on_guild_role_delete(self, role: discord.Role) -> None:
        await _each(self.app.on_channel_or_role_deleted, role.guild)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        tables = self.app.lobby.at(Place(guild.id, 0))
        self.app.outages.strand(table for table in tables if table.record.place.bot_present)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self._channel_deleted(Place(channel.guild.id, channel.id))
        await _each(self.app.on_channel_or_role_deleted, channel.guild)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        self._channel_deleted(Place(event.guild_id, event.thread_id))
        if guild := self.get_guild(event.guild_id):
            await _each(self.app.on_channel_or_role_deleted, guild)

    def _channel_deleted(self, place: Place) -> None:
        tables = self.app.lobby.at(place)
        self.app.outages.strand(table for table in tables if table.record.place.counts_as(place.channel_id))

    def is_new(self, interaction: discord.Interaction[Any]) -> bool:
        """True only once, since Discord can deliver an interaction again after a reconnection."""
        return self._seen.take(interaction.id)

    def receive(self, interaction: discord.Interaction[Any]) -> Request:
        owner, guild_id = self._owner, interaction.guild_id
        shard = owner.shard_of(guild_id) if owner.serves(guild_id) else owner.shard_ids[0]
        return Request.begin(self.app, interaction, shard)

    async def admit(self, request: Request) -> None:
        """Raises `Refusal` unless the request may go ahead."""
        if not self._flood.take(request.visitor.user_id):
            raise Refusal(FLOOD)
        user, guild_id = request.interaction.user, request.interaction.guild_id
        account_name = user.global_name or user.name
        self.app.people.names.see(user.id, guild_id, user.display_name, account_name)
        if self._stopping:
            raise Refusal(msg("I'm restarting. Your game is saved: try again in a few seconds."))
        if self.app.outages.backoff.active:
            raise Undelivered(Fault.BLOCKED)  # nobody can be answered, so nothing may happen
        self.app.outages.follow_clock_jump()
        if not self._owner.has_every_shard:
            try:
                async with asyncio.timeout(2):
                    await self._catch_up_with_other_processes(request)
            except TimeoutError:
                raise Refusal(msg("The database is slow to answer. Please try again shortly.")) from None

    async def _catch_up_with_other_processes(self, request: Request) -> None:
        """Take over the games that the request may mean, and let go of those that have ended elsewhere."""
        app, visitor, place = self.app, request.visitor, request.visitor.place
        if place.guild_id and not self._owner.serves(place.guild_id):
            await _each(app.before_foreign_request, place.guild_id)
        if not place.bot_present:  # user-installed play can reach any shard
            await app.lobby.restore(
                await app.stored_games.adopt(place.guild_id, place.channel_id, visitor.shard, app.clock.now())
            )
        # A tap on a board is spared the query: storing its move finds out as much.
        is_tap = ids.TAP.parse(str(request.interaction.custom_id))
        if not is_tap and (tables := app.lobby.tables_of(visitor.user_id)):
            await app.lobby.drop_lost(tables)

    async def on_interaction(self, interaction: discord.Interaction[Any]) -> None:
        if interaction.type is discord.InteractionType.component and self.is_new(interaction):
            request = self.receive(interaction)
            await request.guard(self._click(request))
            # Writers keep the interaction for its token. With the message's buttons it is five times as many
            # objects, and on a busy bot the garbage collector's pauses to scan them show as lag.
            interaction.message = None

    async def _click(self, request: Request) -> None:
        await self.admit(request)
        button_id = str(request.interaction.custom_id)
        for kind, handler in self._buttons.get(button_id.partition(":")[0], ()):
            if (arguments := kind.parse(button_id)) is not None:
                return await handler(request, *arguments)
        raise Refusal(UNKNOWN_BUTTON)


async def _each(callbacks: Iterable[Callable[[T], Awaitable[None]]], argument: T) -> None:
    for callback in callbacks:
        await callback(argument)
