"""The bot's membership of servers: its greeting, and settings that outlive a channel, a role or the bot."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import discord

from bot.chat import languages, permissions
from bot.chat.frame import Frame
from bot.chat.limits import RateLimit
from bot.chat.route import Undelivered
from bot.chat.transport import Channel
from bot.core.app import TIDY_EVERY, App
from bot.db.errors import StoreError
from bot.table import button_ids as ids
from bot.table.board import Button, Style
from engine.text import joined, msg

log = logging.getLogger(__name__)


@contextmanager
def _left_for_later() -> Iterator[None]:
    """The hourly check makes up for whatever the database refuses now."""
    try:
        yield
    except StoreError as error:
        log.error("%s", error)


class Membership:
    def __init__(self, app: App) -> None:
        self._app = app
        self._clubs = app.store.clubs
        self._checks = RateLimit(app.clock, 1, TIDY_EVERY)

    async def joined(self, guild: discord.Guild) -> None:
        channel = _greeting_channel(guild)
        with _left_for_later(), suppress(Undelivered):
            await self._clubs.set_removed(guild.id, None)
            if channel and await self._clubs.claim_greeting(guild.id):
                language = languages.chosen(
                    self._clubs.copy.settings(guild.id).language, guild.preferred_locale.value
                )
                await Channel(self._app.client, channel.id).send(self._greeting().by_default_in(language))

    async def removed(self, guild: discord.Guild) -> None:
        with _left_for_later():
            await self._clubs.set_removed(guild.id, self._app.clock.now())

    async def drop_deleted(self, guild: discord.Guild) -> None:
        """Take channels and roles that no longer exist out of the server's settings."""
        settings = self._clubs.copy.settings(guild.id)
        changes: dict[str, object] = {}
        if (kept := tuple(filter(guild.get_channel, settings.game_channels))) != settings.game_channels:
            changes["game_channels"] = kept
        if settings.announcements and not guild.get_channel(settings.announcements):
            changes["announcements"] = None
        if settings.seat_role and not guild.get_role(settings.seat_role):
            changes["seat_role"] = None
        if changes and not guild.unavailable:
            with _left_for_later():
                await self._clubs.change(guild.id, None, self._app.clock.now(), **changes)

    async def check(self) -> None:
        """A chore: catch up hourly with what happened while the bot was down, and erase what is due."""
        client = self._app.client
        if client.is_ready() and self._checks.take(None):
            await self._clubs.reconcile({guild.id for guild in client.guilds}, self._app.clock.now())
            for guild in list(client.guilds):
                await self.drop_deleted(guild)

    def _greeting(self) -> Frame:
        hello = msg("Hello! I deal two card games. Play the computer now, or see `/help` to play a friend.")
        rows = [
            [
                Button(ids.START.id(game.name), msg("Play {game}", game=game.title), Style.GREEN),
                Button(ids.LEARN.id(game.name), msg("Learn")),
            ]
            for game in self._app.games.values()
        ]
        return Frame(joined("\n-# ", [hello, msg("Moderators: `/club setup` is optional.")]), rows)


def _greeting_channel(guild: discord.Guild) -> discord.TextChannel | None:
    """The channel for Discord's own welcomes, or else the first in which everyone may write."""
    chats = [each for each in guild.text_channels if each.permissions_for(guild.default_role).send_messages]
    choices = filter(None, [guild.system_channel, *chats])
    return next((each for each in choices if not permissions.lacking(each, permissions.TO_POST)), None)
