"""Storing a new game night within the limits."""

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
TOO_MANY_OWN = msg(
    "You already have {most} game nights here. Cancel one, or ask a moderator to plan another.",
    most=PER_MEMBER,
)


def create(connection: Connection, wanted: Night, *, by_moderator: bool) -> Night:
    """Gives this night, or the same one if it has been planned already. Raises `Refusal`."""
    others = ROWS.in_server(connection, wanted.guild_id)
    for each in others:
        same_start = each.channel_id == wanted.channel_id and each.starts_at == wanted.starts_at
        if same_start and each.game == wanted.game and not each.ended:
            return each
    organisers = [each.organiser.user_id for each in others if each.weekly or not each.ended]
    if len(organisers) >= PER_SERVER:
        raise Refusal(FULL)
    if organisers.count(wanted.organiser.user_id) >= PER_MEMBER and not by_moderator:
        raise Refusal(TOO_MANY_OWN)
    ROWS.add(connection, wanted)
    return wanted
