"""Takes a tournament's open matches from the call to the table, and keeps their tables playable."""

import asyncio
from collections.abc import Collection
from contextlib import suppress
from typing import TYPE_CHECKING

from bot.chat.clock import steady
from bot.chat.frame import Frame
from bot.chat.route import Undelivered
from bot.chat.transport import TokenRoute
from bot.features.tournaments import messages as frames
from bot.features.tournaments.ready_check import READY_TIME, ReadyCheck
from bot.features.tournaments.tournament import Fixture, Tournament
from bot.table.event import Event
from bot.table.messages.links import link_to
from bot.table.table import Table
from bot.table.terms import Terms
from bot.table.turn_clocks import Hold
from engine.game import SEATS, Seat

if TYPE_CHECKING:
    from bot.features.tournaments.runner import TournamentRunner

QUICK_ATTEMPTS, MOST_ATTEMPTS = 3, 20
SLOW_ATTEMPT = 600
"""Seconds before any further attempt is called. Discord may be refusing the match's table every time."""


class Match:
    """One fixture, from when both its players are known until it is decided or has to be played again."""

    def __init__(self, runner: "TournamentRunner", fixture: Fixture) -> None:
        self.fixture = fixture
        """As last stored."""
        self._director, self._app = runner, runner.app
        self._steady = steady(self._app.clock)
        self._check: ReadyCheck | None = None
        self._token: TokenRoute | None = None
        self._call_again = False
        self._not_before = self._steady.now() + (SLOW_ATTEMPT if fixture.attempt > QUICK_ATTEMPTS else 0)
        self._opening = False
        self._paused_until: float | None = None
        self._table: Table | None = None
        if table := self.table:
            self._dress(table)
        elif fixture.message_id and not fixture.game_id and runner.tournament.live:
            self._check = self._new_check(fixture.message_id)

    @property
    def table(self) -> Table | None:
        return self._app.lobby.tables.get(self.fixture.game_id or "")

    @property
    def link(self) -> str | None:
        if (table := self.table) and table.record.message_id:
            return link_to(table.record)
        message_id = self.fixture.message_id
        return frames.link_in(self._director.tournament, message_id) if message_id else None

    @property
    def needs_attention(self) -> bool:
        """Whether something has happened to its game of which a table tells nobody."""
        if table := self.table:
            return self._out_of_reach(table) or bool(table.absent)
        return self.fixture.game_id is not None

    # What happens to it

    def tapped_ready(self, seat: Seat, message_id: int, token: TokenRoute) -> bool:
        """Returns whether the tapped message is the one that will show it."""
        if not self._check or message_id != self.fixture.message_id:
            return False
        self._check.last_to_tap, self._token = seat, token
        self._check.writer.offer(token)
        if len(self.fixture.ready) < len(SEATS):
            self._check.writer.refresh()
        return True

    def look_for_message(self) -> None:
        """Find out whether its message has been deleted, which Discord tells only by refusing an edit."""
        screens = self._app.screens.get(self.fixture.game_id or "")
        if writer := screens.public.writer if screens else self._check.writer if self._check else None:
            writer.refresh()
            writer.when_idle(self._director.wake)

    def make_up_for_outage(self) -> None:
        """Give the whole time again, with a new ping if the players' time had passed meanwhile."""
        self._paused_until = None
        if self._check:
            self._check.refill()
            self._call_again |= self._app.clock.now() > self.fixture.called_at + READY_TIME

    def close(self) -> None:
        """The fixture is gone. A game of its that is still going becomes an ordinary one."""
        runner = self._director
        if self._check and not self._opening:
            self._check.draw = lambda *_: frames.call_ended(
                runner.game, runner.tournament, self.fixture.match
            )
            self._check.writer.refresh()
        if self._table and not self._table.record.outcome:
            self._table.event = Event()
            self._table.redraw()

    # What it does

    async def advance(self) -> float | None:
        """Take the step that is due. Returns the steady time of the next, unless an event will bring it.

        Raises `StoreError` or `Undelivered`.
        """
        if self.fixture.game_id:
            return await self._tend_game()
        if self.fixture.attempt > MOST_ATTEMPTS:
            await self._director.change(Tournament.cancelled)
            return None
        if self.fixture.message_id is None and self._steady.now() < self._not_before:
            return self._not_before
        check = self._check
        if self.fixture.message_id is None or self._call_again or (check and not check.writer.reachable):
            if (later := self._director.turn_to_call()) is not None:
                return later
            await self._call()
        if self._director.tournament.fixture(self.fixture.key) is None:
            self.close()  # it was decided while its call was on its way
            return None
        if self._check:
            return await self._await_ready(self._check)
        await self._open()
        return None

    async def _call(self) -> None:
        runner, fixture, clock = self._director, self.fixture, self._app.clock
        if runner.tournament.live:
            frame = frames.ready_call(runner.game, runner.tournament, fixture, clock.now() + READY_TIME)
        else:
            frame = frames.table_coming(runner.game, runner.tournament, fixture.match)
        message_id = await runner.send(frame, fixture.key, fixture.message_id)
        await runner.change(lambda each: each.called(fixture.key, message_id, clock.now()))
        self._call_again, self._token = False, None
        self._check = self._new_check(message_id) if runner.tournament.live else None
        if self._check and self.fixture.ready != fixture.ready:
            self._check.writer.refresh()
        if fixture.message_id:
            with suppress(Undelivered):
                await runner.channel.delete(fixture.message_id)

    def _new_check(self, message_id: int) -> ReadyCheck:
        runner = self._director

        def draw(deadline: float, racing: Collection[Seat]) -> Frame | None:
            if self._opening or self.fixture.game_id:
                return None
            return frames.ready_call(runner.game, runner.tournament, self.fixture, deadline, racing)

        return ReadyCheck(runner.channel.route_to(message_id), self._app.clock, self._app.gate, draw)

    async def _await_ready(self, check: ReadyCheck) -> float | None:
        runner, ready = self._director, self.fixture.ready
        players = runner.tournament.players(self.fixture.match)
        check.allow_for([seat for seat in SEATS if self._app.lobby.racing(players[seat].user_id or 0)], ready)
        if len(ready) == len(SEATS):
            if not check.racing:
                await self._open()
                return None
        elif check.run_out and not check.seen_at_deadline:
            check.seen_at_deadline = True
            self.look_for_message()
        elif check.run_out and not check.writer.catching_up:
            await runner.change(lambda each: each.after_no_shows(self.fixture.key))
            return None
        return check.due(ready)

    async def _open(self) -> None:
        runner, tournament, fixture = self._director, self._director.tournament, self.fixture
        assert fixture.message_id
        origin, players = tournament.origin(fixture), tournament.players(fixture.match)
        terms = Terms(
            runner.game, tournament.size, tournament.time_limit, origin=origin, language=tournament.language
        )
        self._opening = True
        try:
            if self._check:  # its last edit must not land on the table
                idle = asyncio.Event()
                self._check.writer.when_idle(idle.set)
                await idle.wait()
            table = await self._app.lobby.open(terms, players, tournament.place, runner.shard)
        finally:
            self._opening = False
        self._check = None
        self._dress(table)
        await self._show(table, fixture.message_id, self._token)
        self._token = None
        await runner.reload()
        if self.fixture.game_id != table.id and not table.record.outcome:  # a player left at that moment
            table.event = Event()
            table.abandon()

    async def _show(self, table: Table, message_id: int, token: TokenRoute | None = None) -> None:
        """Make that message the table, or where the server wants threads the line that leads to it."""
        if screens := self._app.screens.get(table.id):
            async with self._app.threads.placing(table):
                screens.post(self._director.tournament.place, message_id, token)
                screens.public.writer.refresh()

    def _dress(self, table: Table) -> None:
        def dress() -> None:
            table.event = frames.match_occasion(self._director.tournament, self.fixture.match, table.record)

        self._table = table
        dress()
        table.watchers.insert(0, lambda _: dress() if table.closed and table.event.title else None)

    def _out_of_reach(self, table: Table) -> bool:
        return table.record.stranded or not self._app.screens[table.id].public.writer.reachable

    async def _tend_game(self) -> float | None:
        runner, fixture, table = self._director, self.fixture, self.table
        if table is None:  # damaged, or its first save seemed to fail; a result has changed the fixture
            await runner.change(lambda each: each.replaying(fixture.key))
            return None
        if table.record.message_id is None and fixture.message_id:  # the bot was killed as the game began
            await self._show(table, fixture.message_id)
        elif self._out_of_reach(table) and runner.may_repost(fixture.key):
            frame = frames.table_coming(runner.game, runner.tournament, fixture.match)
            message_id = await runner.send(frame, fixture.key, table.record.message_id)
            table.hold(Hold.STRANDED, give_back=table.record.time_limit)
            table.release(Hold.STRANDED)
            await self._show(table, message_id)
        return self._tend_pause(table)

    def _tend_pause(self, table: Table) -> float | None:
        """A paused race would hold everyone up for an hour, so it is played again after a Ready's time."""
        now = self._steady.now()
        self._paused_until = (self._paused_until or now + READY_TIME) if table.absent else None
        if self._paused_until and now >= self._paused_until:
            table.abandon()
            return None
        return self._paused_until
