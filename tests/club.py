"""A simulated server with the real bot in it, and the verbs a player has."""

import asyncio
import contextvars
import secrets
from dataclasses import dataclass, replace
from itertools import chain

import discord
import simcord

from bot.app import build_client
from bot.chat.layout import AS_TEXT
from bot.cli.demo import SimulatedClock
from bot.db.store import Store
from bot.games import GAMES
from engine.match import Match
from tests.stored import Stored
from tests.tables import set_match

THINK = 0.8
"""Seconds before each scripted action: longer than a double tap, and far from a flood."""

FIRST_ID = 1456074443980800019
"""The server's, as the databases in tests/released have it."""


@dataclass
class Screen:
    """A message as its reader sees it now."""

    club: "Club"
    channel_id: int
    id: int

    @property
    def stored(self):
        return self.club.env.backend.get_message(self.channel_id, self.id)

    @property
    def handle(self):
        return simcord.ResponseMessage(self.club.env, self.stored)

    def parts(self, kind):
        return [part for part in self.stored.components if part["type"] == kind]

    @property
    def text(self):
        texts = [part["content"] for part in self.parts(10)] or [self.stored.content]
        return "\n".join(texts).replace(AS_TEXT, "")

    @property
    def rows(self):
        return [
            [button | {"label": button["label"].replace(AS_TEXT, "")} for button in part["components"]]
            for part in self.parts(1)
            if part["components"][0]["type"] == 2
        ]

    @property
    def pickers(self):
        """By id."""
        firsts = (part["components"][0] for part in self.parts(1))
        return {each["custom_id"]: each for each in firsts if each["type"] != 2}

    @property
    def labels(self):
        return [[button["label"] for button in row] for row in self.rows]

    @property
    def ids(self):
        return [button.get("custom_id") for row in self.rows for button in row]

    @property
    def alts(self):
        return [item["description"] for part in self.parts(12) for item in part["items"]]

    @property
    def private(self):
        return self.handle.ephemeral

    @property
    def pinged(self):
        return list(self.stored.ping_user_ids)

    def button_id(self, name):
        """By label, or by the end of the id, such as `stock.0.2`. A card such as `9♥` goes by its rank."""
        buttons = list(chain(*self.rows))
        for button in buttons:
            if button["label"] == name or button.get("custom_id", "").endswith(f":{name}"):
                return button["custom_id"]
        ranked = [
            button for button in buttons if button["label"] == name.rstrip("♣♦♥♠") and not button["disabled"]
        ]
        own = [button for button in ranked if ":center." not in button["custom_id"]]
        for button in own or ranked:
            return button["custom_id"]
        raise AssertionError(f"no {name!r} among {self.labels} under {self.text!r}")


class JumpingClock:
    """Simulated time, whose Unix reading also jumps when the machine sleeps or its clock is set."""

    def __init__(self):
        self.steady = SimulatedClock()
        self.call_later = self.steady.call_later
        self.jumped = 0.0

    def now(self):
        return self.steady.now() + self.jumped


class Club:
    def __init__(self, url, monkeypatch, games=GAMES):
        self.games = [replace(game, warm_up=lambda: None) for game in games]
        self.url = url
        self.clock = JumpingClock()
        self.heartbeat = 6 * 3600
        self._deals = 0
        monkeypatch.setattr(secrets, "token_bytes", self._token_bytes)
        self.locales = {}
        """The language of each person's Discord, by user id. The simulator itself always says en-US."""
        simulated = simcord.interactions.base_payload

        def with_locale(*args, **options):
            record, payload = simulated(*args, **options)
            return record, payload | {"locale": self.locales.get(record.user_id, "en-US")}

        monkeypatch.setattr(simcord.interactions, "base_payload", with_locale)

    def _token_bytes(self, size=32):
        self._deals += 1
        return self._deals.to_bytes(size, "big")

    async def _client(self):
        store = await Store.open(self.url)
        self.client = build_client(store, clock=self.clock, games=self.games, heartbeat=self.heartbeat)
        self.store = Stored.of(self.client.app)

        @self.client.event
        async def on_ready():
            # What runs in this context is the bot's work, which the simulator waits for.
            self._as_the_bot = contextvars.copy_context().run

        return self.client

    async def open(self):
        self.clock.steady.env = self.env = simcord.Env(await self._client(), settle_timeout=60)
        await self.env.start()
        self._count_ids_from(FIRST_ID)
        self.guild = self.env.create_guild()
        self.channel = self.guild.create_text_channel("cards")
        self.ann, self.bob, self.cat = (self.member(name) for name in ("Ann", "Bob", "Cat"))
        await self.env.settle()

    def _count_ids_from(self, first):
        """Each slash command has taken an id, so the server's would change with their number."""
        self.env.backend._sequences[first >> 22] = first % (1 << 22)
        self.env.backend._reserved_ids -= set(range(first, first + 100))

    def member(self, name):
        return self.guild.add_member(self.env.create_user(name))

    def moderator(self, name="Mia"):
        role = self.guild.create_role(name, permissions=discord.Permissions(manage_guild=True))
        return self.guild.add_member(self.env.create_user(name), roles=[role])

    async def set_up(self, **settings):
        """Give the server these `ClubSettings`, without the panel."""
        await self.as_the_bot(self.store.clubs.change(self.guild.id, None, self.clock.now(), **settings))

    @property
    def this_bot(self):
        return simcord.MemberActor(
            self.env, self.guild, simcord.UserHandle(self.env, self.env.backend.bot_user)
        )

    async def thread(self):
        await self.client.get_channel(self.channel.id).create_thread(
            name="side table", type=discord.ChannelType.public_thread
        )
        await self.env.settle()
        return self.channel.threads[0]

    async def download(self, attachment):
        return await self.client.http.get_from_cdn(attachment.url)

    async def close(self):
        await self.env.shutdown()
        await self.store.close()

    async def restart(self, down_for=0):
        await self.as_the_bot(self.client.app.stop())
        await self.env.restart_bot(discord.Client(intents=discord.Intents(guilds=True)))
        await self.store.close()
        await self.wait(down_for)
        await self.env.restart_bot(await self._client())
        await self.wait(1)

    async def as_the_bot(self, work):
        """Await something that the bot would do by itself."""
        task = self._as_the_bot(asyncio.ensure_future, work)
        await self.env.settle()
        return await task

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    def screen(self, message):
        return Screen(self, message.channel_id, message.id)

    def _answer(self, result, clicked=None):
        """The first new message that an interaction led to. It must have been answered."""
        assert result.acknowledged
        new = [each for each in (result.response, *result.followups) if each and each.id != clicked]
        return self.screen(new[0]) if new else None

    async def slash(self, who, command, channel=None, **options):
        await self.wait(THINK)
        return self._answer(await who.slash(channel or self.channel, command, **options))

    async def tap(self, who, screen, name, after=THINK):
        """Gives the new message, if the tap led to one."""
        await self.wait(after)
        return self._answer(await who.click(screen.handle, custom_id=screen.button_id(name)), screen.id)

    async def tap_id(self, who, screen, button_id, after=THINK):
        """Tap a button that the message may no longer have, as a client that is behind can."""
        await self.wait(after)
        stored, now = screen.stored, screen.stored.components
        old = [{"type": 1, "components": [{"type": 2, "style": 2, "label": "Old", "custom_id": button_id}]}]
        if not any(
            each.get("custom_id") == button_id and not each["disabled"] for each in chain(*screen.rows)
        ):
            stored.components = old
        try:
            return self._answer(await who.click(screen.handle, custom_id=button_id), screen.id)
        finally:
            if stored.components is old:
                stored.components = now

    async def pick(self, who, screen, picker_id, values):
        await self.wait(THINK)
        return self._answer(await who.select(screen.handle, values, custom_id=picker_id), screen.id)

    def public_messages(self, channel=None):
        channel = channel or self.channel
        everything = [Screen(self, channel.id, message.id) for message in channel.history()]
        return [screen for screen in everything if not screen.private]

    def table(self, screen):
        """The live game behind a message."""
        return self.client.app.lobby.tables[screen.button_id("Leave").split(":")[1]]

    async def arrange(self, screen, position):
        """Put a prepared position on a live table."""
        self._as_the_bot(set_match, self.table(screen), Match.replay(position))
        await self.env.settle()

    async def duel(self, command, first=None, second=None, channel=None, **options):
        """An accepted challenge; gives the public table."""
        first, second = first or self.ann, second or self.bob
        table = await self.slash(first, command, channel, opponent=second, **options)
        await self.tap(second, table, "Accept")
        return table

    async def leave(self, who, screen):
        """Gives the question that was asked first."""
        question = await self.tap(who, screen, "Leave")
        asked = question.text
        await self.tap(who, question, question.labels[0][0])
        return asked
