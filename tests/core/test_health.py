"""What a running bot tells `status` when its answers or saves fail."""

import aiohttp
import discord
import pytest

from bot.db.activity import read_heartbeats
from bot.db.errors import StoreError
from bot.table.storage import saving


async def trouble(club):
    await club.as_the_bot(club.store.heartbeat(club.clock.now(), [0]))
    [heartbeat] = await club.store.read(read_heartbeats)
    return heartbeat.trouble


def raising(error):
    def fail(*_, **__):
        raise error

    return fail


@pytest.mark.parametrize(
    ("error", "cause"),
    [(aiohttp.ClientError(), "didn't reach it"), (KeyError("a secret"), "raised KeyError")],
)
async def test_failed_answers_make_it_unwell_until_answers_work_again(club, monkeypatch, error, cause):
    club.errors_expected = isinstance(error, KeyError)
    await club.slash(club.ann, "help")
    assert await trouble(club) is None
    with monkeypatch.context() as patch:
        if club.errors_expected:
            patch.setattr(club.client.app.lobby, "seated", raising(error))
        else:
            patch.setattr(discord.InteractionResponse, "send_message", raising(error))
        for _ in range(6):
            await club.wait(1)
            await club.ann.slash(club.channel, "table")
    said = await trouble(club)
    assert said.startswith("6 of the last 7 answers failed.")
    assert cause in said
    assert "secret" not in said
    for _ in range(6):
        await club.slash(club.ann, "help")
    assert await trouble(club) is None


async def test_failed_saves_are_reported_with_their_cause(club, monkeypatch):
    club.errors_expected = True
    monkeypatch.setattr(saving, "save_all", raising(StoreError("The database's disk is full.")))
    for _ in range(5):
        await club.slash(club.ann, "spit")
    assert (await trouble(club)).startswith("5 of the last 5 saves failed. The database's disk is full.")
