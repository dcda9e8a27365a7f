"""The Discord client: it lets interactions in, and routes every click through one handler."""

import asyncio
import logging
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands

from bot.chat import languages
from bot.chat.clock import Clock
from bot.chat.limits import RateLimit
from bot.chat.registration import CONTEXTS, INSTALLS, register_commands
from bot.chat.route import Fault, Undelivered
from bot.chat.tasks import spawn
from bot.chat.transport import sorted_faults, trace
from bot.commands import BUTTONS, COMMANDS
from bot.core import heap
from bot.core.app import HEARTBEAT, App
from bot.core.request import FLOOD, Request
from bot.db.errors import StoreError
from bot.db.store import Store
from bot.features.announcements.announcer import Announcer
from bot.features.club.membership import Membership
from bot.games import GAMES
from bot.table import button_ids
from bot.table.game import Refusal
from bot.table.records import Place
from engine.text import msg

log = logging.getLogger(__name__)

REPEAT_WINDOW = 60
"""Seconds for which an interaction's id is remembered. It can be answered for only three."""


def warm_up() -> None:
    """Draw every game's cards now, so that the first frames don't have to."""
    for game in GAMES:
        game.warm_up()


class Tree(app_commands.CommandTree["Client"]):
    async def interaction_check(self, interaction: discord.Interaction["Client"]) -> bool:
        if not self.client.arrivals.take(interaction.id):
            return False
        interaction.extras["request"] = request = self.client.receive(interaction)
        try:
            await self.client.admit(request)
        except (Refusal, StoreError, Undelivered) as error:
            if interaction.type is discord.InteractionType.autocomplete:
                with suppress(Undelivered), sorted_faults():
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
        self,
        store: Store,
        *,
        clock: Clock,
        shard_count: int = 1,
        shard_ids: Sequence[int] = (0,),
        heartbeat: float = HEARTBEAT,
        support_contact: str | None = None,
    ) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            http_trace=(requests := trace()),
            shard_count=shard_count,
            shard_ids=list(shard_ids),
        )
        self.tree = Tree(self, allowed_contexts=CONTEXTS, allowed_installs=INSTALLS)
        for command in COMMANDS:
            self.tree.add_command(command)
        self.app = App(self.tree, GAMES, store, clock, heartbeat=heartbeat, on_evicted=self._evicted)
        self.app.support_contact = support_contact
        self._membership = Membership(self.app)
        self.app.chores.append(self._membership.check)
        self.app.block.watch(requests)
        self.failure: StoreError | None = None
        """Why the client closed by itself, if it did."""
        self.arrivals = RateLimit(clock, 1, REPEAT_WINDOW)
        """Lets each interaction in once. Discord can deliver one again after a reconnection."""
        self._own_shards = tuple(shard_ids)
        self._stopping = False
        self.app.chores.append(Announcer(self.app, self._own_shards, shard_count).attend)

    async def setup_hook(self) -> None:
        languages.catalogs()
        warm_up()  # before any clock runs, which would take a slow machine for a frozen one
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
            self.app.connected(shard_id)

    on_shard_resumed = on_shard_connect

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.app.disconnected(shard_id)

    async def on_shard_ready(self, shard_id: int) -> None:
        """A server that removed the bot while it was down sent no event, but is now missing."""
        self.app.strand(
            table
            for table in list(self.app.lobby.tables.values())
            if table.record.shard == shard_id and table.record.place.bot_present
            if (guild_id := table.record.place.guild_id) and self.get_guild(guild_id) is None
        )

    async def on_guild_join(self, guild: discord.Guild) -> None:
        await self._membership.joined(guild)

    async def on_guild_role_delete(self, role: discord.Role) -> None:
        await self._membership.drop_deleted(role.guild)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        tables = self.app.lobby.at(Place(guild.id, 0))
        self.app.strand(table for table in tables if table.record.place.bot_present)
        await self._membership.removed(guild)

    async def on_guild_channel_delete(self, channel: discord.abc.GuildChannel) -> None:
        self._channel_deleted(Place(channel.guild.id, channel.id))
        await self._membership.drop_deleted(channel.guild)

    async def on_raw_thread_delete(self, event: discord.RawThreadDeleteEvent) -> None:
        self._channel_deleted(Place(event.guild_id, event.thread_id))

    def _channel_deleted(self, place: Place) -> None:
        tables = self.app.lobby.at(place)
        self.app.strand(table for table in tables if table.record.place.counts_as(place.channel_id))

    def receive(self, interaction: discord.Interaction[Any]) -> Request:
        shard = ((interaction.guild_id or 0) >> 22) % self.shard_count
        return Request.begin(
            self.app, interaction, shard if shard in self._own_shards else self._own_shards[0]
        )

    async def admit(self, request: Request) -> None:
        """Raises `Refusal` unless the request may go ahead."""
        if not self.app.requests.take(request.visitor.user_id):
            raise Refusal(FLOOD)
        user, guild_id = request.interaction.user, request.interaction.guild_id
        account_name = user.global_name or user.name
        self.app.store.names.see(user.id, guild_id, user.display_name, account_name, self.app.clock.now())
        if self._stopping:
            raise Refusal(msg("I'm restarting. Your game is saved: try again in a few seconds."))
        if self.app.block.active:
            raise Undelivered(Fault.BLOCKED)  # nobody can be answered, so nothing may happen
        self.app.follow_clock_jump()
        if len(self._own_shards) < self.shard_count:
            try:
                async with asyncio.timeout(2):
                    await self._meet_other_processes(request)
            except TimeoutError:
                raise Refusal(msg("The database is slow to answer. Please try again shortly.")) from None

    async def _meet_other_processes(self, request: Request) -> None:
        """Take over the games that the request may mean, and let go of those that have ended elsewhere."""
        guild_id = request.visitor.place.guild_id
        if guild_id and (guild_id >> 22) % self.shard_count not in self._own_shards:
            await self.app.store.clubs.refresh(guild_id)
        if not request.visitor.place.bot_present:
            await self.app.adopt(request.visitor)
        # A tap on a board is spared the query: storing its move finds out as much.
        is_tap = button_ids.TAP.parse(str(request.interaction.custom_id))
        if not is_tap and (tables := self.app.lobby.tables_of(request.visitor.user_id)):
            await self.app.lobby.drop_lost(tables)

    async def on_interaction(self, interaction: discord.Interaction[Any]) -> None:
        if interaction.type is discord.InteractionType.component and self.arrivals.take(interaction.id):
            request = self.receive(interaction)
            await request.guard(self._click(request))
            # Writers keep the interaction for its token. With the message's buttons it is five times as many
            # objects, and on a busy bot the garbage collector's pauses to scan them show as lag.
            interaction.message = None

    async def _click(self, request: Request) -> None:
        await self.admit(request)
        if not (parsed := button_ids.parse(str(request.interaction.custom_id))):
            raise Refusal(button_ids.UNKNOWN_BUTTON)
        name, arguments = parsed
        await BUTTONS[name](request, *arguments)
