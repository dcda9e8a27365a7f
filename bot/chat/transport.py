"""The routes to a message through discord.py, and the `Fault` that each of Discord's errors means."""

import asyncio
import logging
import math
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager, suppress
from functools import partial

import aiohttp
import discord

from bot.chat.backoff import is_global_wait, stated_wait
from bot.chat.clock import Clock
from bot.chat.frame import Frame
from bot.chat.layout import edited_message, new_message, upload
from bot.chat.pending_edit import PendingEdit
from bot.chat.route import LONG_WAIT, Fault, Undelivered

log = logging.getLogger(__name__)

TOKEN_LIFE = 15 * 60 - 15
"""Seconds, less a margin for the last edit to arrive."""

EDIT_TIMEOUT = 20

ALREADY_ANSWERED = 40060
_ARCHIVED = 50083
_FAULTS = {
    10003: Fault.NO_CHANNEL,  # unknown channel
    10004: Fault.NO_CHANNEL,  # unknown server
    10008: Fault.GONE,  # unknown message
    10015: Fault.DEAD_ROUTE,  # unknown webhook
    10062: Fault.DEAD_ROUTE,  # answered too late
    50001: Fault.NO_ACCESS,
    50013: Fault.FORBIDDEN,
    50027: Fault.DEAD_ROUTE,  # invalid token
    _ARCHIVED: Fault.DEAD_ROUTE,
    400001: Fault.UPLOADS_BLOCKED,
}


def trace() -> aiohttp.TraceConfig:
    """Tells each `PendingEdit` what becomes of its request, and keeps back one that has been called off."""

    async def on_request_start(_session: object, _context: object, _start: object) -> None:
        if edit := PendingEdit.current():
            if edit.over:
                raise Undelivered(Fault.PASSING)
            edit.held_up = False

    async def on_request_end(_session: object, _context: object, end: aiohttp.TraceRequestEndParams) -> None:
        response, edit = end.response, PendingEdit.current()
        wait = stated_wait(response.headers) if response.status == 429 else 0
        if wait > LONG_WAIT and end.url.name == "callback" and not is_global_wait(429, response.headers):
            response.close()
            log.warning("Discord asks an answer to wait %.0f s (status 429), which is too late", wait)
            raise Undelivered(Fault.DEAD_ROUTE)
        if edit and response.ok:
            edit.on_landed()  # now, before discord.py sleeps off an emptied rate limit
        elif edit and (wait or response.status >= 500):
            edit.held_up = True
            edit.on_held_up(wait)

    config = aiohttp.TraceConfig()
    config.on_request_start.append(on_request_start)
    config.on_request_end.append(on_request_end)
    return config


@contextmanager
def as_undelivered() -> Iterator[None]:
    """Turns whatever a request raises into `Undelivered`. Addresses hold tokens, so none is logged."""
    try:
        yield
    except discord.HTTPException as error:
        if error.status == 429 and is_global_wait(error.status, error.response.headers):
            raise Undelivered(Fault.BLOCKED, wait=stated_wait(error.response.headers)) from None
        passing = error.status == 429 or error.status >= 500
        fault = _FAULTS.get(error.code, Fault.PASSING if passing else Fault.REFUSED)
        log.log(
            logging.INFO if error.code in _FAULTS else logging.WARNING,
            "Discord refused a request with status %d, code %d: %.200r",
            *(error.status, error.code, error.text),
        )
        raise Undelivered(fault, archived=error.code == _ARCHIVED) from None
    except (aiohttp.ClientError, OSError) as error:
        log.warning("A request didn't reach Discord: %s", type(error).__name__)
        raise Undelivered(Fault.PASSING) from None
    except RuntimeError:  # what aiohttp raises once its session is closed, as the bot stops
        log.info("A request was dropped before it was sent")
        raise Undelivered(Fault.DEAD_ROUTE) from None


class TokenRoute:
    """The original message of an answered interaction, or one of its follow-ups."""

    def __init__(
        self,
        interaction: discord.Interaction,
        clock: Clock,
        message_id: int | None,
        *,
        follow_up: bool = False,
        blank: bool = False,
    ) -> None:
        self.message_id = message_id
        self.user_id = interaction.user.id
        self.blank = blank
        """Whether the message shows nothing yet but that the bot is thinking."""
        self._interaction = interaction
        self.expires_at = clock.now() + TOKEN_LIFE
        self.may_attach = may_attach(interaction)
        self._edit: Callable[..., Awaitable[object]] = interaction.edit_original_response
        if follow_up and message_id:
            self._edit = partial(interaction.followup.edit_message, message_id)

    async def edit(self, frame: Frame, image: bytes | None) -> None:
        with as_undelivered():
            try:
                async with asyncio.timeout(EDIT_TIMEOUT):
                    await self._edit(**edited_message([frame], upload(frame, image)))
            except TimeoutError:
                self.expires_at = 0  # cancelled in a rate-limit sleep, discord.py leaves the token locked
                raise

    async def tell(self, frame: Frame) -> None:
        """Send the interaction's user a private message, in place of a blank one. Never raises."""
        if self.blank:
            with suppress(Undelivered), as_undelivered():
                await self._interaction.delete_original_response()  # or the follow-up would fill it in
        with suppress(Undelivered), as_undelivered():
            await self._interaction.followup.send(ephemeral=True, **new_message([frame]))


def may_attach(interaction: discord.Interaction) -> bool:
    return interaction.guild_id is None or interaction.app_permissions.attach_files


class Channel:
    """A channel reached with the bot's own token. Each call raises `Undelivered`."""

    def __init__(self, client: discord.Client, channel_id: int) -> None:
        self._channel = client.get_partial_messageable(channel_id)

    async def send(self, frame: Frame, *, nonce: str | None = None, silent: bool = False) -> int:
        """Gives the id of a new message, or of the one that this `nonce` posted in the last few minutes.

        A `silent` message's mentions notify nobody.
        """
        options = new_message([frame])
        options.update(nonce=nonce, silent=silent)
        try:
            with as_undelivered():
                return (await self._channel.send(**options)).id
        except Undelivered as error:
            if nonce and error.fault is Fault.GONE:  # the nonce's message has been deleted
                return await self.send(frame, silent=silent)
            raise

    async def delete(self, message_id: int) -> None:
        with as_undelivered():
            await self._channel.get_partial_message(message_id).delete()

    def route_to(self, message_id: int) -> "ChannelRoute":
        return ChannelRoute(self._channel.get_partial_message(message_id))


class ChannelRoute:
    """Edits with the bot's own token. Its rate limit is shared by every message in the channel."""

    expires_at = math.inf
    may_attach = True

    def __init__(self, message: discord.PartialMessage) -> None:
        self._message = message

    async def edit(self, frame: Frame, image: bytes | None) -> None:
        if edit := PendingEdit.current():
            edit.held_up = True  # discord.py queues it until the channel's limit has room
        with as_undelivered():
            await self._message.edit(**edited_message([frame], upload(frame, image)))


async def edit_thread(client: discord.Client, thread_id: int, **changes: bool | int | str) -> bool:
    """Returns whether Discord made the change. It goes by id, since discord.py forgets archived threads."""
    try:
        with as_undelivered():
            await client.http.edit_channel(thread_id, reason=None, **changes)
    except Undelivered:
        return False
    return True
