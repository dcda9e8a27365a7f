"""Spit against the computer on virtual time: the real table, controls, pacing and writer; a modelled Discord.

No picture is drawn and nothing is stored.
"""

import asyncio
import math
import random
from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple, Protocol, cast

from bot.chat.answer import HeldAnswer
from bot.chat.buttons import Style
from bot.chat.frame import Frame
from bot.chat.gate import FrameGate
from bot.chat.reply import Reply
from bot.chat.writer import Writer
from bot.games.spit import GAME
from bot.table.messages.table_frames import table_frame
from bot.table.records import GameRecord, Place, Player, Stage
from engine.spit.view import SpitView
from tests.scripted import virtual_time
from tests.scripted.virtual_time import VirtualLoop
from tests.tables import unstored_table


@dataclass(frozen=True)
class Link:
    """The way between the bot and Discord. Times are in seconds."""

    round_trip: float = 0.05
    upload: float = 0.0
    """What the picture adds to each edit."""
    burst: float = 0.0
    """How long a burst of 429s lasts. It holds up edits, but not answers to clicks."""
    calm: float = 15.0
    """The mean time between bursts."""
    jitter: float = 0.2
    """The standard deviation of the logarithm of each delay."""
    text_only: bool = False
    """Whether frames may go with the answer to a click."""


class Sight(NamedTuple):
    """What a delivered frame shows the player in seat 0."""

    view: SpitView
    selected: int | None
    locked: bool


class Scripted(Protocol):
    def see(self, sight: Sight) -> None: ...


class Discord:
    """Carries one player's clicks to a table, and is the route by which its frames come back."""

    expires_at = math.inf
    may_attach = True

    def __init__(self, loop: VirtualLoop, link: Link, record: GameRecord) -> None:
        self.loop = loop
        self.table = unstored_table(GAME, record, loop)
        self.on_frame: Callable[[Sight], None] = lambda _: None
        self.answered_at = 0.0
        """Until then the player's click is pending, and the buttons are dead."""
        self._link = link
        self._random = random.Random(record.seed + b"link")
        self._burst_at = self._random.expovariate(1 / link.calm) if link.burst else math.inf
        self._writer = Writer(self._draw, loop, FrameGate(loop))
        self._over = asyncio.Event()

    async def play(self) -> GameRecord:
        """Post the table, and wait for its last frame."""
        self.table.watchers.append(lambda _: self._writer.refresh())
        self._writer.offer(self)
        self.table.open(new=True)
        await self._over.wait()
        while self._writer.catching_up:  # noqa: ASYNC110 (the writer has no event for this)
            await asyncio.sleep(1)
        return self.table.record

    def click(self, button: str) -> None:
        """The tap counts when it arrives, and its token is offered once the answer has been accepted."""
        assert self.loop.now() >= self.answered_at - 1e-6, "a client allows one pending click"
        arrives = self.loop.now() + self._one_way()
        self.answered_at = arrives + self._one_way()
        self.loop.call_at(arrives, self._arrive, button, self.answered_at)
        self.loop.call_at(self.answered_at + self._one_way(), self._writer.offer, self)

    async def edit(self, frame: Frame, image: bytes | None) -> None:
        there = self.loop.now() + self._way_up()
        while (retry_after := self._retry_after(there)) > 0:  # discord.py sleeps, then sends the same again
            there += self._one_way() + retry_after + self._way_up()
        await self.deliver(frame, there)

    async def deliver(self, frame: Frame, there: float) -> None:
        """Show the frame at that time, and return when the bot has heard so."""
        styles = [button.style for button in frame.rows[2]] if len(frame.rows) > 2 else []
        selected = styles.index(Style.GREEN) if Style.GREEN in styles else None
        sight = Sight(self.table.view(0), selected, Style.RED in styles)
        if not sight.view.outcome:
            self.loop.call_at(there, self.on_frame, sight)
        await asyncio.sleep(there - self.loop.now() + self._one_way())
        if sight.view.outcome:
            self._over.set()

    def _draw(self) -> Frame:
        frame = table_frame(self.table)
        return Frame(frame.text, frame.rows, on_shown=frame.on_shown)

    def _arrive(self, button: str, answered_at: float) -> None:
        if self.table.record.stage is Stage.LIVE:
            if self._link.text_only and self._writer.wants_answer:
                self._writer.offer_answer(HeldAnswer(cast(Reply, _Reply(self, answered_at))))
            self.table.controls.tap(0, button)

    def _retry_after(self, at: float) -> float:
        while self._burst_at + self._link.burst <= at:
            self._burst_at += self._link.burst + self._random.expovariate(1 / self._link.calm)
        return self._burst_at + self._link.burst - at if self._burst_at <= at else 0

    def _one_way(self) -> float:
        return self._link.round_trip / 2 * self._random.lognormvariate(0, self._link.jitter)

    def _way_up(self) -> float:
        return (self._link.round_trip / 2 + self._link.upload) * self._random.lognormvariate(
            0, self._link.jitter
        )


class _Reply:
    """As much of a `Reply` as it takes to carry a frame."""

    may_attach = True

    def __init__(self, discord: Discord, answered_at: float) -> None:
        self._discord, self._answered_at = discord, answered_at
        self.answered = False

    def keep_for_clicked_message(self) -> None:
        """No other message is ever sent here."""

    async def update(self, frame: Frame) -> None:
        self.answered = True
        await self._discord.deliver(frame, max(self._answered_at, self._discord.loop.now()))


def new_record(seed: str, pace: float) -> GameRecord:
    return GameRecord(
        id="virtual",
        game=GAME.name,
        stage=Stage.LIVE,
        seed=seed.encode(),
        size=GAME.default_size,
        time_limit=GAME.computer_time_limit,
        time_left=(GAME.computer_time_limit,) * 2,
        players=(Player("Scripted", user_id=1), GAME.level("medium").player),
        place=Place(1, 1),
        shard=0,
        started_at=0,
        computer_pace=pace,
    )


Seating = Callable[[Discord, random.Random], Scripted]


def play(player: Seating, pace: float, link: Link, seed: str) -> GameRecord:
    """One whole game against a computer of that pace. The same arguments give the same game."""

    async def game(loop: VirtualLoop) -> GameRecord:
        discord = Discord(loop, link, new_record(seed, pace))
        discord.on_frame = player(discord, random.Random(f"{seed} player")).see
        return await discord.play()

    return virtual_time.run(game)
