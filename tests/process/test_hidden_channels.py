"""A channel that the bot can't view arrives obfuscated, which says nothing about what its members can see."""

import re

from tests.process.conftest import ONE_LOOP
from tests.process.sitting import Sitting

pytestmark = ONE_LOOP


async def test_its_open_seat_is_listed_and_can_be_joined_from_elsewhere(bot):
    game = Sitting(bot, "spite")
    lounge = game.channel.guild.channel()
    game.channel.revoke("view_channel")
    seat = await game.ann.run(game.channel, "spite challenge").reply()
    assert "open seat" in (await game.bob.run(lounge, "games").reply()).text
    joined = await game.bob.run(lounge, "join", code=re.search(r"/join (\w+)", seat.text)[1]).reply()
    assert "can't see" not in joined.text
    assert "Go to the table" in joined.labels[0]


async def test_its_table_moves_only_if_both_players_ask_even_when_no_token_is_left(bot, discord):
    game = await Sitting(bot, "spit").begin()
    lounge = game.channel.guild.channel()
    game.channel.revoke("view_channel")
    discord.expire_tokens()
    assert "The table stays" in (await game.ann.run(lounge, "table").reply()).text
    assert (await game.bob.run(lounge, "table").reply()).has_picture
