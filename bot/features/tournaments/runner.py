"""Runs one tournament: compares what is stored with what has been done, and does what is missing.

Nothing is remembered that a restart would need, so a kill at any moment only repeats the step it cut short.
"""

import hashlib
import logging
from collections.abc import Callable, Hashable
from contextlib import suppress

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
from bot.features.club import Clubs
from bot.features.tournaments import messages as frames
from bot.features.tournaments.match import Match
from bot.features.tournaments.queries import Change, StoredTournaments
from bot.features.tournaments.tournament import Phase, Tournament
from engine.text import msg

log = logging.getLogger(__name__)

CALL_GAP = 1.1
"""Seconds between two matches' calls. A channel takes about five new messages in five seconds."""

DAILY_CALL_GAP = 3.0
"""A daily match's message is at once edited up to twice, with no tap to lend a token for it."""

BURST = 4.0
"""Seconds for which changes to the bracket are gathered into one edit."""

FIRST_RETRY, LAST_RETRY = 5, 600
MOST_REFUSALS = 150
"""Tries to post, which take about a day, after which the tournament is cancelled."""

REPOSTS_AN_HOUR = 3
"""Of the bracket, and of each table. More would be a fight with whoever deletes them."""

CANNOT_POST = msg("⚠️ The next match has to wait: I can't send messages in this channel.")


class TournamentRunner:
    def __init__(self, app: App, tournament: Tournament, on_done: Callable[[], object]) -> None:
        self.app = app
        self.tournament = tournament
        """As last stored."""
        self.game = app.games[tournament.game]
        self.shard = app.store.owner.shard_of(tournament.guild_id)
        self.channel = Channel(app.client, tournament.channel_id)
        self.writer = self._new_writer()
        """Of the tournament's own message."""
        self._on_done = on_done
        self._steady = steady(app.clock)
        self._matches = {each.key: Match(self, each) for each in tournament.fixtures}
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
        expired = self.tournament.phase is Phase.SIGN_UP and self._sign_up_left() <= 0
        return not self._failures and (
            expired or any(each.needs_attention for each in self._matches.values())
        )

    def match_of(self, user_id: int) -> Match | None:
        fixture = self.tournament.fixture_of(user_id)
        return self._matches[fixture.key] if fixture else None

    # What is stored

    async def change(self, change: Change) -> None:
        """Raises `StoreError`."""
        self.accept(await self.app.part(StoredTournaments).change(self.tournament.id, change))

    async def reload(self) -> None:
        self.accept(await self.app.part(StoredTournaments).load(self.tournament.id))

    def accept(self, stored: Tournament | None) -> None:
        """Go by this version from now on, unless a newer one has overtaken it."""
        if stored is None:
            self._finish()
        elif stored.version > self.tournament.version:
            self.tournament, before = stored, self._matches
            self._matches = {each.key: before.get(each.key) or Match(self, each) for each in stored.fixtures}
            for fixture in stored.fixtures:
                self._matches[fixture.key].fixture = fixture
            for key in before.keys() - self._matches.keys():
                before[key].close()
            self.wake()

    async def drop_barred(self) -> None:
        """Barred entrants forfeit, and the games of their matches end without counting."""
        tournament, clubs = self.tournament, self.app.part(Clubs)
        for user_id in [each.user_id for each in tournament.entrants if each.user_id]:
            entered = tournament.phase is Phase.SIGN_UP or tournament.next_match(user_id)
            if entered and clubs.is_barred(tournament.guild_id, user_id):
                table = match.table if (match := self.match_of(user_id)) else None
                await self.change(lambda each: each.without(user_id))  # noqa: B023 - awaited here
                if table:
                    table.stop()

    # The tournament's message

    def redraw(self) -> None:
        self._burst.set(None)
        self._drawn = self._shown_fields()
        self.writer.check(self._after_redraw)

    def _after_redraw(self) -> None:
        self._end_shown = self.tournament.ended and self._drawn == self._shown_fields()
        if self.tournament.ended or not self.writer.reachable:
            self.wake()

    def _new_writer(self) -> Writer:
        writer, message_id = Writer(self._frame, self.app.clock, self.app.gate), self.tournament.message_id
        writer.channel = self.channel.route_to(message_id) if message_id else None
        return writer

    def _links(self) -> dict[int, str]:
        return {match: link for (match, _), each in self._matches.items() if (link := each.link)}

    def _frame(self) -> Frame:
        obstacle = CANNOT_POST if self._refusals else ""
        return frames.tournament_frame(self.game, self.tournament, self._links(), obstacle)

    def _shown_fields(self) -> object:
        """All that can change what the message shows."""
        each = self.tournament
        return each.phase, each.organiser, each.entrants, each.bracket, self._links(), bool(self._refusals)

    async def _repost(self) -> None:
        message_id = await self.send(Frame("…"), "bracket", self.tournament.message_id)
        await self.change(lambda each: each.posted(message_id))
        self.writer = self._new_writer()
        self.redraw()

    # Posting

    async def send(self, frame: Frame, *purpose: object) -> int:
        """Discord posts nothing new for a `purpose` that it saw just before a kill. Raises `Undelivered`."""
        return await self.channel.send(frame, nonce=self._nonce(*purpose))

    def _nonce(self, *purpose: object) -> str:
        return hashlib.blake2s(repr((self.tournament.id, *purpose)).encode(), digest_size=12).hexdigest()

    def turn_to_call(self) -> float | None:
        """None if a match may be called now, and else the steady time at which to ask again."""
        if (now := self._steady.now()) < self._next_call:
            return self._next_call
        self._next_call = now + (CALL_GAP if self.tournament.live else DAILY_CALL_GAP)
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
        log.warning("Tournament %s has to wait: %s", self.tournament.id, error)
        if isinstance(error, Undelivered) and error.fault is not Fault.PASSING:
            self._refusals += 1
            if error.fault is Fault.NO_CHANNEL or self._refusals >= MOST_REFUSALS:
                with suppress(StoreError):
                    await self.change(Tournament.cancelled)

    async def _advance(self) -> float | None:
        """Returns the steady time at which there is next something to do, unless an event brings it."""
        if self._done:
            return None
        if self.tournament.ended:
            if self._end_shown:
                await self._conclude()
            return None
        await self.drop_barred()
        dues: list[float | None] = []
        # Those that have been called come first, since a call that fails ends this step.
        for key in sorted(self._matches, key=lambda key: self._matches[key].fixture.message_id is None):
            if (match := self._matches.get(key)) and self.app.outages.is_online(self.shard):
                due = await match.advance()
                dues.append(due)
        if self.tournament.phase is Phase.SIGN_UP:
            if self._sign_up_left() <= 0:
                await self.change(Tournament.expired)
                return None
            dues.append(self._steady.now() + self._sign_up_left())
        if not self.writer.reachable and self.may_repost("bracket"):
            await self._repost()
        return min(filter(None, dues), default=None)

    def _sign_up_left(self) -> float:
        return self.tournament.opened_at + frames.SIGN_UP_TIME - self.app.clock.now()

    async def _conclude(self) -> None:
        """Announce the champion here and where the server wants its news, and delete the tournament."""
        tournament = self.tournament
        news = self.app.part(Clubs).settings(tournament.guild_id).announcements
        for channel_id in dict.fromkeys([tournament.channel_id, news]) if tournament.champion else ():
            frame = frames.champion_frame(self.game, tournament, ping=channel_id == tournament.channel_id)
            try:
                if channel_id:
                    await Channel(self.app.client, channel_id).send(frame, nonce=self._nonce(channel_id))
            except Undelivered as error:
                if error.fault in (Fault.PASSING, Fault.BLOCKED):
                    raise
        await self.app.part(StoredTournaments).remove(tournament.id)
        self._finish()

    def _finish(self) -> None:
        self._done = True
        self._alarm.set(None)
        self._burst.set(None)
        self._on_done()
