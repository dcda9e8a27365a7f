"""This process's runners of one kind of contest: what wakes them, and what they add to other commands."""

import logging
from collections.abc import Collection
from typing import Generic

import discord
from sqlalchemy import Connection

from bot.chat.frame import Frame
from bot.chat.refusal import Refusal
from bot.core.app import App
from bot.core.request import Request
from bot.features.club import Clubs
from bot.features.contests.contest import Phase
from bot.features.contests.queries import C, StoredContests
from bot.features.contests.runner import Kind, Runner
from bot.features.contests.titles import titles_won
from bot.features.my_games import FirstSections
from bot.features.play import LeaveQuestions
from bot.features.ratings import StatsLines
from bot.table.records import GameRecord
from engine.text import joined, msg

log = logging.getLogger(__name__)

WAKES_A_SECOND = 10
"""After an outage, when each contest edits its messages."""

MOST_QUESTIONS = 3
"""The contests of one kind that a `/leave` asks about."""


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
        app.lobby.additions.events.append(kind.wording.event_of)
        app.part(FirstSections).append(self._games_section)
        app.part(LeaveQuestions).append(self._ask_between_matches)
        app.part(StatsLines).append(self._stats_lines)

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

    async def _drop_barred(self, guild_id: int, user_id: int) -> list[str]:
        told: list[str] = []
        for runner in self.in_server(guild_id):
            contest = runner.contest
            goes_on = contest.phase is Phase.RUNNING and contest.successor(self._app.clock.now())
            if contest.organiser.user_id == user_id and goes_on:
                channel = f"<#{contest.channel_id}>"
                told.append(msg("Their series in {channel} ends after tonight.", channel=channel))
            told += await runner.drop_barred()
        return told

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

    async def _games_section(self, request: Request) -> list[Frame]:
        user_id, games = request.visitor.user_id, self._app.games
        entered = [each for each in await self.stored.entered_by(user_id) if each.game in games]
        lines = self._kind.wording.entries(games, entered, user_id)
        return [Frame(joined("\n", lines))] if lines else []

    def _stats_lines(self, connection: Connection, user_id: int, game: str) -> list[str]:
        won = titles_won(connection, user_id, game, self._kind.rows.kind.KIND)
        return [self._kind.wording.titles(won)] if won else []

    async def _ask_between_matches(self, request: Request) -> bool:
        """For `/leave`: ask about the running contests in which the caller has no game on.

        Returns whether that is all they can mean. Those in this channel come before the server's.
        """
        user_id, place = request.visitor.user_id, request.visitor.place
        entered = [
            (runner.contest.channel_id, asked)
            for runner in self.in_server(place.guild_id)
            if runner.contest.phase is Phase.RUNNING and runner.contest.is_in(user_id)
            if not runner.table_of(user_id)
            if (asked := runner.wording.leave_question(runner.game, runner.contest, user_id))
        ]
        here = [each for each in entered if each[0] in (place.channel_id, place.parent_id)]
        tables = request.app.lobby.meant_by(request.visitor)
        table_here = any(each.record.place.counts_as(place.channel_id) for each in tables)
        if meant := here if here or table_here else entered:
            await request.reply.send(*(asked for _, asked in meant[:MOST_QUESTIONS]))
        return bool(meant) and not (table_here if here else tables)
