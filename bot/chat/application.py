"""The bot's application at Discord: the ways to install it, and being told to wait."""

import math
from collections.abc import Mapping
from typing import Self

import discord
from discord.app_commands import AppInstallationType

from bot.chat.backoff import stated_wait

PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, attach_files=True
)

CLUB_PERMISSIONS = discord.Permissions(
    create_public_threads=True, read_message_history=True, mention_everyone=True
)
"""Needed only for a thread for each table, and to ping a role that isn't mentionable."""

AUTHORIZE = "https://discord.com/oauth2/authorize"


def invite_link(application_id: int) -> str:
    wanted = f"scope=bot+applications.commands&permissions={(PERMISSIONS | CLUB_PERMISSIONS).value}"
    return f"{AUTHORIZE}?client_id={application_id}&integration_type=0&{wanted}"


def install_types(application: discord.AppInfo) -> set[int]:
    """Discord's numbers for the kinds of install that are switched on; both, if it doesn't say."""
    configs = {
        AppInstallationType.GUILD: application.guild_integration_config,
        AppInstallationType.USER: application.user_integration_config,
    }
    return {kind for kind, config in configs.items() if config is not None} or set(configs)


class Unavailable(Exception):
    """One line on why Discord can't be used just now."""


class RateLimited(Unavailable):
    """Discord answered 429. Any request before `seconds` have passed brings a ban closer."""

    def __init__(self, seconds: float) -> None:
        wait = f"{math.ceil(seconds)} s" if seconds < 120 else f"{round(seconds / 60)} min"
        super().__init__(
            f"Discord asks for a wait of {wait} (status 429): too many requests came from this token or "
            "this network address, which other bots may share."
        )
        self.seconds = seconds

    @classmethod
    def by(cls, headers: Mapping[str, str] | None) -> Self:
        """From the headers of a 429."""
        return cls(stated_wait(headers or {}))
