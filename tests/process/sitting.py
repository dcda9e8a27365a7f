"""A game between two people, which a test plays a move at a time."""

import asyncio
import time
from functools import partial

from bot.db import schema
from tests.process import stored
from tests.scripted.wire_players import is_over, open_hand, spit_tap, spite_tap

KINDS = ("spit", "spite")
CHALLENGE = {"spit": "spit", "spite": "spite challenge"}
AGAINST_COMPUTER = {"spit": "spit", "spite": "spite computer"}
TAP_GAP = 0.11
"""Seconds between one person's taps, which keeps them under the flood limit."""


class Sitting:
    def __init__(self, bot, kind, channel=None, people=None):
        self.bot = bot
        self.discord = bot.discord
        self.kind = kind
        self.channel = channel or self.discord.guild().channel()
        self.people = self.ann, self.bob = people or (self.discord.user("Ann"), self.discord.user("Bob"))
        self.table = None
        self.panels = []
        """By seat, the message with that player's buttons."""
        self._last_taps = [0.0, 0.0]

    async def challenge(self):
        self.table = await self.ann.run(self.channel, CHALLENGE[self.kind], opponent=self.bob).reply()
        return self

    async def accept(self):
        assert (await self.bob.click(self.table, "Accept")).answered
        return await self.sit_down()

    async def begin(self):
        await self.challenge()
        return await self.accept()

    async def post(self, channel=None):
        """Bring the table here with `/table`, and take up a race that is paused."""
        self.channel = channel or self.channel
        self.table = await self.ann.run(self.channel, "table").reply()
        await self.sit_down()
        if "⏸️" in self.table.text:
            await self.resume()
        return self

    async def sit_down(self):
        await self.table.until(lambda table: stored.in_words(table.frame))
        self.panels = [await open_hand(user, self.table) for user in self.people]
        return self

    async def resume(self):
        for seat in 0, 1:
            await self.tap(seat, self.table.rows[0 if seat else 2][0])
        await self.table.until(lambda table: "⏸️" not in table.text)

    # What is stored

    async def record(self):
        first_rows = next(frame.rows for frame in self.table.history if frame.rows)
        game_id = first_rows[0][0].custom_id.split(":")[1]
        (record,) = await stored.games(self.bot, schema.games.c.id == game_id)
        return record

    async def moves(self):
        return len((await self.record()).log.split())

    async def stores(self, condition, within=10):
        async with asyncio.timeout(within):
            while not condition(await self.record()):  # noqa: ASYNC110 - another process writes it
                await asyncio.sleep(0.05)

    # Playing

    async def tap(self, seat, button):
        """Tap, and wait for the frame that follows."""
        await asyncio.sleep(self._last_taps[seat] + TAP_GAP - time.monotonic())
        self._last_taps[seat] = time.monotonic()
        panel = self.panels[seat]
        changed = panel.changed(20)
        click = await self.people[seat].click(panel, button)
        await changed
        assert click.answered
        return click

    async def next_tap(self):
        """A seat, and the button that its scripted player would tap."""
        if self.kind == "spite":
            seat = (await self.record()).running.index(True)
            return seat, spite_tap(self.panels[seat]) or self.panels[seat].rows[0][1]

        def find():
            taps = ((seat, spit_tap(self.table, seat, user.name)) for seat, user in enumerate(self.people))
            return next((tap for tap in taps if tap[1]), None)

        return await self.discord.until(find)

    async def move(self):
        before = await self.moves()
        for _ in range(10):
            await self.tap(*await self.next_tap())
            if await self.moves() > before:
                return
        raise AssertionError(f"Ten taps made no move: {self.panels}")

    async def first_move(self):
        """Do all but the last tap of a new game's first move. Returns the function that sends that tap."""
        if self.kind == "spit":
            await self.tap(0, "Spit!")
            await self.table.until(lambda table: "🔵 Ready" in table.text)
            return partial(self.bob.click, self.table, "Spit!")
        seat, _ = await self.next_tap()
        panel = self.panels[seat]
        await self.tap(seat, "Drop…")
        await self.tap(seat, panel.rows[4][0])
        return partial(self.people[seat].click, panel, panel.rows[2][0])

    async def shows(self, moves, within=20):
        """Wait until the table shows the position after exactly so many stored moves."""
        deadline = time.monotonic() + within
        while True:
            frame = self.table.frame
            record = await self.record()
            if stored.moves_shown([frame], record) == [moves] == [len(record.log.split())]:
                return
            await self.table.until(
                lambda table, old=frame: table.frame is not old, deadline - time.monotonic()
            )

    async def goes_on(self, moves=1):
        """Make moves, and see the table show them."""
        for _ in range(moves):
            await self.move()
        await self.shows(await self.moves())

    async def leave(self, channel=None):
        """Ann leaves. Returns her private message."""
        question = await self.ann.run(channel or self.channel, "leave").reply()
        await self.ann.click(question, question.rows[0][0])
        return await question.until(lambda message: "You left" in message.text)

    async def result(self):
        return (await self.table.until(is_over)).text

    def refused(self, code):
        """The requests about this channel that were refused with that error code or status."""
        return [
            request
            for request in self.discord.requests
            if request.channel_id == self.channel.id and code in (request.code, request.status)
        ]
