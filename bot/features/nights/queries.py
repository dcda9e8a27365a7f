"""Storing a new game night within the server's limit."""

from sqlalchemy import Connection

from bot.chat.refusal import Refusal
from bot.db.schema import nights
from bot.features.contests import ContestRows
from bot.features.nights.night import Night
from engine.text import msg

ROWS = ContestRows(nights, Night)

PER_SERVER = 5
"""Nights that are planned or running. A series counts as one."""

PER_MEMBER = 2
"""Of those, how many one member may have, unless they are a moderator."""

FULL = msg("This server already has {most} game nights, which is the most.", most=PER_SERVER)


def create(connection: Connection, wanted: Night) -> Night:
    """Gives this night, or the same one if it has been planned already. Raises `Refusal`."""
    others = ROWS.in_server(connection, wanted.guild_id)
    for each in others:
        same_start = each.channel_id == wanted.channel_id and each.starts_at == wanted.starts_at
        if same_start and each.game == wanted.game and not each.ended:
            return each
    if sum(bool(each.weekly or not each.ended) for each in others) >= PER_SERVER:
        raise Refusal(FULL)
    ROWS.add(connection, wanted)
    return wanted
