"""What must hold in every test of a running bot, whatever else the test is about."""

import re

from sqlalchemy import select

from bot.db import schema
from tests.process import stored

DEBUG = {"LOG_LEVEL": "DEBUG"}
CARDS = re.compile(r"[♣♦♥♠★]|\b(?:Ace|Jack|Queen|King|Joker)\b|Your hand")


async def check_conduct(bot, log_from=0):
    """Every request was valid, every interaction was answered, and the log has no crash and no secret."""
    discord = bot.discord
    await discord.until(lambda: all(each.status != "waiting" for each in discord.interactions.values()))
    assert discord.counts.malformed == []
    assert discord.counts.missing == 0

    log = bot.log[log_from:]
    assert "Traceback" not in log, log
    assert not CARDS.search(log), log
    seeds = await stored.read(bot, lambda connection: connection.scalars(select(schema.games.c.seed)).all())
    secrets = [discord.token, *discord.interactions]
    secrets += [form for seed in seeds for form in (seed.hex(), repr(seed)[2:-1])]
    assert not [secret for secret in secrets if secret in log]
