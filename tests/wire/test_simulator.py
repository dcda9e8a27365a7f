"""The simulator keeps Discord's rules, as seen by the real discord.py."""

import time

import aiohttp
import discord as dpy
import pytest

from tests.wire import Rate
from tests.wire.probe import Probe, code_of, layout, png, table_in


async def test_a_command_and_a_click_with_pictures(discord, channel, ann, bot):
    sent = ann.run(channel, "go")
    interaction = await bot.next()
    result = await interaction.response.send_message(view=layout(picture=True), files=png())
    table = await sent.reply()
    assert (sent.answer, result.message_id, table.text, table.labels) == (4, table.id, "Table", [["A", "B"]])
    assert (table.pictures[0].alt, table.pictures[0].data) == ("Cards", b"\x89PNG\r\n\r\n--")
    assert abs(interaction.created_at.timestamp() - time.time()) < 60

    changed, click = table.changed(), ann.click(table, "A")
    interaction = await bot.next()
    assert (interaction.data["custom_id"], interaction.message.id) == ("a", table.id)
    await interaction.response.edit_message(view=layout("Next"), attachments=[])
    await changed
    assert ((await click).answer, table.has_picture, click.id > sent.id) == (7, False, True)
    assert [frame.text for frame in table.history] == ["Table", "Next"]
    assert (await interaction.original_response()).id == table.id
    await interaction.delete_original_response()
    assert channel.messages == []


async def test_options_and_autocomplete(discord, channel, ann, bot):
    reply = await ann.run(channel, "game start", rival=discord.user("Bob"), level="Hard", move="9h").reply()
    assert reply.text == "Bob Hard 9h"
    assert (await ann.autocomplete(channel, "game start", "move", "q")).choices == {"Q": "q"}
    ann.autocomplete(channel, "game start", "move", "q" * 26)
    assert "25 choices" in (await discord.until(lambda: discord.counts.malformed))[0]
    for command, options in ("game", {}), ("game start", {}), ("game start", {"rival": ann, "level": "Odd"}):
        with pytest.raises(ValueError, match=r"needs|none of"):
            ann.run(channel, command, **options)


async def test_clicks_that_never_reach_the_bot(discord, channel, ann, bot):
    table, _ = await table_in(channel, ann, bot)
    clicks = [
        ann.click(table, "B"),
        ann.click(table, custom_id="gone"),
        ann.click(table, "A"),
        ann.click(table, "A"),
    ]
    assert [click.status for click in clicks] == ["stale", "stale", "waiting", "blocked"]
    await (await bot.next()).response.defer()
    assert bot.inbox.empty()
    assert ann.click(table, "A").status == discord.user("Bob").click(table, "A").status == "waiting"


async def test_late_and_double_answers_and_dead_tokens(discord, channel, ann, bot, http):
    _, interaction = await table_in(channel, ann, bot)
    again = await http("POST", f"interactions/{interaction.id}/{interaction.token}/callback", type=5)
    assert (await again.json())["code"] == 40060
    discord.expire_tokens()
    assert await code_of(interaction.edit_original_response(view=layout())) == 50027

    discord.limits.answer_within = 0.01
    assert (await ann.run(channel, "go")).status == "unanswered"
    late = await bot.next()
    assert discord.counts.missing == 1
    assert await code_of(late.response.defer()) == 10062
    assert await code_of(late.followup.send("Hello")) == 10015
    assert (discord.counts.late, discord.counts.missing, discord.counts.answered_twice) == (1, 0, 1)
    discord.limits.token_lifetime = 0.01
    assert await code_of(late.followup.send("Hello")) == 50027


async def test_only_new_messages_ping_and_private_ones_need_their_token(discord, channel, ann, bot):
    sent = ann.run(channel, "go")
    interaction = await bot.next()
    await interaction.response.defer(ephemeral=True)
    assert sent.original.thinking
    await interaction.followup.send(view=layout(ann.mention))
    panel = await sent.reply()
    assert (panel.owner, panel.pings, channel.visible_to(discord.user("Bob"))) == (ann, set(), [])
    assert (
        await code_of(bot.get_channel(channel.id).get_partial_message(panel.id).edit(view=layout())) == 10008
    )

    only_ann = dpy.AllowedMentions(everyone=False, users=[dpy.Object(ann.id)])
    followup = await interaction.followup.send(f"{ann.mention} <@5> @everyone", allowed_mentions=only_ann)
    await followup.edit(content="Edited")
    await interaction.channel.send("<@5> @everyone")
    assert [message.pings for message in channel.messages] == [set(), {ann.id}, {5, "everyone"}]
    assert [message.text for message in ann.pings] == ["Edited"]


async def test_a_repeated_nonce_posts_nothing_new(channel, bot):
    there = bot.get_partial_messageable(channel.id)
    first, again, other = [await there.send("Hello", nonce=nonce) for nonce in ("a", "a", "b")]
    assert first.id == again.id != other.id
    assert len(channel.messages) == 2


def button(custom_id, label="x"):
    return {"type": 2, "style": 2, "custom_id": custom_id, "label": label}


def text(content):
    return {"type": 10, "content": content}


def row(*buttons):
    return {"type": 1, "components": list(buttons)}


async def test_message_limits(discord, channel, http):
    discord.limits.channel_creates = Rate(100, 1)
    gallery = {"type": 12, "items": [{"media": {"url": "attachment://t.png"}}]}
    broken = {
        "40 components": [text("x")] * 41,
        "4,000 characters": [text("x" * 2000), text("x" * 2001)],
        "1 to 5 buttons": [row(*map(button, "abcdef"))],
        "used twice": [row(button("a")), row(button("a"))],
        "100 characters": [row(button("a" * 101))],
        "80 characters": [row(button("a", "x" * 81))],
        "not attached": [gallery],
        "1,024 characters": [{"type": 12, "items": [gallery["items"][0] | {"description": "x" * 1025}]}],
    }
    path = f"channels/{channel.id}/messages"
    for reason, components in broken.items():
        assert (await http("POST", path, flags=1 << 15, components=components)).status == 400
        assert reason in discord.counts.malformed[-1]
    assert (await http("POST", path, flags=1 << 15, components=[text("x")], content="x")).status == 400
    assert (await http("POST", path, flags=1 << 15, components=[text("x" * 100)] * 40)).status == 200


async def test_rate_limits(discord, channel, ann, bot, http):
    discord.limits.per_token = discord.limits.channel_edits = Rate(5, 60)
    table, interaction = await table_in(channel, ann, bot)
    by_token = f"webhooks/1/{interaction.token}/messages/@original"
    for path in by_token, f"channels/{channel.id}/messages/{table.id}":
        answers = [await http("PATCH", path) for _ in range(6)]
        assert [answer.headers["X-RateLimit-Remaining"] for answer in answers] == list("432100")
        assert [answer.status for answer in answers] == [200] * 5 + [429]
        assert "Via" in answers[-1].headers
        assert 0 < (await answers[-1].json())["retry_after"] <= 60

    table, interaction = await table_in(channel, ann, bot)
    table.age(3601)
    answers = [await http("PATCH", f"webhooks/1/{interaction.token}/messages/@original") for _ in range(4)]
    assert [(await answer.json()).get("code") for answer in answers] == [None, None, None, 30046]
    assert discord.counts.rate_limited == discord.counts.invalid_requests == 3


async def test_the_global_limit_and_the_ban(discord, http):
    discord.limits.overall = discord.limits.invalid_requests = Rate(1, 60)
    answers = [await http("GET", "users/@me") for _ in range(4)]
    assert [answer.headers.get("X-RateLimit-Scope") for answer in answers] == [None, "global", "global", None]
    assert (answers[-1].status, "Via" in answers[-1].headers) == (429, False)


async def test_lost_permissions_threads_and_messages(discord, channel, ann, bot):
    discord.limits.per_token = Rate(100, 1)
    thread = channel.thread()
    table, interaction = await table_in(thread, ann, bot)

    def upload():
        return interaction.edit_original_response(view=layout(picture=True), attachments=png())

    channel.guild.uploads_blocked = True
    assert await code_of(upload()) == 400001
    channel.revoke("attach_files", "send_messages_in_threads")
    assert await code_of(upload()) == await code_of(interaction.channel.send("Hello")) == 50013
    ann.click(table, "A")
    assert not (await bot.next()).app_permissions.attach_files
    assert not interaction.channel.permissions_for(interaction.guild.me).attach_files
    channel.revoke("view_channel")
    assert await code_of(interaction.channel.send("Hello")) == 50001
    thread.archive()
    assert await code_of(interaction.edit_original_response(view=layout())) == 50083
    thread.delete()
    assert await code_of(interaction.edit_original_response(view=layout())) == 10008
    assert await code_of(interaction.channel.send("Hello")) == 10003


@pytest.mark.parametrize("where", ["friends", "server"])
async def test_a_user_install_has_tokens_alone(discord, ann, bot, where):
    discord.limits.per_token = Rate(100, 1)
    place = (
        discord.dm(ann, discord.user("Bob"))
        if where == "friends"
        else discord.guild(bot_present=False).channel()
    )
    _, interaction = await table_in(place, ann, bot)
    assert (interaction.is_user_integration(), interaction.is_guild_integration()) == (True, False)
    assert interaction.context.private_channel == (where == "friends")
    assert await code_of(bot.get_partial_messageable(place.id).send("Hello")) == 50001
    for _ in range(5):
        await interaction.followup.send("Hello")
    assert await code_of(interaction.followup.send("Hello")) == 40094


async def test_shards_get_their_own_servers_and_shard_0_the_dms(discord, ann, bot):
    far, moved = discord.guild(shard=1).channel(), discord.guild(shard=1).channel()
    moved.shard = 0
    for place, shard in (far, 1), (moved, 0), (discord.dm(ann), 0):
        sent = ann.run(place, "go")
        assert (await bot.next()).channel_id == place.id
        sessions = discord.gateway.sessions.values()
        assert [each.shard for each in sessions if sent.token.encode() in each.recent[-1][1]] == [shard]
    assert bot.get_guild(far.guild.id).shard_id == 1


async def test_a_resume_replays_what_was_missed_and_a_new_session_does_not(discord, channel, ann, bot):
    discord.gateway.drop(0)
    missed = ann.run(channel, "go")
    assert (await bot.next()).id == missed.id
    assert (discord.counts.resumes, discord.counts.logins) == (1, 2)

    discord.gateway.drop(0, resumable=False)
    ann.run(channel, "go")
    await discord.until(lambda: discord.counts.logins == 3)
    later = ann.run(channel, "go")
    assert (await bot.next()).id == later.id


async def test_a_wrong_token_and_a_refusing_gateway(discord):
    async with Probe() as bot:
        with pytest.raises(dpy.LoginFailure):
            await bot.login("wrong")
    discord.gateway.refusing = True
    async with aiohttp.ClientSession() as session:
        with pytest.raises(aiohttp.WSServerHandshakeError):
            await session.ws_connect(discord.gateway_url)


async def test_latency_and_upload_time_count_against_the_answer(discord, channel, ann, bot):
    discord.faults.round_trip, discord.faults.upload = 0.1, 0.1
    sent = ann.run(channel, "go")
    await (await bot.next()).response.send_message(view=layout(picture=True), files=png())
    assert sent.latency >= 0.2
    assert time.monotonic() - sent.sent_at >= 0.25


async def test_jitter_reorders_interactions(discord, channel, ann, bot):
    discord.faults.jitter = 0.2
    sent = [ann.run(channel, "go").id for _ in range(20)]
    arrived = [(await bot.next()).id for _ in sent]
    assert arrived != sent == sorted(arrived)


async def test_injected_faults(discord, channel, ann, bot, http):
    discord.limits.per_token = Rate(100, 1)
    table, interaction = await table_in(channel, ann, bot)

    def edit(words):
        return interaction.edit_original_response(view=layout(words))

    burst = discord.faults.rate_limit("token.*", 0.01, times=2)
    await edit("Retried")
    assert (burst.hits, table.text) == (2, "Retried")
    discord.faults.error("*.edit", 10015)
    assert await code_of(edit("Refused")) == 10015
    for after, shown in (False, "Retried"), (True, "Cut off"):
        discord.faults.drop("token.edit", after=after)
        with pytest.raises(aiohttp.ClientConnectionError):
            await edit("Cut off")
        assert table.text == shown
    discord.faults.revert()
    await edit("Reverted")
    assert [frame.text for frame in table.history[-2:]] == ["Reverted", "Cut off"]
    discord.faults.server_error("login", 503)
    assert [(await http("GET", "users/@me")).status for _ in range(2)] == [503, 200]
