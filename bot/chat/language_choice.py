"""Which language a person reads, and which a message gets that others see too."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from cachetools import LRUCache, TTLCache

from bot.chat import languages
from bot.chat.clock import Clock, steady
from bot.chat.tasks import spawn
from bot.db.errors import StoreError

log = logging.getLogger(__name__)

REMEMBERED = 10_000
"""The most people whose language is kept in memory. The longest unused go first."""

FRESH_FOR = 300
"""Seconds until a setting is read again, since another process may have changed it."""

PATIENCE = 0.5
"""Seconds that an answer waits for the database, before it goes with the setting last known."""


class LanguageChoice:
    """Gives language codes. It never raises, and never waits longer than `PATIENCE`."""

    def __init__(self, read_setting: Callable[[int], Awaitable[str | None]], clock: Clock) -> None:
        """`read_setting` gives a person's stored language."""
        self.of_server: Callable[[int], str | None] = lambda _: None
        """Gives the language that a server has chosen, if any."""
        self._read_setting = read_setting
        self._settings = LRUCache[int, str | None](REMEMBERED)
        self._fresh = TTLCache[int, None](REMEMBERED, FRESH_FOR, steady(clock).now)
        self._locales = LRUCache[int, str](REMEMBERED)

    def seen(self, user_id: int, locale: str) -> None:
        """Note the language of the Discord client that the person has just used."""
        self._locales[user_id] = locale

    def set(self, user_id: int, setting: str | None) -> None:
        """Note the setting that has just been stored for the person."""
        self._settings[user_id], self._fresh[user_id] = setting, None

    async def private(self, user_id: int) -> str:
        """The person's setting, else their Discord's language."""
        if user_id not in self._fresh:
            await asyncio.wait([spawn(self._read(user_id))], timeout=PATIENCE)
        return self.given(self._settings.get(user_id), user_id)

    def given(self, setting: str | None, user_id: int) -> str:
        """Like `private`, for a caller who has the person's setting at hand."""
        return languages.chosen(setting, self._locales.get(user_id))

    async def public(self, guild_id: int | None, starter_id: int) -> str:
        """The server's language, else that of the person who started the thing."""
        setting = self.of_server(guild_id) if guild_id else None
        return setting if setting and setting in languages.catalogs() else await self.private(starter_id)

    async def _read(self, user_id: int) -> None:
        try:
            setting = await self._read_setting(user_id)
        except StoreError as error:
            log.info("A language setting couldn't be read. %s", error)
        else:
            if user_id not in self._fresh:  # else it was changed meanwhile
                self.set(user_id, setting)
