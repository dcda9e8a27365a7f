"""The simulator's refusals, long waits, repeats and freezes, and what a phone shows."""

import asyncio

import discord as dpy
import pytest
from discord import ui

from bot.chat.frame import Frame
from bot.chat.transport import Channel
from tests.wire import BotProcess
from tests.wire.probe import code_of, layout, png, table_in


async def test_only_a_classic_message_has_a_notification_and_it_can_turn_into_v2(discord, channel, ann, bot):
    row = ui.View().add_item(ui.Button(label="A", custom_id="a"))
    row.stop()
    await bot.get_channel(channel.id).send(view=layout(f"{ann.mention} Table"))
    await bot.get_channel(channel.id).send(f"{ann.mention} Your move", view=row)
    message = channel.messages[-1]

    click = ann.click(message, "A")
    interaction = await bot.next()
    assert await code_of(interaction.response.edit_message(view=layout())) == 50035  # the content must go
    result = await interaction.response.edit_message(
        content=None, view=layout(f"{ann.mention} New", picture=True), attachments=png()
    )
    assert (click.answer, click.messages, result.resource.id) == (7, [], message.id)
    assert (message.text, message.has_picture) == (f"{ann.mention} New", True)
    assert await code_of(interaction.edit_original_response(content="Back", view=row)) == 50035
    assert ann.notifications == ["", f"{ann.mention} Your move"]


async def test_any_refusal_on_any_route(discord, channel, ann, bot):
    table, interaction = await table_in(channel, ann, bot)
    discord.faults.error("*", 50035, uploads=True, field="attachments.0")
    await interaction.edit_original_response(view=layout("Words"))
    with pytest.raises(dpy.HTTPException, match=r"(?s)400 .*50035.*In attachments\.0"):
        await interaction.edit_original_response(view=layout(picture=True), attachments=png())
    assert (table.text, discord.counts.malformed) == ("Words", [])
    discord.faults.error("*", 12345, message="Unheard of")
    with pytest.raises(dpy.HTTPException, match=r"400 .*12345.*Unheard of"):
        await bot.tree.fetch_commands()


async def test_a_long_wait_counts_down_on_its_route_alone(discord, channel, ann, bot, http):
    table, interaction = await table_in(channel, ann, bot)
    fault, waits = discord.faults.exhaust("channel.edit", 60), []
    for _ in range(2):
        answer = await http("PATCH", f"channels/{channel.id}/messages/{table.id}")
        waits.append((await answer.json())["retry_after"])
        await asyncio.sleep(0.01)
    assert 60.01 > waits[0] > waits[1] > 30
    assert (answer.headers["X-RateLimit-Remaining"], fault.hits) == ("0", 2)
    await interaction.edit_original_response(view=layout("By token"))
    assert table.text == "By token"

    discord.faults.exhaust("channel.create", 0.2)
    await interaction.channel.send("After the wait")
    assert channel.messages[-1].text == "After the wait"


async def test_cloudflare_blocks_every_route_and_counts_what_comes(discord, channel, ann, bot):
    table, interaction = await table_in(channel, ann, bot)
    discord.faults.block(3600)
    ann.click(table, "A")
    click = await bot.next()
    for request in click.response.defer, interaction.original_response, bot.application_info:
        with pytest.raises(dpy.HTTPException) as caught:
            await request()
        response = caught.value.response
        assert (response.status, response.content_type) == (429, "text/html")
        assert 3500 < int(response.headers["Retry-After"]) <= 3600
    assert discord.counts.blocked == discord.counts.invalid_requests == 3
    discord.faults.clear()
    assert (await interaction.original_response()).id == table.id


async def test_an_interaction_is_delivered_twice(discord, channel, ann, bot):
    sent = ann.run(channel, "go").deliver_again()
    first, second = await bot.next(), await bot.next()
    assert first.id == second.id == sent.id
    await first.response.defer()
    assert await code_of(second.response.defer()) == 40060
    assert (discord.counts.interactions, discord.counts.answered_twice) == (1, 1)


async def test_a_frozen_process_stands_still_and_then_goes_on(discord, tmp_path):
    ticker = "import time\nwhile True: print('tick'); time.sleep(0.01)"
    process = await BotProcess(discord, tmp_path, arguments=("-c", ticker)).start(wait=False)
    try:
        await process.logged("tick")
        with process.frozen():
            await asyncio.sleep(0.1)
            before = process.log
            await asyncio.sleep(0.2)
            assert process.log == before
        await process.logged(f"{before}tick")
    finally:
        await process.kill()


async def test_a_nonce_whose_message_was_deleted_is_refused_and_the_bot_posts_without_it(
    discord, bot, channel
):
    sender = Channel(bot, channel.id)
    first = await sender.send(Frame("Ready?"), nonce="call")
    assert await sender.send(Frame("Ready?"), nonce="call") == first
    channel.by_id[first].delete()
    second = await sender.send(Frame("Ready?"), nonce="call")
    assert [each.id for each in channel.messages] == [second]
    assert [each.code for each in discord.requests if each.status == 404] == [10008]


async def test_adding_a_member_notifies_them_and_a_silent_mention_only_adds_them(discord, bot, channel, ann):
    thread, bob = channel.thread(), discord.user("Bob")
    await bot.http.add_user_to_thread(thread.id, ann.id)
    await Channel(bot, thread.id).send(Frame(bob.mention, pings=(bob.id,)), silent=True)
    assert (thread.members, len(ann.pings), bob.pings) == ({ann, bob}, 1, [])


async def test_a_mention_that_is_edited_away_at_once_is_wasted(bot, channel, ann):
    sender = Channel(bot, channel.id)
    message_id = await sender.send(Frame(ann.mention, pings=(ann.id,)))
    await sender.route_to(message_id).edit(Frame("Never mind"), None)
    assert channel.by_id[message_id].wasted_pings == {ann.id}
