"""Checks a set-up without changing it, so it is safe beside a running bot."""

from collections.abc import Callable

from bot import account
from bot.config import Settings, SettingsError
from bot.store import StoreError
from bot.store.check import check


async def examine(settings: Settings, say: Callable[[str], None]) -> bool:
    """Say a line for each check, then the install links. Returns whether the bot can run."""
    ids = ", ".join(map(str, settings.shard_ids))
    say(f"ok    Settings: SHARD_COUNT {settings.shard_count}, SHARD_IDS {ids}.")
    for warning in settings.warnings():
        say(f"WARN  {warning}")

    database_works = True
    try:
        say(f"ok    {await check(settings.database_url)}")
    except StoreError as error:
        say(f"FAIL  {error}")
        database_works = False

    try:
        found = await account.reach(settings)
    except (SettingsError, account.Unavailable) as error:
        say(f"FAIL  {error}")
        return False
    say(f"ok    Discord: the token is that of {found.name}, and the gateway answers.")
    for warning in found.warnings:
        say(f"WARN  {warning}")
    say(f"\nAdd it to a server:\n  {found.invite_link}")
    say(f"Add it to your own account:\n  {found.user_install_link}")
    return database_works
