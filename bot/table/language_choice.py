"""Which language a person reads, and which a message gets that others see too."""

import asyncio
import logging
from collections import OrderedDict
from collections.abc import Awaitable, Callable
from contextlib import suppress

from bot.chat import languages
from bot.chat.clock import Clock, steady
from bot.chat.tasks import spawn
from bot.db.errors import StoreError
from bot.db.store import Store

log = logging.getLogger(__name__)

REMEMBERED = 10_000
"""The most people, and the most servers, whose language is kept in memory. The longest unused go first."""

FRESH_FOR = 300
"""Seconds until a setting is read again, since another process may have changed it."""

PATIENCE = 0.5
"""Seconds that an answer waits for the database, before it goes with the setting last known."""


class _Settings:
    """A stored language by the id of a person or a server, read at most once in `FRESH_FOR`."""

    def __init__(self, read: Callable[[int], Awaitable[str | None]], clock: Clock) -> None:
        self._read = read
        self._clock = steady(clock)
        self._known: OrderedDict[int, tuple[str | None, float]] = OrderedDict()
        self._reading: dict[int, asyncio.Event] = {}

    async def get(self, key: int) -> str | None:
        if key not in self._known or self._known[key][1] < self._clock.now():
            if key not in self._reading:
                self._reading[key] = asyncio.Event()
                spawn(self._fetch(key))
            with suppress(TimeoutError):
                async with asyncio.timeout(PATIENCE):
                    await self._reading[key].wait()
        return self._known.get(key, (None, 0))[0]

    def set(self, key: int, language: str | None) -> None:
        self._known[key] = (language, self._clock.now() + FRESH_FOR)
        self._known.move_to_end(key)
        if len(self._known) > REMEMBERED:
            self._known.popitem(last=False)

    async def _fetch(self, key: int) -> None:
        before = self._known.get(key)
        try:
            language = await self._read(key)
        except StoreError as error:
            log.info("A language setting couldn't be read. %s", error)
        else:
            if self._known.get(key) is before:  # else it was changed meanwhile
                self.set(key, language)
        finally:
            self._reading.pop(key).set()


class LanguageChoice:
    """Gives language codes. It never raises, and never waits longer than twice `PATIENCE`."""

    def __init__(self, store: Store, clock: Clock) -> None:
        async def of_person(user_id: int) -> str | None:
            return (await store.people.preferences(user_id)).language

        async def of_server(guild_id: int) -> str | None:
            return (await store.clubs.settings(guild_id)).language

        self.people = _Settings(of_person, clock)
        """Whoever stores a person's language calls `people.set`, and a server's `servers.set`."""
        self.servers = _Settings(of_server, clock)
        self._locales: OrderedDict[int, str] = OrderedDict()

    def seen(self, user_id: int, locale: str) -> None:
        """Note the language of the Discord client that the person has just used."""
        self._locales[user_id] = locale
        self._locales.move_to_end(user_id)
        if len(self._locales) > REMEMBERED:
            self._locales.popitem(last=False)

    def forget(self, user_id: int) -> None:
        self.people.set(user_id, None)

    async def private(self, user_id: int) -> str:
        """The person's setting, else their Discord's language."""
        return self.given(await self.people.get(user_id), user_id)

    def given(self, setting: str | None, user_id: int | None) -> str:
        """The same, for a caller who has the person's setting at hand."""
        return languages.chosen(setting, self._locales.get(user_id or 0))

    async def public(self, guild_id: int | None, starter_id: int | None = None) -> str:
        """The server's language, else that of the person who started the thing."""
        setting = await self.servers.get(guild_id) if guild_id else None
        if setting in languages.catalogs() or starter_id is None:
            return languages.chosen(setting, None)
        return await self.private(starter_id)
