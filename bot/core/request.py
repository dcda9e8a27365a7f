"""One interaction, with everything that is needed to serve it."""

import asyncio
import functools
import logging
from collections.abc import Awaitable, Callable, Coroutine
from dataclasses import dataclass
from typing import Any, Concatenate, ParamSpec, Self

import discord

from bot.chat.refusal import Refusal
from bot.chat.reply import Reply
from bot.chat.route import Undelivered
from bot.core.app import App
from bot.db.errors import StoreError
from bot.table.lobby import Visitor
from bot.table.records import Place
from engine.game import MoveError
from engine.text import msg

log = logging.getLogger(__name__)

Options = ParamSpec("Options")

_NOT_TAKEN = "Discord refused them, or they were late or didn't reach it; the log says which."


@dataclass(frozen=True, slots=True)
class Request:
    app: App
    interaction: discord.Interaction
    reply: Reply
    visitor: Visitor

    @classmethod
    def begin(cls, app: App, interaction: discord.Interaction, shard: int) -> Self:
        parent_id = interaction.channel.parent_id if isinstance(interaction.channel, discord.Thread) else None
        place = Place(
            interaction.guild_id, interaction.channel_id or 0, _is_installed_there(interaction), parent_id
        )
        visitor = Visitor(interaction.user.id, interaction.user.display_name, place, shard)
        app.languages.seen(visitor.user_id, interaction.locale.value)
        reply = Reply(interaction, app.clock, functools.partial(_language, app, interaction))
        return cls(app, interaction, reply, visitor)

    @staticmethod
    def of(interaction: discord.Interaction) -> "Request":
        """The request that the command tree began for a slash command."""
        request: Request = interaction.extras["request"]
        return request

    @property
    def message(self) -> discord.Message:
        """The clicked message."""
        assert self.interaction.message
        return self.interaction.message

    async def language(self, *, private: bool = True) -> str:
        """The language that `reply` gives a private message, or a public one."""
        return await _language(self.app, self.interaction, private)

    async def guard(self, work: Awaitable[None]) -> None:
        """Do the work, and answer with whatever it raises."""
        task = asyncio.current_task()
        assert task
        self.app.requests.add(task)
        try:
            await work
        except Exception as error:  # noqa: BLE001 - whatever went wrong, the interaction is answered
            await self.fail(error)
        else:
            self._count_for_status(None)
        finally:
            self.app.requests.discard(task)

    async def fail(self, error: BaseException) -> None:
        """Answer with whatever stopped the request."""
        trouble = None
        if isinstance(error, Refusal | MoveError):
            text = str(error)
        elif isinstance(error, StoreError):
            log.error("%s", error)
            trouble = str(error)
            text = msg("{trouble} Nothing was changed. Please try again shortly.", trouble=trouble)
        elif isinstance(error, Undelivered):
            trouble = _NOT_TAKEN
            text = msg("Discord didn't take my answer. Please try again.")
        else:
            log.error("A request failed", exc_info=error)
            trouble = f"The bot raised {type(error).__name__}; its log has the traceback."
            text = msg("Something went wrong on my side. Please try again; `/table` brings your game back.")
        await self.reply.say(text)
        self._count_for_status(trouble)

    def _count_for_status(self, trouble: str | None) -> None:
        answers = self.app.store.health.answers
        if trouble or self.reply.failure:
            answers.failed(trouble or _NOT_TAKEN)
        else:
            answers.succeeded()


async def _language(app: App, interaction: discord.Interaction, private: bool) -> str:
    if private:
        return await app.languages.private(interaction.user.id)
    began = interaction.message and interaction.message.interaction_metadata
    return await app.languages.public(interaction.guild_id, (began or interaction).user.id)


def _is_installed_there(interaction: discord.Interaction) -> bool:
    """False where the app came without its bot, by a user install or as commands only, whoever clicks."""
    if interaction.guild_id is None:
        return not interaction.context.private_channel
    return interaction.client.get_guild(interaction.guild_id) is not None


def slash(
    serve: Callable[Concatenate[Request, Options], Awaitable[None]],
) -> Callable[Concatenate[discord.Interaction[Any], Options], Coroutine[Any, Any, None]]:
    """Makes a slash command of a function that takes a `Request`, and answers whatever it raises."""

    @functools.wraps(serve)
    async def callback(
        interaction: discord.Interaction[Any], /, *args: Options.args, **kwargs: Options.kwargs
    ) -> None:
        request = Request.of(interaction)
        await request.guard(serve(request, *args, **kwargs))

    return callback
