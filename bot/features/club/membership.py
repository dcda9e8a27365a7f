"""Keeps a server's settings in step when it deletes a channel or a role, or removes the bot."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

import discord

from bot.chat.limits import RateLimit
from bot.core.app import TIDY_EVERY, App
from bot.db.errors import StoreError
from bot.features.club.queries import Clubs

log = logging.getLogger(__name__)


@contextmanager
def _errors_logged() -> Iterator[None]:
    """Logs a database error and goes on, since the hourly check will make the change instead."""
    try:
        yield
    except StoreError as error:
        log.error("%s", error)


class Membership:
    def __init__(self, app: App) -> None:
        self._app = app
        self._clubs = app.part(Clubs)
        self._checks = RateLimit(app.clock, 1, TIDY_EVERY)

    async def joined(self, guild: discord.Guild) -> None:
        with _errors_logged():
            await self._clubs.set_removed(guild.id, None)

    async def removed(self, guild: discord.Guild) -> None:
        with _errors_logged():
            await self._clubs.set_removed(guild.id, self._app.clock.now())

    async def drop_deleted(self, guild: discord.Guild) -> None:
        """Take channels and roles that no longer exist out of the server's settings."""
        settings = self._clubs.settings(guild.id)
        changes: dict[str, object] = {}
        if (kept := tuple(filter(guild.get_channel, settings.game_channels))) != settings.game_channels:
            changes["game_channels"] = kept
        if settings.announcements and not guild.get_channel(settings.announcements):
            changes["announcements"] = None
        if settings.seat_role and not guild.get_role(settings.seat_role):
            changes["seat_role"] = None
        if changes and not guild.unavailable:
            with _errors_logged():
                await self._clubs.change(guild.id, None, self._app.clock.now(), **changes)

    async def check(self) -> None:
        """Catch up hourly with what happened while the bot was down, and erase what is due."""
        client = self._app.client
        if client.is_ready() and self._checks.take(None):
            await self._clubs.reconcile({guild.id for guild in client.guilds}, self._app.clock.now())
            for guild in list(client.guilds):
                await self.drop_deleted(guild)
