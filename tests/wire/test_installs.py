"""The simulator's installs and permissions: who can see what, and what the bot is told."""

import discord as dpy
import pytest

from tests.wire.probe import code_of, layout, table_in


@pytest.mark.parametrize("why", ["hidden channel", "commands only"])
async def test_a_server_install_may_have_tokens_alone(discord, channel, ann, bot, why):
    if why == "hidden channel":
        channel.revoke("view_channel")
    else:
        channel = discord.guild(commands_only=True).channel()
    table, interaction = await table_in(channel, ann, bot)
    assert (interaction.is_guild_integration(), interaction.app_permissions.view_channel) == (True, False)
    assert (bot.get_guild(channel.guild.id) is None) == (why == "commands only")
    by_bot = bot.get_partial_messageable(channel.id)
    assert await code_of(by_bot.send("Hello")) == 50001
    assert await code_of(by_bot.get_partial_message(table.id).edit(view=layout())) == 50001
    await interaction.edit_original_response(view=layout("Edited"))
    assert table.text == "Edited"


async def test_a_click_is_authorized_by_whoever_installed_the_app(discord, channel, ann, bot):
    bob = discord.user("Bob")
    message, _ = await table_in(discord.dm(ann, bob), ann, bot)
    for _ in range(2):  # the second click is on the reply to the first
        click = bob.click(message, "A")
        interaction = await bot.next()
        assert (interaction.is_user_integration(), interaction.is_guild_integration()) == (False, False)
        assert click.owners == {"1": str(ann.id)}
        await interaction.response.send_message(view=layout())
        message = await click.reply()

    ann.has_app = True
    _, interaction = await table_in(channel, ann, bot)
    assert (interaction.is_user_integration(), interaction.is_guild_integration()) == (True, True)


@pytest.mark.parametrize(("installed", "private"), [(False, True), (True, False)])
async def test_replies_are_forced_private_without_use_external_apps(discord, ann, bot, installed, private):
    place, bob = discord.guild(bot_present=installed).channel(), discord.user("Bob")
    place.deny(ann, "use_external_apps")
    for answer in lambda response: response.send_message(bob.mention), lambda response: response.defer():
        sent = ann.run(place, "go")
        interaction = await bot.next()
        assert not interaction.permissions.use_external_apps
        assert (await answer(interaction.response)).is_ephemeral() == private
        await interaction.followup.send("One")
        await interaction.followup.send("Two")
        assert {message.ephemeral for message in sent.messages} == {private}
    assert bool(bob.pings) != private


async def test_someone_who_cannot_see_the_channel(discord, channel, ann, bot):
    bob, thread = discord.user("Bob"), channel.thread()

    async def resolved():
        sent = ann.run(thread, "game start", rival=bob)
        interaction = await bot.next()
        await sent.reply()
        return interaction.namespace.rival

    assert (await resolved()).resolved_permissions.view_channel
    channel.deny(bob, "view_channel")
    assert not (await resolved()).resolved_permissions.view_channel
    await bot.get_channel(thread.id).send(view=layout(bob.mention))
    assert (bob.pings, thread.visible_to(bob)) == ([], [])
    with pytest.raises(ValueError, match="can't see"):
        bob.click(thread.messages[-1], "A")
    with pytest.raises(ValueError, match="can't type"):
        bob.run(thread, "go")
    channel.guild.outsiders.add(bob)
    assert isinstance(await resolved(), dpy.User)


async def test_the_bot_is_removed_and_added_again(channel, ann, bot):
    table, _ = await table_in(channel, ann, bot)
    guild = channel.guild
    for change, event in [
        (guild.begin_outage, "guild_unavailable"),
        (guild.end_outage, "guild_available"),
        (guild.remove_bot, "guild_remove"),
    ]:
        change()
        assert (await bot.wait_for(event, timeout=5)).id == guild.id
    assert await code_of(bot.get_partial_messageable(channel.id).send("Hello")) == 50001
    assert ann.click(table, "A").status == "stale"
    guild.add_bot()
    await bot.wait_for("guild_join", timeout=5)
    assert ann.click(table, "A").id == (await bot.next()).id


async def test_a_thread_is_locked_and_deleted_and_then_its_channel(channel, bot):
    thread = channel.thread()
    thread.archive(locked=True)
    assert await code_of(bot.get_partial_messageable(thread.id).send("Hello")) == 160005
    thread.delete()
    assert (await bot.wait_for("raw_thread_delete", timeout=5)).thread_id == thread.id
    channel.delete()
    assert (await bot.wait_for("guild_channel_delete", timeout=5)).id == channel.id
