"""`/today`."""

from discord import app_commands

from bot.flows import today as flows
from bot.flows.call import Call, slash
from engine.text import msg


@app_commands.command(description=msg("Today's deal: the same cards for everyone, and one try"))
@slash
async def today(call: Call) -> None:
    await flows.play(call)
