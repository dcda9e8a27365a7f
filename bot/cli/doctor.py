"""Checks a set-up without changing it, so it is safe beside a running bot."""

import asyncio

import discord

from bot.app import FEATURES
from bot.chat import registration
from bot.chat.application import Unavailable
from bot.cli import account
from bot.cli.channel_trial import try_channel
from bot.cli.console import say
from bot.cli.settings import Settings, SettingsError
from bot.cli.volumes import require_lasting_storage
from bot.core.feature import all_commands
from bot.db.check import accepted_commands, check
from bot.db.errors import StoreError
from bot.db.migrations import stored_version
from bot.games import GAMES

NAMES_SHOWN = 5


async def examine(settings: Settings, channel_id: int | None) -> bool:
    """Say a line for each check, then the install links. Returns whether every check passed.

    With a `channel_id` it also posts, edits and deletes a table there.
    """
    ids = ", ".join(map(str, settings.shard_ids))
    say(f"ok    Settings: SHARD_COUNT {settings.shard_count}, SHARD_IDS {ids}.")

    try:
        require_lasting_storage(settings.database_url)
        say(f"ok    {await check(settings.database_url)}")
        database_works = True
    except (SettingsError, StoreError) as error:
        say(f"FAIL  {error}")
        database_works = False

    try:
        async with account.reached(settings) as client:
            application = client.application
            assert application is not None
            say(f"ok    Discord: the token is that of {application.name}, and the gateway answers.")
            for warning in account.warnings(application):
                say(f"WARN  {warning}")
            with account.explained(settings.discord_api_url):
                commands_work = database_works and await _check_commands(client, settings.database_url)
                channel_works = channel_id is None or await try_channel(client, channel_id)
    except (SettingsError, StoreError, Unavailable) as error:
        say(f"FAIL  {error}")
        return False

    say("")
    for invitation, link in account.install_links(application):
        say(f"{invitation}:\n  {link}")
    return database_works and commands_work and channel_works


async def _check_commands(client: discord.Client, database_url: str) -> bool:
    assert client.application_id is not None
    wanted = await registration.definitions(registration.command_tree(client, all_commands(GAMES, FEATURES)))
    async with asyncio.timeout(account.PATIENCE):
        found = await registration.registered(client)

    wrong = registration.differences(wanted, found)
    if not wrong:
        say(f"ok    Slash commands: Discord has all {len(wanted)}.")
        return True
    if not found and not await stored_version(database_url):
        say("note  Slash commands: none yet. The bot registers them when it first starts.")
        return True

    names = ", ".join([f"/{name}" for name in wrong[:NAMES_SHOWN]] + ["..."] * (len(wrong) > NAMES_SHOWN))
    if await accepted_commands(database_url, client.application_id) == registration.digest(wanted):
        say(
            f"FAIL  Another program with this token has changed the slash commands ({names}). "
            "Stop it, or press Reset Token on the Bot page, and restart the bot to put them back."
        )
    else:
        say(
            f"FAIL  Discord lacks the current slash commands ({names}): it refused them, or the bot hasn't "
            "started since they or the Installation page changed. Restart the bot. If Discord refuses them, "
            "the log gives its reason and the fix."
        )
    return False
