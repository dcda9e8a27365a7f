"""A game night of scripted players on the wire simulator, who try again whatever a kill cuts short."""

import asyncio
import random
import time
from collections import Counter, defaultdict
from contextlib import suppress
from itertools import pairwise

from bot.db import schema
from bot.features.nights.night import points_of
from bot.features.nights.queries import ROWS
from tests.process import stored
from tests.process.scripted_tournament import ScriptedContest, button, insist
from tests.scripted.wire_players import PATIENCE


class ScriptedNight(ScriptedContest):
    READY = "night-ready"

    async def plan(self, starts_in, minutes):
        """Sets `starts_at`. A command that a kill cut short is run again, which plans no second night."""
        self.starts_at = round(time.time() + starts_in)
        options = {"game": self.kind, "time": f"<t:{self.starts_at}>", "minutes": minutes}
        while not self.with_button("join"):
            self.people[0].run(self.channel, "night", **options)
            with suppress(TimeoutError):
                await self.channel.discord.until(lambda: self.with_button("join"), within=PATIENCE)
        self.board = self.with_button("join")[0]
        await asyncio.gather(*map(self._join, self.people))

    async def _join(self, user):
        await asyncio.sleep(random.uniform(0, 5))
        await insist(user, self.board, "join", lambda board: user.name in board.text)

    async def play(self, play_match):
        """Give each call to `play_match`, until the night is over."""
        called = set()

        def changed(message):
            if message not in called and button(message, self.READY):
                called.add(message)
                group.create_task(play_match(message))

        async with asyncio.TaskGroup() as group:
            unsubscribe = self.channel.subscribe(changed)
            try:
                for call in self.with_button(self.READY):
                    changed(call)
                await self.board.until(lambda board: not button(board, "cancel"), within=None)
            finally:
                unsubscribe()

    async def faults(self, bot):
        """While it runs: a line for each point that was lost or made up, and each double pairing."""
        games = await stored.games(bot, schema.games.c.channel_id == self.channel.id)
        [night] = await stored.read(
            bot, lambda c: ROWS.read(c, schema.nights.c.channel_id == self.channel.id)
        )
        faults = [
            f"{each} was made {n} times" for each, n in Counter(g.origin for g in games).items() if n > 1
        ]
        points = Counter()
        for game in games:
            points.update(dict(zip(game.user_ids, (game.outcome and points_of(game)) or (0, 0), strict=True)))
        for player, score in zip(night.entrants, night.scores, strict=False):
            if score.points != points[player.user_id]:
                faults.append(f"{player.name} has {score.points} points, and won {points[player.user_id]}")
        for user_id, own in by_player(games).items():
            if any(
                not first.ended_at or second.started_at < first.ended_at for first, second in pairwise(own)
            ):
                faults.append(f"{user_id} had two games at once")
        return faults


def by_player(games):
    """Each player's games in order, by user id."""
    own = defaultdict(list)
    for game in sorted(games, key=lambda game: game.started_at):
        for user_id in game.user_ids:
            own[user_id].append(game)
    return own
