"""`/today`."""

from discord import app_commands

from bot.core.request import Request, slash
from bot.features.daily import command as flows
from engine.text import msg


@app_commands.command(description=msg("Today's deal: the same cards for everyone, and one try"))
@slash
async def today(request: Request) -> None:
    await flows.play(request)
