"""The least that a discord.py bot can do for a race: answer each click, then send a fixed board and picture.

`live_games` runs it beside the bot, since their ratio differs far less between machines than their times do.
"""

import io
import os
import random

import discord
import uvloop
from discord import app_commands, ui
from yarl import URL

PICTURE = random.Random(0).randbytes(30_000)

client = discord.Client(intents=discord.Intents(guilds=True), max_messages=None)
tree = app_commands.CommandTree(client)
board = ui.LayoutView(timeout=None)


async def send_board(interaction: discord.Interaction) -> None:
    picture = discord.File(io.BytesIO(PICTURE), "table.png")
    await interaction.edit_original_response(view=board, attachments=[picture])


@tree.command()
async def spit(interaction: discord.Interaction) -> None:
    await interaction.response.defer()
    await send_board(interaction)


@client.event
async def on_interaction(interaction: discord.Interaction) -> None:
    if interaction.type is discord.InteractionType.component:
        await interaction.response.defer()
        await send_board(interaction)


@client.event
async def setup_hook() -> None:
    board.add_item(ui.TextDisplay("The computer has 26 cards, and so have you.\nTap a card."))
    board.add_item(ui.MediaGallery(discord.MediaGalleryItem("attachment://table.png", description="A table")))
    for row, labels in enumerate([list("23456"), ["8", "Spit!", "K"], list("79JQA"), ["Leave"]]):
        board.add_item(ui.ActionRow(*(ui.Button(label=each, custom_id=f"{row}:{each}") for each in labels)))
    board.stop()
    await tree.sync()


if __name__ == "__main__":
    discord.http.Route.BASE = os.environ["DISCORD_API_URL"]
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = URL(os.environ["DISCORD_GATEWAY_URL"])
    uvloop.run(client.start(os.environ["DISCORD_TOKEN"]))
