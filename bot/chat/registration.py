"""Keeps the slash commands that Discord offers the same as the bot's own."""

import asyncio
import hashlib
import json
import logging
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

import aiohttp
import discord
from discord import app_commands
from discord.app_commands import AppCommandContext, AppInstallationType

from bot.chat.application import RateLimited, install_types
from bot.chat.languages.translator import Translator
from bot.chat.route import Undelivered
from bot.chat.tasks import spawn
from bot.db.errors import StoreError
from bot.db.store import Store

log = logging.getLogger(__name__)

CONTEXTS = AppCommandContext(guild=True, dm_channel=True, private_channel=True)
INSTALLS = AppInstallationType(guild=True, user=True)
"""Where the commands are offered, as far as the application allows."""

START_DELAY = 10.0
"""Seconds that registration may hold up the start. After that it goes on while games are played."""

Definition = Mapping[str, Any]
"""A command, an option or a choice, as in Discord's JSON."""

# Discord's copy also has ids and versions, and leaves out translations.
_COMPARED = (
    *("type", "name", "description", "value", "required", "autocomplete", "nsfw"),
    *("min_value", "max_value", "min_length", "max_length", "default_member_permissions"),
    *("channel_types", "contexts", "integration_types", "options", "choices"),
)
_TOO_MANY_TODAY = 30034


async def register_commands(tree: app_commands.CommandTree[Any], store: Store) -> None:
    """Writes the tree's commands to Discord unless it has them already, as writes are limited.

    Call it after logging in. A failure is logged with its fix, and doesn't stop the bot.
    """
    done, _ = await asyncio.wait([spawn(_register(tree, store))], timeout=START_DELAY)
    if not done:
        log.warning("Discord hasn't taken the slash commands yet. Starting with those that it has.")


def command_tree(client: discord.Client, commands: Iterable[Any]) -> app_commands.CommandTree[Any]:
    """The tree that a running bot has, for a client that only asks about its commands."""
    tree = app_commands.CommandTree(client, allowed_contexts=CONTEXTS, allowed_installs=INSTALLS)
    for command in commands:
        tree.add_command(command)
    return tree


async def definitions(tree: app_commands.CommandTree[Any]) -> list[Definition]:
    """The tree's commands as Discord should have them, with descriptions and choices in every language."""
    translator = Translator()
    return offered(
        tree, [await each.get_translated_payload(tree, translator) for each in tree.get_commands()]
    )


def offered(tree: app_commands.CommandTree[Any], commands: Iterable[dict[str, Any]]) -> list[Definition]:
    """The commands, for only those kinds of install that the application has switched on."""
    assert tree.client.application is not None
    installs = install_types(tree.client.application)
    wanted: list[Definition] = []
    for definition in commands:
        definition["integration_types"] = [k for k in definition["integration_types"] if k in installs]
        if AppInstallationType.USER not in definition["integration_types"]:
            # Only an install to a user's account reaches other people's DMs.
            contexts = definition["contexts"]
            definition["contexts"] = [k for k in contexts if k != AppCommandContext.PRIVATE_CHANNEL]
        if definition["integration_types"] and definition["contexts"]:
            wanted.append(definition)
    return wanted


async def registered(client: discord.Client) -> Sequence[Definition]:
    """The commands that Discord has now."""
    assert client.application_id is not None
    return await client.http.get_global_commands(client.application_id)


def differences(wanted: Sequence[Definition], found: Sequence[Definition]) -> list[str]:
    """The names of the commands that are missing, different or not ours."""
    ours, theirs = ({each["name"]: _essence(each) for each in side} for side in (wanted, found))
    return sorted(name for name in ours | theirs if ours.get(name) != theirs.get(name))


def digest(wanted: Sequence[Definition]) -> str:
    """Stored once Discord has accepted these commands. It covers the fields that Discord doesn't return."""
    return hashlib.sha256(json.dumps(wanted, sort_keys=True).encode()).hexdigest()


async def _register(tree: app_commands.CommandTree[Any], store: Store) -> None:
    while True:
        try:
            return await _update(tree.client, await definitions(tree), store)
        except discord.HTTPException as error:
            if error.status != 429:
                log.error("Discord refused the slash commands: %.300r. %s", error.text, _fix(error))
                return None
            limit = RateLimited.by(error.response.headers)
            log.warning("%s The slash commands are registered after that.", limit)
            await asyncio.sleep(limit.seconds)
        except Undelivered as blocked:
            await asyncio.sleep(blocked.wait)
        except (aiohttp.ClientError, OSError):
            log.error("The slash commands didn't reach Discord. Check the network, and restart the bot.")
            return None
        except StoreError as error:
            log.error("The slash commands may be out of date until the next start. %s", error)
            return None


async def _update(client: discord.Client, wanted: list[Definition], store: Store) -> None:
    assert client.application_id is not None
    if await store.commands_digest(client.application_id) == digest(wanted):
        if not differences(wanted, await registered(client)):
            return
        log.warning("Another program with this token changed the slash commands. Putting them back.")
    payload: Any = wanted
    await client.http.bulk_upsert_global_commands(client.application_id, payload)
    await store.set_commands_digest(client.application_id, digest(wanted))
    log.info("Slash commands updated")


def _fix(error: discord.HTTPException) -> str:
    if error.status >= 500:
        return "The fault is at Discord: restart the bot in a few minutes."
    if error.code == _TOO_MANY_TODAY:
        return "Stop any other program that uses this token, and restart the bot tomorrow."
    return (
        "In the Developer Portal, tick Guild Install and User Install under Installation and leave "
        "Activities off, then restart the bot. If it happens again, upgrade the bot."
    )


def _essence(node: Definition) -> dict[str, object]:
    """What a definition means, whichever defaults are spelled out and whichever numbers are text."""
    essence: dict[str, object] = {}
    for key in _COMPARED:
        value = node.get(key)
        if value is None or value is False or value == []:
            continue
        if key in ("options", "choices"):
            essence[key] = [_essence(each) for each in value]
        else:
            essence[key] = sorted(value) if isinstance(value, list) else str(value)
    return essence
