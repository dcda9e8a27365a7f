"""The answer to one interaction."""

import asyncio
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from enum import Enum, auto
from typing import Any, TypeVar

import aiohttp
import discord

from bot.chat.clock import Clock
from bot.chat.frame import Frame
from bot.chat.layout import Layout, edited_message, new_message, upload
from bot.chat.route import NO_ATTACH_FILES, WITHOUT_PICTURES, Fault, Undelivered
from bot.chat.transport import ALREADY_ANSWERED, TokenRoute, as_undelivered, may_attach

T = TypeVar("T")

PATIENCE = 1.5
"""Seconds of Discord's three that may go on work done before the answer."""


class _Answer(Enum):
    NONE = auto()
    THINKING = auto()
    GIVEN = auto()


class Reply:
    """Gives the first answer once, and picks the right call for whatever is said after it.

    Methods raise `Undelivered` unless they say otherwise.
    """

    def __init__(
        self,
        interaction: discord.Interaction,
        clock: Clock,
        language: Callable[[bool], Awaitable[str]],
    ) -> None:
        """`language` gives that of a private message, or of a public one, for frames that name none."""
        self._language = language
        self._private = True
        """Whether the message that `think` began is private."""
        self._interaction = interaction
        self._clock = clock
        self._answer = _Answer.NONE
        self._message_id: int | None = None
        self.is_private = False
        """Whether Discord says that the reply is private, which it can be though it was sent as public."""
        self.failure: Fault | None = None
        """Why Discord didn't take the first answer, if it didn't."""
        self._for_clicked_message = False
        self._answering = asyncio.Lock()
        """Held while the first answer is on its way, since nothing else may be sent before it has arrived."""

    @property
    def route(self) -> TokenRoute:
        """To the clicked message after `acknowledge`, else to the reply."""
        return TokenRoute(
            self._interaction, self._clock, self._message_id, blank=self._answer is _Answer.THINKING
        )

    @property
    def answered(self) -> bool:
        """Whether the first answer has been given, or is on its way."""
        return self._answer is not _Answer.NONE

    @property
    def may_attach(self) -> bool:
        return may_attach(self._interaction)

    def keep_for_clicked_message(self) -> None:
        """Have `send` answer silently and then follow up, so that the token edits the clicked message."""
        self._for_clicked_message = True

    async def update(self, frame: Frame) -> None:
        """Answer a click by making its message show this frame, which is in words."""
        updated = False

        async def call() -> discord.InteractionCallbackResponse[Any] | None:
            nonlocal updated
            response = await self._interaction.response.edit_message(**edited_message([frame]))
            updated = True
            return response

        await self._first(_Answer.GIVEN, call)
        if not updated:  # another answer got there first
            raise Undelivered(Fault.PASSING)

    async def acknowledge(self) -> None:
        """Answer a click silently."""
        await self._first(_Answer.GIVEN, self._interaction.response.defer)

    async def think(self, *, private: bool) -> None:
        """Start a new message, which `send` or a writer fills in."""
        if self._answer is _Answer.NONE and not self._answering.locked():
            self._private = private
        await self._first(
            _Answer.THINKING, lambda: self._interaction.response.defer(thinking=True, ephemeral=private)
        )

    def handed_over(self) -> TokenRoute:
        """Give the reply to a `Writer`, which edits it from now on. `send` then makes a new message."""
        route = self.route
        self._answer = _Answer.GIVEN
        return route

    async def private_message(self) -> TokenRoute:
        """Start a private message for a writer to fill in, whether or not the first answer has been given."""
        if self._answer is not _Answer.GIVEN:
            await self.think(private=True)
            return self.handed_over()
        with as_undelivered():
            message = await self._interaction.followup.send(
                view=Layout([Frame("…")]), ephemeral=True, wait=True
            )
        return TokenRoute(self._interaction, self._clock, message.id, follow_up=True)

    async def in_time(self, work: Awaitable[T], *, private: bool) -> T:
        """Do work before the answer, so that the answer can ping; but `think` if it takes too long."""
        task = asyncio.ensure_future(work)
        if not (await asyncio.wait([task], timeout=PATIENCE))[0]:
            with suppress(Undelivered):
                await self.think(private=private)
        return await task

    async def say(self, text: str) -> None:
        """A short private answer. Never raises: there is nobody left to tell."""
        try:
            await self.send(Frame(text))
        except Undelivered:
            if self._answer is _Answer.THINKING:
                await self.handed_over().tell(Frame(text))

    async def send(self, *frames: Frame, private: bool = True) -> None:
        """A new message. With pictures in it, `think` comes first, since drawing takes time."""
        if self._for_clicked_message:
            await self.acknowledge()
        if any(frame.picture for frame in frames):
            await self.think(private=private)
        thinking = self._answer is _Answer.THINKING
        frames = await self._in_language(frames, private=self._private if thinking else private)
        if self._answering.locked():
            async with self._answering:
                pass
        if self._answer is _Answer.THINKING:
            await self._edit(frames)
            self._answer = _Answer.GIVEN
            return
        options: dict[str, Any] = new_message(frames) | {"ephemeral": private}
        if self._answer is _Answer.NONE:
            await self._first(_Answer.GIVEN, lambda: self._interaction.response.send_message(**options))
        else:
            with as_undelivered():
                await self._interaction.followup.send(**options)

    async def replace(self, frame: Frame, *below: Frame) -> None:
        """Edit the clicked message, which must be one that no writer keeps."""
        await self.acknowledge()
        message = self._interaction.message
        await self._edit(
            await self._in_language([frame, *below], private=bool(message and message.flags.ephemeral))
        )

    async def _in_language(self, frames: Sequence[Frame], *, private: bool) -> tuple[Frame, ...]:
        language = next((frame.language for frame in frames if frame.language), None)
        if language is None:
            language = await self._language(private)
        return tuple(frame.by_default_in(language) for frame in frames)

    async def _first(
        self, answer: _Answer, call: Callable[[], Awaitable[discord.InteractionCallbackResponse[Any] | None]]
    ) -> None:
        async with self._answering:
            if self._answer is _Answer.NONE:
                try:
                    await self._give(answer, call)
                except Undelivered as error:
                    self.failure = error.fault
                    raise

    async def _give(
        self, answer: _Answer, call: Callable[[], Awaitable[discord.InteractionCallbackResponse[Any] | None]]
    ) -> None:
        self._answer = answer
        with as_undelivered():
            try:
                try:
                    response = await call()
                except (aiohttp.ClientError, ConnectionError):
                    response = await call()  # a kept-alive connection had been closed
            except Undelivered as error:  # told to wait, so there is no second try; or else called off
                self._answer = _Answer.NONE if error.fault is Fault.PASSING else _Answer.GIVEN
                raise
            except discord.HTTPException as error:
                if error.code != ALREADY_ANSWERED:
                    self._answer = _Answer.NONE
                    raise
            else:
                self._message_id = response.message_id if response else None
                self.is_private = bool(response and response.is_ephemeral())

    async def _edit(self, frames: Sequence[Frame]) -> None:
        if not self.may_attach:
            frames = [frame.in_words(NO_ATTACH_FILES) for frame in frames]
        files = []
        for frame in frames:
            if frame.picture:
                files += upload(frame, await asyncio.to_thread(frame.draw))
        try:
            with as_undelivered():
                await self._interaction.edit_original_response(**edited_message(frames, files))
        except Undelivered as error:
            reason = WITHOUT_PICTURES.get(error.fault)
            if not (files and reason):
                raise
            await self._edit([frame.in_words(reason) for frame in frames])
