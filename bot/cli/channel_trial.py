"""For `doctor --channel`: posts a table in a channel, edits it, and deletes it, timing each request.

It uses the bot's own token, as pings and quiet tables do. Edits by an interaction's token need a click.
"""

import asyncio
import secrets
import time
from collections.abc import Awaitable
from dataclasses import replace

import discord

from bot.chat.application import RateLimited
from bot.chat.clock import Moment, RealClock
from bot.chat.frame import Frame
from bot.chat.layout import Layout, mentions, upload
from bot.cli import account
from bot.cli.console import say
from bot.games import GAMES
from bot.table.local_game import LocalGame
from bot.table.messages.table_frames import table_frame
from bot.table.records import GameRecord, Place, Player, Stage
from bot.table.state import GameState
from bot.table.turn_clocks import Hold

EDITS = (True, False, True, False)
"""Whether each edit has a picture. A fifth would wait for the channel's rate limit."""

PAUSE = 1.0
"""Seconds between requests, so that someone watching the channel sees each version."""

_NO_PERMISSION, _UPLOADS_BLOCKED = 50013, 400001
_REASONS = {
    10003: "There is no such channel. In Discord, right-click the channel, choose Copy Link, and use that.",
    10008: "Someone or something deleted the message. Check the server's moderation bots.",
    50001: "The bot lacks View Channel there, or isn't a member of that server. Add it with the link below.",
    50008: "That channel takes no messages. Choose a text channel or a thread.",
    50083: "The thread is archived. Open it again, or choose another.",
    160005: "The thread is locked. Unlock it, or choose another.",
    _NO_PERMISSION: "The bot lacks Send Messages there, or in a thread Send Messages in Threads.",
    _UPLOADS_BLOCKED: "Discord has limited uploads in that server, so its tables will be in words.",
}


async def try_channel(client: discord.Client, channel_id: int) -> bool:
    """Say a line for each request. Returns whether Discord took them all."""
    trial = _Trial(client.get_partial_messageable(channel_id))
    try:
        await trial.post()
        for with_picture in EDITS:
            if trial.message and (trial.pictures_work or not with_picture):
                await asyncio.sleep(PAUSE)
                await trial.edit(with_picture=with_picture)
    except RateLimited:
        if trial.message:  # Even a request to delete it would bring a ban closer.
            say("FAIL  Channel: the test table is still there. Delete it by hand.")
            trial.message = None
        raise
    finally:
        await trial.delete()
    return trial.passed


class _Trial:
    def __init__(self, channel: discord.PartialMessageable) -> None:
        self.message: discord.Message | None = None
        self.pictures_work = True
        self.passed = True
        self._channel = channel

    async def post(self) -> None:
        """Posts in words if a picture is refused, which tells the two permissions apart."""
        refusal = await self._post(with_picture=True)
        if refusal and refusal.code in (_NO_PERMISSION, _UPLOADS_BLOCKED):
            self.pictures_work = False
            refusal = await self._post(with_picture=False) or refusal
        if refusal:
            self._fail("post a picture" if self.message else "post", refusal, picture=bool(self.message))

    async def edit(self, *, with_picture: bool) -> None:
        assert self.message
        frame, files = _sample(self._channel.id, with_picture=with_picture)
        request = self.message.edit(view=Layout([frame]), attachments=files, allowed_mentions=mentions(frame))
        if refusal := await self._timed("edited with a picture" if files else "edited in words", request):
            self._fail("edit the table", refusal, picture=with_picture)

    async def delete(self) -> None:
        if self.message and (refusal := await self._timed("deleted", self.message.delete())):
            self._fail("delete the table", refusal, picture=False)

    async def _post(self, *, with_picture: bool) -> discord.HTTPException | None:
        frame, files = _sample(self._channel.id, with_picture=with_picture)

        async def send() -> None:
            self.message = await self._channel.send(
                view=Layout([frame]), files=files, allowed_mentions=mentions(frame)
            )

        return await self._timed("posted with a picture" if files else "posted in words", send())

    async def _timed(self, done: str, request: Awaitable[object]) -> discord.HTTPException | None:
        """Says how long the request took, or returns Discord's refusal."""
        began = time.perf_counter()
        try:
            async with asyncio.timeout(account.PATIENCE):
                await request
        except discord.HTTPException as refusal:
            return refusal
        say(f"ok    Channel: {done} in {1000 * (time.perf_counter() - began):,.0f} ms.")
        return None

    def _fail(self, action: str, refusal: discord.HTTPException, *, picture: bool) -> None:
        self.passed = False
        reason = _REASONS.get(refusal.code, f"Discord answered {refusal.status}: {refusal.text!r:.300}.")
        if picture and refusal.code == _NO_PERMISSION:
            reason = "The bot lacks Attach Files there, so its tables will be in words."
        say(f"FAIL  Channel: couldn't {action} (code {refusal.code}). {reason}")


def _sample(channel_id: int, *, with_picture: bool) -> tuple[Frame, list[discord.File]]:
    """The first frame of a new deal that is stored nowhere, with its buttons disabled, and its upload."""
    game, clock = GAMES[0], RealClock()
    record = GameRecord(
        id="doctor",
        game=game.name,
        stage=Stage.LIVE,
        seed=secrets.token_bytes(32),
        size=game.default_size,
        time_limit=game.computer_time_limit,
        time_left=(game.computer_time_limit, game.computer_time_limit),
        players=(Player("Test", user_id=0), game.levels[0].player),
        place=Place(None, channel_id),
        shard=0,
        started_at=clock.now(),
        rated=False,
    )
    frame = table_frame(LocalGame(GameState.of(game, record, Moment.now(clock), Hold.OFFLINE), clock))
    frame = replace(
        frame,
        text=f"**This is a test by the bot's operator, and goes away in a moment.**\n{frame.text}",
        rows=[[button._replace(disabled=True) for button in row] for row in frame.rows],
    )
    assert frame.picture
    return (frame, upload(frame, frame.picture.draw())) if with_picture else (frame.in_words(), [])
