"""A bare discord.py client, with which the simulator itself is tested."""

import asyncio
import io
from typing import Literal

import discord as dpy
import pytest
from discord import app_commands, ui


class Probe(dpy.AutoShardedClient):
    """Hands every interaction to the test, which answers as it likes."""

    def __init__(self, **options):
        super().__init__(intents=dpy.Intents(guilds=True), guild_ready_timeout=0.01, **options)
        self.inbox = asyncio.Queue()
        self.tree = app_commands.CommandTree(
            self,
            allowed_installs=app_commands.AppInstallationType(guild=True, user=True),
            allowed_contexts=app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=True
            ),
        )
        group = app_commands.Group(name="game", description="Games")

        @self.tree.command()
        async def go(interaction):
            pass

        @group.command()
        async def start(
            interaction, rival: dpy.User, level: Literal["Easy", "Hard"] = "Easy", move: str = ""
        ):
            await interaction.response.send_message(f"{rival.display_name} {level} {move}")

        @start.autocomplete("move")
        async def moves(interaction, typed: str):
            return [app_commands.Choice(name=typed.upper(), value=typed)] * len(typed)

        self.tree.add_command(group)

    async def setup_hook(self):
        await self.tree.sync()

    async def before_identify_hook(self, shard_id, *, initial=False):
        pass

    async def on_interaction(self, interaction):
        self.inbox.put_nowait(interaction)

    async def next(self):
        return await asyncio.wait_for(self.inbox.get(), 5)


def layout(text="Table", *, picture=False, ids=("a", "b")):
    gallery = [ui.MediaGallery(dpy.MediaGalleryItem("attachment://t.png", description="Cards"))] * picture
    row = ui.ActionRow(*(ui.Button(label=name.upper(), custom_id=name, disabled=name == "b") for name in ids))
    view = ui.LayoutView().add_item(ui.Container(ui.TextDisplay(text), *gallery, row))
    view.stop()
    return view


def png(data=b"\x89PNG\r\n\r\n--"):
    return [dpy.File(io.BytesIO(data), "t.png")]


async def table_in(channel, user, bot, **options):
    sent = user.run(channel, "go")
    interaction = await bot.next()
    await interaction.response.send_message(view=layout(), **options)
    return await sent.reply(), interaction


async def code_of(request):
    with pytest.raises(dpy.HTTPException) as caught:
        await request
    return caught.value.code
