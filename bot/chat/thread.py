"""The requests that make, fill, archive and reopen a table's thread."""

import asyncio
from collections.abc import Iterable
from contextlib import suppress
from typing import Self

import discord

from bot.chat.route import Undelivered
from bot.chat.transport import sorted_faults

LONGEST_NAME = 100


class Thread:
    def __init__(self, client: discord.Client, thread_id: int) -> None:
        self.id = thread_id
        self._http = client.http

    @classmethod
    async def start(
        cls, client: discord.Client, channel_id: int, message_id: int, name: str, *, slow: bool
    ) -> Self:
        """Raises `Undelivered`. Discord hides it after a quiet day, or if it is `slow` a quiet week."""
        with sorted_faults():
            made = await client.http.start_thread_with_message(
                channel_id, message_id, name=name, auto_archive_duration=10080 if slow else 1440
            )
        return cls(client, int(made["id"]))

    async def bring_in(self, user_ids: Iterable[int]) -> None:
        async def add(user_id: int) -> None:
            with suppress(Undelivered), sorted_faults():  # the line in the channel leads there too
                await self._http.add_user_to_thread(self.id, user_id)

        await asyncio.gather(*map(add, user_ids))

    async def archive(self) -> bool:
        return await self._edit(archived=True)

    async def reopen(self) -> bool:
        """False if it stays archived, as one that a moderator has locked does."""
        return await self._edit(archived=False)

    async def rename(self, name: str) -> bool:
        return await self._edit(name=name)

    async def _edit(self, **changes: bool | str) -> bool:
        try:
            with sorted_faults():
                await self._http.edit_channel(self.id, reason=None, **changes)
        except Undelivered:
            return False
        return True
