"""The Discord client: it lets interactions in, and routes every click through one handler."""

import asyncio
import hashlib
import json
import logging
from collections.abc import Sequence
from contextlib import suppress
from typing import Any

import discord
from discord import app_commands

from bot.commands import BUTTONS, COMMANDS
from bot.flows.call import FLOOD, Call
from bot.flows.host import HEARTBEAT, Host
from bot.games import GAMES
from bot.messages.route import Undelivered
from bot.messages.transport import sorted_faults, trace
from bot.play.clock import Clock
from bot.play.game import Refusal
from bot.play.tasks import spawn
from bot.store import Store, StoreError

log = logging.getLogger(__name__)


class Tree(app_commands.CommandTree["Client"]):
    async def interaction_check(self, interaction: discord.Interaction["Client"]) -> bool:
        interaction.extras["call"] = call = self.client.receive(interaction)
        try:
            await self.client.admit(call)
        except (Refusal, StoreError) as error:
            if interaction.type is discord.InteractionType.autocomplete:
                with suppress(Undelivered), sorted_faults():
                    await interaction.response.autocomplete([])
            else:
                await call.fail(error)
            return False
        return True

    async def on_error(
        self, interaction: discord.Interaction["Client"], error: app_commands.AppCommandError
    ) -> None:
        cause: BaseException = error
        if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
            cause = Refusal("That command has changed. Restart Discord to get the new one.")
        elif isinstance(error, app_commands.TransformerError):
            cause = Refusal("I couldn't use one of those options. Pick its value from Discord's list.")
        await Call.of(interaction).fail(cause)


class Client(discord.AutoShardedClient):
    def __init__(
        self,
        store: Store,
        *,
        clock: Clock,
        shard_count: int = 1,
        shard_ids: Sequence[int] = (0,),
        heartbeat: float = HEARTBEAT,
    ) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            http_trace=trace(),
            shard_count=shard_count,
            shard_ids=list(shard_ids),
        )
        self.tree = Tree(
            self,
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
        )
        for command in COMMANDS:
            self.tree.add_command(command)
        self.host = Host(self.tree, GAMES, store, clock, heartbeat=heartbeat, on_evicted=self._evicted)
        self.failure: StoreError | None = None
        """Why the client closed by itself, if it did."""
        self._own_shards = tuple(shard_ids)
        self._stopping = False

    async def setup_hook(self) -> None:
        await self.host.start()
        for game in GAMES:
            game.warm_up()
        await self._sync_commands()

    async def _sync_commands(self) -> None:
        """Only when they have changed, since Discord limits how often commands may be written."""
        assert self.application_id
        definitions = json.dumps(
            [command.to_dict(self.tree) for command in self.tree.get_commands()], sort_keys=True
        )
        digest, store = hashlib.sha256(definitions.encode()).hexdigest(), self.host.store
        if digest == await store.commands_digest(self.application_id):
            return
        try:
            await self.tree.sync()
        except discord.HTTPException as error:
            log.error("Discord refused the slash commands; the next start tries again. %s", error.text)
        else:
            await store.set_commands_digest(self.application_id, digest)
            log.info("Slash commands updated")

    async def close(self) -> None:
        if not self._stopping:
            self._stopping = True
            await self.host.stop()
        await super().close()

    def _evicted(self, error: StoreError) -> None:
        self.failure = error
        spawn(self.close())

    async def on_shard_connect(self, shard_id: int) -> None:
        if not self._stopping:
            self.host.connected(shard_id)

    on_shard_resumed = on_shard_connect

    async def on_shard_disconnect(self, shard_id: int) -> None:
        self.host.disconnected(shard_id)

    def receive(self, interaction: discord.Interaction[Any]) -> Call:
        shard = ((interaction.guild_id or 0) >> 22) % self.shard_count
        return Call.begin(self.host, interaction, shard if shard in self._own_shards else self._own_shards[0])

    async def admit(self, call: Call) -> None:
        """Raises `Refusal` unless the request may go ahead."""
        if not self.host.requests.take(call.visitor.user_id):
            raise Refusal(FLOOD)
        if self._stopping:
            raise Refusal("I'm restarting. Your game is saved: try again in a few seconds.")
        if not call.visitor.place.bot_present and len(self._own_shards) < self.shard_count:
            try:
                async with asyncio.timeout(2):
                    await self.host.adopt(call.visitor)
            except TimeoutError:
                raise Refusal("The database is slow to answer. Please try again shortly.") from None

    async def on_interaction(self, interaction: discord.Interaction[Any]) -> None:
        if interaction.type is not discord.InteractionType.component:
            return
        call = self.receive(interaction)
        try:
            await self.admit(call)
            name, *arguments = str(interaction.custom_id).split(":")
            if name not in BUTTONS:
                raise Refusal("I don't know that button. `/help` shows what I can do.")
            await BUTTONS[name](call, *arguments)
        except Exception as error:  # noqa: BLE001 - whatever went wrong, the click is answered
            await call.fail(error)
