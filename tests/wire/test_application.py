"""The simulator's Developer Portal settings and registered commands."""

import discord as dpy
import pytest


async def test_commands_come_back_with_defaults_and_without_blanks(bot, http):
    sent = bot.tree.get_command("game").to_dict(bot.tree)
    go, game = await (await http("GET", "applications/1/commands")).json()
    level = game["options"][0]["options"][1]
    assert (sent["options"][0]["options"][1]["required"], "required" in level) == (False, False)
    assert (go["integration_types"], "options" in go, "version" in go) == ([0, 1], False, True)
    assert [command.name for command in await bot.tree.fetch_commands()] == ["go", "game"]


async def test_localizations_come_back_only_when_asked_for(bot):
    command = {"name": "go", "description": "Go", "name_localizations": {"de": "los"}}
    await bot.http.bulk_upsert_global_commands(bot.application_id, [command])
    route = dpy.http.Route("GET", "/applications/1/commands")
    for params, names in ({}, None), ({"with_localizations": "true"}, {"de": "los"}):
        assert (await bot.http.request(route, params=params))[0].get("name_localizations") == names


async def test_another_program_replaces_the_commands(discord, channel, ann, bot):
    discord.replace_commands("ping")
    assert [command.name for command in await bot.tree.fetch_commands()] == ["ping"]
    with pytest.raises(LookupError):
        ann.run(channel, "go")
    await bot.tree.sync()
    assert ann.run(channel, "go").id == (await bot.next()).id


async def test_with_user_install_off_commands_that_name_it_are_refused(discord, bot):
    discord.installs.user = False
    discord.replace_commands()
    assert (await bot.application_info()).user_integration_config is None
    with pytest.raises(dpy.HTTPException, match="installation context") as refused:
        await bot.tree.sync()
    assert (refused.value.code, discord.commands, discord.counts.malformed) == (50035, [], [])
    bot.tree.allowed_installs = dpy.app_commands.AppInstallationType(guild=True)
    assert len(await bot.tree.sync()) == 2


async def test_the_install_links_scopes(discord, bot):
    async def params():
        return (await bot.application_info()).guild_integration_config.oauth2_install_params

    assert ("bot" in (await params()).scopes, (await params()).permissions.attach_files) == (True, True)
    discord.installs.server_scopes = ("applications.commands",)
    assert (await params()).scopes == ["applications.commands"]
    discord.installs.default_link = False
    assert await params() is None
