"""The runners of this process's contests of one kind, and the events that wake them."""

import logging
from collections.abc import Collection
from typing import Generic

import discord

from bot.chat.refusal import Refusal
from bot.core.app import App
from bot.features.club import Clubs
from bot.features.contests.contest import Phase
from bot.features.contests.queries import C, StoredContests
from bot.features.contests.runner import Kind, Runner
from bot.table.records import GameRecord
from engine.text import msg

log = logging.getLogger(__name__)

WAKES_A_SECOND = 10
"""After an outage, when each contest edits its messages."""


class Runners(Generic[C]):
    def __init__(self, app: App, kind: Kind[C]) -> None:
        self.by_id: dict[str, Runner[C]] = {}
        self.stored = StoredContests(kind.rows, app.database, app.store.owner)
        self._app, self._kind = app, kind
        app.on_start.append(self._start)
        app.periodic.append(self.catch_up)
        app.on_erased.append(lambda _: self.catch_up())
        app.on_channel_or_role_deleted.append(self._look_for_channels)
        app.outages.on_resume.append(self._resume)
        app.lobby.on_finish.append(self._game_finished)
        app.part(Clubs).before_bar.append(self._require_no_rivalry)
        app.part(Clubs).after_bar.append(self._drop_barred)

    def in_server(self, guild_id: int | None) -> list[Runner[C]]:
        """Those whose contest hasn't ended."""
        here = (each for each in self.by_id.values() if each.contest.guild_id == guild_id)
        return [each for each in here if not each.contest.ended]

    def require(self, contest_id: str, refusal: str) -> Runner[C]:
        """Raises `Refusal` if the contest has ended."""
        runner = self.by_id.get(contest_id)
        if runner is None or runner.contest.ended:
            raise Refusal(refusal)
        return runner

    def run(self, contest: C) -> Runner[C]:
        def on_done(successor: C | None) -> None:
            self.by_id.pop(contest.id, None)
            if successor:
                self.run(successor).wake()

        if contest.id not in self.by_id:
            self.by_id[contest.id] = Runner(self._app, self._kind, self.stored, contest, on_done)
        return self.by_id[contest.id]

    async def catch_up(self) -> None:
        """Notice what no event tells of: another process's change, or a table that can't be played."""
        if runners := dict(self.by_id):
            versions = await self.stored.versions(runners.keys())
            for contest_id, runner in runners.items():
                if versions.get(contest_id) != runner.contest.version or runner.needs_attention:
                    runner.wake()

    async def _start(self) -> None:
        """Take up the stored contests, after their games. They wait for their shard to connect."""
        for contest in await self.stored.ours():
            if contest.game in self._app.games:
                self.run(contest)
            else:
                log.error("The %s %s is of an unknown game, and is set aside", contest.KIND, contest.id)

    def _resume(self, shards: Collection[int]) -> None:
        """These shards are back after an outage or a sleep."""
        for place, runner in enumerate([each for each in self.by_id.values() if each.shard in shards]):
            runner.restart_ready_time()
            self._app.clock.call_later(place / WAKES_A_SECOND, runner.wake)

    def _game_finished(self, record: GameRecord) -> None:
        if (origin := self._kind.rows.kind.read_origin(record.origin)) and origin[0] in self.by_id:
            self.by_id[origin[0]].wake()

    async def _look_for_channels(self, guild: discord.Guild) -> None:
        """An edit tells a deleted channel, which ends its contest, from a thread that is only archived."""
        for runner in self.in_server(guild.id):
            if not guild.get_channel_or_thread(runner.contest.channel_id):
                runner.redraw()

    async def _drop_barred(self, guild_id: int, _user_id: int) -> list[str]:
        return [line for runner in self.in_server(guild_id) for line in await runner.drop_barred()]

    def _require_no_rivalry(self, guild_id: int, moderator_id: int, user_id: int) -> None:
        """A bar puts an entrant out, so it must not be a moderator's way to a title."""
        for contest in (each.contest for each in self.in_server(guild_id)):
            if contest.phase is Phase.RUNNING and contest.is_in(moderator_id) and contest.is_in(user_id):
                raise Refusal(
                    msg(
                        "You can't bar someone while you both compete in {channel}. Ask another moderator.",
                        channel=f"<#{contest.channel_id}>",
                    )
                )
