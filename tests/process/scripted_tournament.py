"""A live tournament of scripted players on the wire simulator, who try again whatever a kill cuts short."""

import asyncio
import random
from collections import Counter
from contextlib import suppress

from sqlalchemy import select

from bot.db import schema
from bot.features.contests import match_winner, never_moved
from bot.features.tournaments.tournament import Tournament
from tests.process import stored
from tests.scripted.wire_players import PATIENCE, is_over, play_spit, play_spite

SIZES = {"spit": 100, "spite": 10}
LONGEST_GAME = 6.0
"""Seconds after which a player walks out, so that many kills fall close to a result."""


def button(message, kind):
    """Its button whose id starts or ends so, if it has one."""
    ids = ((each, (each.custom_id or "").split(":")) for each in message.buttons)
    return next((each for each, parts in ids if kind in (parts[0], parts[-1])), None)


async def insist(user, message, kind, done):
    while not done(message):
        if tap := button(message, kind):
            await user.click(message, tap)
        with suppress(TimeoutError):
            await message.until(done, PATIENCE)


class ScriptedContest:
    """The players of a tournament or a game night. `READY` names the button of its calls."""

    def __init__(self, channel, kind, entrants, **options):
        self.channel, self.kind, self.options = channel, kind, options
        self.people = [channel.discord.user(f"P{number:02}") for number in range(entrants)]

    def with_button(self, kind):
        return [each for each in self.channel.messages if not each.ephemeral and button(each, kind)]

    def called_by(self, call):
        pair = [each for each in self.people if each.mention in call.text]
        return sorted(pair, key=lambda each: call.text.index(each.mention))

    async def get_ready(self, table):
        """Gives the match's players, by seat."""
        pair = self.called_by(table)
        await asyncio.gather(
            *(insist(each, table, self.READY, lambda it: not button(it, self.READY)) for each in pair)
        )
        return pair

    async def play_briefly(self, table):
        pair = await self.get_ready(table)
        with suppress(TimeoutError):
            async with asyncio.timeout(random.uniform(0, LONGEST_GAME)), asyncio.TaskGroup() as group:
                for seat, user in enumerate(pair):
                    plays = play_spit(user, table, seat) if self.kind == "spit" else play_spite(user, table)
                    group.create_task(plays)
        leaver = random.choice(pair)
        while not is_over(table):
            with suppress(TimeoutError):
                question = await leaver.click(table, button(table, "leave")).reply(PATIENCE)
                if confirm := button(question, "quit"):
                    await leaver.click(question, confirm)
                await table.until(is_over, PATIENCE)
            await asyncio.sleep(0.2)  # a click fails at once while the player's last one is unanswered


class ScriptedTournament(ScriptedContest):
    READY = "ready"

    @property
    def announcements(self):
        return [each for each in self.channel.messages if "has won a" in each.text]

    async def sign_up(self):
        while not self.with_button("join"):
            self.people[0].run(
                self.channel, "tournament", game=self.kind, size=SIZES[self.kind], **self.options
            )
            with suppress(TimeoutError):
                await self.channel.discord.until(lambda: self.with_button("join"), within=PATIENCE)
        (self.board,) = self.with_button("join")
        await asyncio.gather(*map(self._join, self.people))

    async def _join(self, user):
        await insist(user, self.board, "join", lambda board: user.name in board.text.partition("Joined")[2])

    async def start(self):
        await insist(self.people[0], self.board, "start", lambda board: not button(board, "start"))

    async def play(self):
        await self.sign_up()
        await self.start()
        called = set()
        async with asyncio.TaskGroup() as group:
            while not self.announcements:
                for call in set(self.with_button("ready")) - called:
                    called.add(call)
                    group.create_task(self.play_briefly(call))
                await asyncio.sleep(0.2)

    async def faults(self, bot):
        """Once it has ended: a line for each way in which it wasn't one knockout, decided by its games."""
        games = await stored.games(bot, schema.games.c.channel_id == self.channel.id)
        won = select(schema.titles.c.user_id).where(
            schema.titles.c.user_id.in_(each.id for each in self.people)
        )
        titles = await stored.read(bot, lambda connection: connection.scalars(won).all())
        faults = [
            f"{origin} was made {n} times" for origin, n in Counter(g.origin for g in games).items() if n > 1
        ]
        decisive = [(game, match_winner(game)) for game in games if game.outcome]
        decisive = [(game, seat) for game, seat in decisive if seat is not None]
        losers = {game.players[1 - seat].user_id for game, seat in decisive}
        matches = {Tournament.read_origin(game.origin)[1][0] for game, _ in decisive}
        if not len(decisive) == len(losers) == len(matches) == len(self.people) - 1:
            faults.append(
                f"{len(self.people)} entrants had {len(decisive)} decisive games and {len(losers)} losers"
            )
        earned = {game.players[seat].user_id for game, seat in decisive if not never_moved(game)}
        if titles != list(earned - losers):
            faults.append(f"the title went to {titles}")
        if len(self.announcements) != 1:
            faults.append(f"the champion was announced {len(self.announcements)} times")
        return faults
