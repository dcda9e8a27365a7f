"""Takes a contest's open matches from the call to the table, and keeps their tables playable."""

import asyncio
from collections.abc import Callable, Collection, Hashable, Sequence
from contextlib import suppress
from typing import Generic, Protocol

from bot.chat.buttons import Button
from bot.chat.clock import steady
from bot.chat.frame import Frame
from bot.chat.refusal import Refusal
from bot.chat.route import Undelivered
from bot.chat.transport import Channel, TokenRoute
from bot.core.app import App
from bot.features.contests import messages
from bot.features.contests.contest import Fixture
from bot.features.contests.queries import C
from bot.features.contests.ready_check import ReadyCheck
from bot.features.threads import TableThreads
from bot.table.game import Game
from bot.table.messages.links import link_to
from bot.table.table import Table
from bot.table.terms import Terms
from bot.table.turn_clocks import Hold
from engine.game import SEATS, Seat
from engine.text import msg

QUICK_ATTEMPTS, MOST_ATTEMPTS = 3, 20
SLOW_ATTEMPT = 600
"""Seconds before any further attempt is called. Discord may be refusing the match's table every time."""

PAUSE_TIME = 5 * 60
"""Seconds in which both players must come back to a race that an outage has paused."""


class Runner(Protocol[C]):
    """What a match needs of its contest's runner, which describes each part."""

    app: App
    contest: C
    wording: messages.Wording[C]
    game: Game
    shard: int
    channel: Channel

    async def change(self, change: Callable[[C], C]) -> None: ...

    async def reload(self) -> None: ...

    async def send(self, frame: Frame, *purpose: object) -> int: ...

    def turn_to_call(self) -> float | None: ...

    def may_repost(self, what: Hashable) -> bool: ...

    def wake(self) -> None: ...


class Match(Generic[C]):
    """One fixture, from when both its players are known until it is decided or has to be played again."""

    def __init__(self, runner: Runner[C], fixture: Fixture) -> None:
        self.fixture = fixture
        """As last stored."""
        self._runner, self._app = runner, runner.app
        self._steady = steady(self._app.clock)
        self._check: ReadyCheck | None = None
        self._token: TokenRoute | None = None
        self._call_again = False
        self._not_before = self._steady.now() + (SLOW_ATTEMPT if fixture.attempt > QUICK_ATTEMPTS else 0)
        self._opening = False
        self._paused_until: float | None = None
        if fixture.message_id and not fixture.game_id and runner.contest.live:
            self._check = self._new_check(fixture.message_id)

    @property
    def table(self) -> Table | None:
        return self._app.lobby.tables.get(self.fixture.game_id or "")

    @property
    def link(self) -> str | None:
        if (table := self.table) and table.record.message_id:
            return link_to(table.record)
        message_id = self.fixture.message_id
        return self._runner.contest.link_to(message_id) if message_id else None

    @property
    def needs_attention(self) -> bool:
        """Whether its game is lost, out of reach or paused, none of which wakes the runner by itself."""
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
        """Find out whether its message has been deleted, and wake the runner to post it again."""
        session = self._app.sessions.get(self.fixture.game_id or "")
        if writer := session.public.writer if session else self._check.writer if self._check else None:
            writer.check(self._runner.wake)

    def restart_ready_time(self) -> None:
        """Give the whole time again, with a new ping if the players' time had passed meanwhile."""
        self._paused_until = None
        if self._check:
            self._check.refill()
            self._call_again |= (
                self._app.clock.now() > self.fixture.called_at + self._runner.contest.READY_TIME
            )

    def close(self) -> None:
        """The fixture is gone. A game of its that is still going becomes an ordinary one."""
        runner = self._runner
        if self._check and not self._opening:
            ended = runner.wording.call_ended(runner.contest, self.fixture)
            self._check.draw = lambda *_: self._to_players(*ended)
            self._check.writer.refresh()
        if (table := self.table) and not table.record.outcome:
            table.leave_event()

    # What it does

    async def advance(self) -> float | None:
        """Take the step that is due. Returns the steady time of the next, unless an event will bring it.

        Raises `StoreError` or `Undelivered`.
        """
        if self.fixture.game_id:
            return await self._check_game()
        if self.fixture.attempt > MOST_ATTEMPTS:
            await self._runner.change(lambda each: each.cancelled())
            return None
        if self.fixture.message_id is None and self._steady.now() < self._not_before:
            return self._not_before
        check = self._check
        if self.fixture.message_id is None or self._call_again or (check and not check.writer.reachable):
            if (later := self._runner.turn_to_call()) is not None:
                return later
            await self._call()
        if self._runner.contest.fixture(self.fixture.key) is None:
            self.close()  # it was decided while its call was on its way
            return None
        if self._check:
            return await self._await_ready(self._check)
        await self._open()
        return None

    async def _call(self) -> None:
        runner, fixture, clock = self._runner, self.fixture, self._app.clock
        contest = runner.contest
        frame = self._call_frame(clock.now() + contest.READY_TIME) if contest.live else self._table_coming()
        message_id = await runner.send(frame, fixture.key, fixture.message_id)
        await runner.change(lambda each: each.called(fixture.key, message_id, clock.now()))
        self._call_again, self._token = False, None
        self._check = self._new_check(message_id) if runner.contest.live else None
        if self._check and self.fixture.ready != fixture.ready:
            self._check.writer.refresh()
        if fixture.message_id:
            with suppress(Undelivered):
                await runner.channel.delete(fixture.message_id)

    def _new_check(self, message_id: int) -> ReadyCheck:
        runner = self._runner

        def draw(deadline: float, racing: Collection[Seat]) -> Frame | None:
            if self._opening or self.fixture.game_id:
                return None
            return self._call_frame(deadline, racing)

        route = runner.channel.route_to(message_id)
        return ReadyCheck(runner.contest.READY_TIME, route, self._app.clock, self._app.gate, draw)

    def _to_players(self, lines: Sequence[str], row: Sequence[Button] = ()) -> Frame:
        runner, match = self._runner, self.fixture.match
        return messages.to_players(
            runner.wording.heading(runner.game, match), runner.contest, match, lines, row
        )

    def _call_frame(self, deadline: float, racing: Collection[Seat] = ()) -> Frame:
        contest = self._runner.contest
        asking, row = self._runner.wording.call(contest, self.fixture, deadline)
        lines = messages.who_is_ready(contest, self.fixture, racing)
        return self._to_players(lines + asking if len(self.fixture.ready) < len(SEATS) else lines, row)

    def _table_coming(self) -> Frame:
        """Pings both players from the message that is about to be their table."""
        return self._to_players([msg("Your table is here.")])

    async def _await_ready(self, check: ReadyCheck) -> float | None:
        runner, ready = self._runner, self.fixture.ready
        players = runner.contest.players(self.fixture.match)
        if runner.contest.WAITS_FOR_RACES:
            racing = [seat for seat in SEATS if self._app.lobby.racing(players[seat].user_id or 0)]
            check.allow_for(racing, ready)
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
        runner, contest, fixture = self._runner, self._runner.contest, self.fixture
        assert fixture.message_id
        origin, players = contest.origin(fixture), contest.players(fixture.match)
        terms = Terms(runner.game, contest.size, contest.time_limit, origin=origin, language=contest.language)
        self._opening = True
        try:
            if self._check:  # its last edit must not land on the table
                idle = asyncio.Event()
                self._check.writer.when_idle(idle.set)
                await idle.wait()
            table = await self._app.lobby.open(terms, players, contest.place, runner.shard)
        except Refusal:
            self._opening = False
            await runner.reload()
            if runner.contest.fixture(fixture.key):
                raise
            self.close()  # a player left at that moment
            return
        finally:
            self._opening = False
        self._check = None
        for user_id in table.record.user_ids if contest.live else ():
            self._app.lobby.pause_solo_races(user_id)
        await self._show(table, fixture.message_id, self._token)
        self._token = None
        await runner.reload()
        if not (runner.contest.fixture(fixture.key) or table.record.outcome):  # a player left just after
            table.abandon()

    async def _show(self, table: Table, message_id: int, token: TokenRoute | None = None) -> None:
        """Make that message the table, or where the server wants threads the line that leads to it."""
        if session := self._app.sessions.get(table.id):
            async with self._app.part(TableThreads).placing(table):
                session.post(self._runner.contest.place, message_id, token)
                session.public.writer.refresh()

    def _out_of_reach(self, table: Table) -> bool:
        return table.record.stranded or not self._app.sessions[table.id].public.writer.reachable

    async def _check_game(self) -> float | None:
        runner, fixture, table = self._runner, self.fixture, self.table
        if table is None:  # damaged, or its first save seemed to fail; a result has changed the fixture
            await runner.change(lambda each: each.after_no_result(fixture.key))
            return None
        if table.record.message_id is None and fixture.message_id:  # the bot was killed as the game began
            await self._show(table, fixture.message_id)
        elif self._out_of_reach(table) and runner.may_repost(fixture.key):
            message_id = await runner.send(self._table_coming(), fixture.key, table.record.message_id)
            table.hold(Hold.STRANDED, give_back=table.record.time_limit)
            table.release(Hold.STRANDED)
            await self._show(table, message_id)
        return await self._check_pause(table)

    async def _check_pause(self, table: Table) -> float | None:
        """A paused race is like a call: its players are pinged, and whoever doesn't tap in time forfeits."""
        if not table.absent or table.closed or self._out_of_reach(table):
            self._paused_until = None
        elif self._paused_until is None:
            if (later := self._runner.turn_to_call()) is not None:
                return later
            self._paused_until = self._steady.now() + PAUSE_TIME
            self._app.sessions[table.id].pings.withdraw()
            with suppress(Undelivered):  # the table shows the pause too
                channel = Channel(self._app.client, table.record.place.channel_id)
                table.pinged(
                    await channel.send(messages.call_back(table, self._app.clock.now() + PAUSE_TIME))
                )
        elif self._steady.now() >= self._paused_until:
            table.time_out(*sorted(table.absent))
            return None
        return self._paused_until
