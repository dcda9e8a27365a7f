"""Runs one contest: compares what is stored with what has been done, and does what is missing.

Nothing is remembered that a restart would need, so a kill at any moment only repeats the step it cut short.
"""

import hashlib
import logging
from collections.abc import Awaitable, Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Generic

from bot.chat.clock import Alarm, steady
from bot.chat.frame import Frame
from bot.chat.limits import RateLimit
from bot.chat.refusal import Refusal
from bot.chat.route import Fault, Undelivered
from bot.chat.tasks import spawn
from bot.chat.transport import Channel
from bot.chat.writer import Writer
from bot.core.app import App
from bot.db.errors import StoreError
from bot.features.club import Clubs, server_language
from bot.features.contests.contest import Phase
from bot.features.contests.match import Match
from bot.features.contests.messages import CANNOT_POST, Wording, user_ids
from bot.features.contests.queries import C, ContestRows, StoredContests
from bot.table.table import Table
from engine.text import msg

log = logging.getLogger(__name__)

CALL_GAP = 1.1
"""Seconds between two matches' calls. A channel takes about five new messages in five seconds."""

DAILY_CALL_GAP = 3.0
"""A daily match's message is at once edited up to twice, with no tap to lend a token for it."""

BURST = 4.0
"""Seconds for which changes to the board are gathered into one edit."""

FIRST_RETRY, LAST_RETRY = 5, 600
MOST_REFUSALS = 150
"""Tries to post, which take about a day, after which the contest is cancelled."""

REPOSTS_AN_HOUR = 3
"""Of the board, and of each table. More would be a fight with whoever deletes them."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Kind(Generic[C]):
    """All that a runner needs to know of tournaments, or of game nights."""

    rows: ContestRows[C]
    wording: Wording[C]
    keep_time: Callable[["Runner[C]"], Awaitable[float | None]]
    """Does whatever the time of day calls for. Returns the Unix time at which there is more to do."""


class Runner(Generic[C]):
    def __init__(
        self,
        app: App,
        kind: Kind[C],
        stored: StoredContests[C],
        contest: C,
        on_done: Callable[[C | None], object],
    ) -> None:
        """`on_done` gets the contest's successor."""
        self.app = app
        self.wording = kind.wording
        self.contest = contest
        """As last stored."""
        self.game = app.games[contest.game]
        self.shard = app.store.owner.shard_of(contest.guild_id)
        self.channel = Channel(app.client, contest.channel_id)
        self.writer = self._new_writer()
        """Of the board."""
        self._kind, self._stored = kind, stored
        self._on_done = on_done
        self._steady = steady(app.clock)
        self._matches = {each.key: Match(self, each) for each in contest.fixtures}
        self._alarm = Alarm(self._steady, self.wake)
        self._burst = Alarm(self._steady, self.redraw)
        self._reposts = RateLimit(app.clock, REPOSTS_AN_HOUR, 3600)
        self._drawn: object = None
        self._next_call = 0.0
        self._failures = self._refusals = 0
        self._awake = self._working = self._done = False
        self._end_shown = False

    @property
    def needs_attention(self) -> bool:
        stale = self._drawn != self._shown_fields()  # as when a table has moved, and its link with it
        return not self._failures and (stale or any(each.needs_attention for each in self._matches.values()))

    def match_of(self, user_id: int) -> Match[C] | None:
        fixture = self.contest.fixture_of(user_id)
        return self._matches[fixture.key] if fixture else None

    def table_of(self, user_id: int) -> Table | None:
        return match.table if (match := self.match_of(user_id)) else None

    # What is stored

    async def change(self, change: Callable[[C], C]) -> None:
        """Raises `StoreError`."""
        self.accept(await self._stored.change(self.contest.id, change))

    async def reload(self) -> None:
        self.accept(await self._stored.load(self.contest.id))

    def accept(self, stored: C | None) -> None:
        """Go by this version from now on, unless a newer one has overtaken it."""
        if stored is None:
            self._finish()
        elif stored.version > self.contest.version:
            self.contest, before = stored, self._matches
            self._matches = {each.key: before.get(each.key) or Match(self, each) for each in stored.fixtures}
            for fixture in stored.fixtures:
                self._matches[fixture.key].fixture = fixture
            for key in before.keys() - self._matches.keys():
                before[key].close()
            self.wake()

    async def drop_barred(self) -> list[str]:
        """Put barred entrants out, and end their games without counting. Returns what a moderator is told.

        A sign-up whose organiser is barred is cancelled, which frees its place.
        """
        contest, clubs, told = self.contest, self.app.part(Clubs), list[str]()
        organiser = contest.organiser.user_id
        if contest.phase is Phase.SIGN_UP and organiser and clubs.is_barred(contest.guild_id, organiser):
            await self.change(lambda each: each.cancelled())
            return [msg("Their sign-up in {channel} is cancelled.", channel=f"<#{contest.channel_id}>")]
        for user_id in user_ids(contest.entrants):
            if clubs.is_barred(contest.guild_id, user_id) and self.contest.is_in(user_id):
                told.append(self.wording.barred(self.game, self.contest, user_id))
                table = self.table_of(user_id)
                await self.change(lambda each: each.barring(user_id))  # noqa: B023 - awaited here
                if table:
                    table.stop()
        return told

    # The board

    def redraw(self) -> None:
        self._burst.set(None)
        self._drawn = self._shown_fields()
        self.writer.check(self._after_redraw)

    def _after_redraw(self) -> None:
        self._end_shown = self.contest.ended and self._drawn == self._shown_fields()
        if self.contest.ended or not self.writer.reachable:
            self.wake()

    def _new_writer(self) -> Writer:
        writer, message_id = Writer(self._frame, self.app.clock, self.app.gate), self.contest.message_id
        writer.channel = self.channel.route_to(message_id) if message_id else None
        return writer

    def _links(self) -> dict[int, str]:
        return {match: link for (match, _), each in self._matches.items() if (link := each.link)}

    def _frame(self) -> Frame:
        obstacle = CANNOT_POST if self._refusals else ""
        return self.wording.board(self.game, self.contest, self._links(), obstacle)

    def _shown_fields(self) -> object:
        """All that can change what the message shows."""
        games = [(each.match, each.game_id) for each in self.contest.fixtures]
        return replace(self.contest, version=0, fixtures=()), games, self._links(), bool(self._refusals)

    async def _repost(self) -> None:
        message_id = await self.send(Frame("…"), "board", self.contest.message_id)
        await self.change(lambda each: each.posted(message_id))
        self.writer = self._new_writer()
        self.redraw()

    # Posting

    async def send(self, frame: Frame, *purpose: object) -> int:
        """Discord posts nothing new for a `purpose` that it saw just before a kill. Raises `Undelivered`."""
        return await self.channel.send(frame, nonce=self._nonce(*purpose))

    def _nonce(self, *purpose: object) -> str:
        return hashlib.blake2s(repr((self.contest.id, *purpose)).encode(), digest_size=12).hexdigest()

    def turn_to_call(self) -> float | None:
        """None if a match may be called now, and else the steady time at which to ask again."""
        if (now := self._steady.now()) < self._next_call:
            return self._next_call
        self._next_call = now + (CALL_GAP if self.contest.live else DAILY_CALL_GAP)
        return None

    def may_repost(self, what: Hashable) -> bool:
        return self._reposts.take(what)

    # Working

    def wake(self) -> None:
        """See to whatever needs doing, now or after the work in hand."""
        self._awake = True
        if not (self._working or self._done) and self.app.outages.is_online(self.shard):
            self._working = True
            spawn(self._work())

    def restart_ready_time(self) -> None:
        for match in self._matches.values():
            match.restart_ready_time()

    async def _work(self) -> None:
        try:
            while self._awake and not self._done and self.app.outages.is_online(self.shard):
                self._awake = False
                await self._step()
        finally:
            self._working = False

    async def _step(self) -> None:
        try:
            await self.reload()
            if self._failures and not self._refusals:
                self.restart_ready_time()
            due = await self._advance()
            self._failures = self._refusals = 0
        except (StoreError, Refusal, Undelivered) as error:  # the lobby refuses a game that it can't store
            due = self._steady.now() + min(FIRST_RETRY * 2 ** min(self._failures, 10), LAST_RETRY)
            self._failures += 1
            await self._failed(error)
        if not self._done:
            self._alarm.set(due)
            if self._drawn != self._shown_fields() and self._burst.due is None:
                self._burst.set_after(BURST)

    async def _failed(self, error: Exception) -> None:
        log.warning("The %s %s has to wait: %s", self.contest.KIND, self.contest.id, error)
        if isinstance(error, Undelivered) and error.fault is not Fault.PASSING:
            self._refusals += 1
            if error.fault is Fault.NO_CHANNEL or self._refusals >= MOST_REFUSALS:
                with suppress(StoreError):
                    await self.change(lambda each: each.cancelled())

    async def _advance(self) -> float | None:
        """Returns the steady time at which there is next something to do, unless an event brings it."""
        if self._done:
            return None
        if self.contest.ended:
            if self._end_shown:
                await self._conclude()
            return None
        await self.drop_barred()
        if self.contest.message_id is None:
            await self._repost()  # before any message that links to it
        at = await self._kind.keep_time(self)
        dues = [at and self._steady.now() + at - self.app.clock.now()]
        # Those that have been called come first, since a call that fails ends this step.
        for key in sorted(self._matches, key=lambda key: self._matches[key].fixture.message_id is None):
            if (match := self._matches.get(key)) and self.app.outages.is_online(self.shard):
                due = await match.advance()
                dues.append(due)
        if not self.writer.reachable and self.may_repost("board"):
            await self._repost()
        return min(filter(None, dues), default=None)

    async def _conclude(self) -> None:
        """Announce the winner here and where the server wants its news, and delete the contest."""
        contest, frame = self.contest, self.wording.announcement(self.game, self.contest)
        news = self.app.part(Clubs).settings(contest.guild_id).announcements
        language = server_language(self.app, contest.guild_id) or contest.language
        copies = (
            {news: replace(frame, pings=(), language=language), contest.channel_id: frame} if frame else {}
        )
        for channel_id, copy in copies.items():
            try:
                if channel_id:
                    await Channel(self.app.client, channel_id).send(copy, nonce=self._nonce(channel_id))
            except Undelivered as error:
                if error.fault in (Fault.PASSING, Fault.BLOCKED):
                    raise
        self._finish(await self._stored.remove(contest.id, self.app.clock.now()))

    def _finish(self, successor: C | None = None) -> None:
        self._done = True
        self._alarm.set(None)
        self._burst.set(None)
        self._on_done(successor)
