"""The one writer of a message."""

import asyncio
import logging
import random
from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace

from bot.chat.answer import HeldAnswer
from bot.chat.clock import Alarm, Clock, steady
from bot.chat.frame import Frame
from bot.chat.gate import BUSY, FrameGate
from bot.chat.pending_edit import PendingEdit
from bot.chat.route import LONG_WAIT, NO_ATTACH_FILES, WITHOUT_PICTURES, Fault, Route, Undelivered
from bot.chat.tasks import spawn
from bot.chat.transport import TokenRoute
from engine.text import msg

log = logging.getLogger(__name__)

TOKENS_KEPT = 3
SLOW_EDIT = 2.0
LONGEST_BACKOFF = 30.0
MOST_RETRIES = 40
UPLOAD_RETRY = 300
"""Seconds in words after a picture was refused. Refused requests count towards a ban on the address."""

BROKEN = Frame(
    msg("Something went wrong showing this table. `/table` posts it again, and `/leave` ends the game.")
)
REFUSED = msg("Discord refused to show that. Please try again.")

_REFUSALS = frozenset({Fault.REFUSED, Fault.FORBIDDEN, Fault.NO_ACCESS, Fault.UPLOADS_BLOCKED})


class Writer:
    """Keeps a message up to date, with at most one edit pending.

    A frame is drawn only when it can go out, so the newest state wins and none lands on a newer one. It
    goes with a click's answer if it is in words, else by the newest live token, else by the channel, else it
    waits for the next click's token.
    """

    def __init__(
        self,
        draw: Callable[[], Frame | None],
        clock: Clock,
        gate: FrameGate,
        on_outage: Callable[[bool], None] = lambda _: None,
        on_stranded: Callable[[], None] = lambda: None,
        on_refused: Callable[[bool], Awaitable[str]] | None = None,
    ) -> None:
        """`draw` gives None if nothing can be shown yet. `on_outage` hears Discord fail and recover.

        `on_stranded` hears that the message can't be edited any more, though nobody has deleted it.
        `on_refused` hears if people are then waiting for a frame in vain, and gives the words that they are
        told privately. Its argument is True if Discord refused the frame itself, and False if it is only
        that the message, which has never shown anything, is out of reach.
        """
        self.shown: Frame | None = None
        self.channel: Route | None = None
        self.reopen: Callable[[], Awaitable[bool]] | None = None
        """Tries to reopen the message's archived thread, and says whether it did."""
        self._draw = draw
        self._clock = clock
        self._steady = steady(clock)
        self._gate = gate
        self._on_outage = on_outage
        self._on_stranded = on_stranded
        self._on_refused = on_refused
        self._failed_tokens: dict[int, tuple[TokenRoute, Fault]] = {}
        """For each person, a token that has failed since the last frame landed."""
        self._pending: PendingEdit | None = None
        self._token_came = False
        """Whether a token has been offered since the pending edit began."""
        self._idle_callbacks: list[Callable[[], object]] = []
        self._answer: HeldAnswer | None = None
        self._tokens: list[Route] = []
        self._routes_in_use: list[Route] = []
        self._tokens_expected = 0
        self._wanted = False
        self._writing = False
        self._turn: asyncio.Event | None = None
        """Set by the gate, while a frame waits there."""
        self._clicked = False
        """Whether the message has been clicked since its last frame was drawn."""
        self._failures = 0
        self._retry = Alarm(self._steady, self._try_again)
        self._no_pictures = ("", 0.0)
        """Why frames go in words since Discord refused a picture, and until when."""

    @property
    def catching_up(self) -> bool:
        """Whether a newer frame is on its way, or about to be."""
        return self._writing or (self._wanted and bool(self._live_tokens()))

    @property
    def reachable(self) -> bool:
        """False once the message is gone, or every way to it is closed."""
        return bool(self.channel) or bool(self._live_tokens())

    @property
    def wants_answer(self) -> bool:
        """Whether the next frame is likely to be in words, and to be ready to go with an answer."""
        in_words = self.shown is not None and (self.shown.picture is None or self._gate.omits_pictures)
        return in_words and not (self._pending or self._retry.due or self._held_answer())

    def offer_answer(self, answer: HeldAnswer) -> None:
        """Send the next frame with the answer to a click on this message, if that is still waiting then."""
        self._answer = answer
        self._queue_turn()
        self.start()

    def refresh(self) -> None:
        self._wanted = True
        self.start()

    def offer(self, token: Route) -> None:
        """Add the token of an answered interaction whose original message is this one."""
        self._tokens = [*self._tokens[1 - TOKENS_KEPT :], token]
        self._retry.set(None)
        self._token_came = True
        self._switch_to_fresh_token()
        self.start()

    def when_idle(self, callback: Callable[[], object]) -> None:
        """Call back once the wanted frame has landed, or there is no way left to send it."""
        self._idle_callbacks.append(callback)
        self.start()

    def check(self, callback: Callable[[], object]) -> None:
        """Send the frame again, and call back when `reachable` is up to date.

        This is the one way to find out that a message is gone: Discord tells only by refusing an edit.
        """
        self.refresh()
        self.when_idle(callback)

    def unload(self) -> None:
        """Forget the last frame, and tokens that have expired."""
        self.shown, self._tokens = None, self._live_tokens()
        self._failed_tokens.clear()

    @contextmanager
    def expecting_token(self) -> Iterator[None]:
        """Don't edit through the channel, whose rate limit is shared, while a click's token is on its way."""
        self._tokens_expected += 1
        self._clicked = True
        self._queue_turn()
        try:
            yield
        finally:
            self._tokens_expected -= 1
            self.start()

    def _live_tokens(self) -> list[Route]:
        now = self._clock.now()
        return [token for token in self._tokens if token.expires_at > now]

    def _held_answer(self) -> HeldAnswer | None:
        if self._answer and not self._answer.usable:
            self._answer = None
        return self._answer

    def _route(self) -> Route | None:
        if answer := self._held_answer():
            return answer
        routes = self._live_tokens()[::-1] or (
            [self.channel] if self.channel and not self._tokens_expected else []
        )
        return next((route for route in routes if route not in self._routes_in_use), None)

    def start(self) -> None:
        """Write if there is something to write and a way to."""
        if self._wanted and not self._writing and self._retry.due is None and self._route():
            self._writing, self._turn = True, asyncio.Event()
            self._queue_turn()
            spawn(self._write(self._turn))
        if self._idle_callbacks and not (
            self._writing or self._tokens_expected or (self._wanted and self.reachable)
        ):
            callbacks, self._idle_callbacks = self._idle_callbacks, []
            for callback in callbacks:
                callback()

    def _queue_turn(self) -> None:
        if self._turn:
            self._gate.queue(self._turn, clicked=self._clicked, with_answer=bool(self._held_answer()))

    async def _write(self, turn: asyncio.Event) -> None:
        await turn.wait()
        self._turn = None
        route = self._route()
        self._wanted = route is None
        if route is None or (drawn := self._compose(route)) is None:
            self._writing = False
            self.start()
            return
        frame, image = drawn
        if image is not None and isinstance(route, HeldAnswer):  # an upload would count against the 3 s
            route.release()
            self._writing = False
            self.refresh()
            return
        self._answer, self._clicked = None, False
        began = self._steady.now()

        def landed() -> None:
            if self._end(edit):
                self._landed(frame, self._steady.now() - began)

        self._pending = edit = PendingEdit(landed, self._held_up)
        self._token_came = False
        self._routes_in_use.append(route)
        try:
            with edit:
                await self._edit(route, frame, image)
            landed()
        except Undelivered as error:
            if self._end(edit):
                self._failed(error, route, frame, had_picture=image is not None)
        finally:
            self._routes_in_use.remove(route)
            self._end(edit)
            self.start()

    async def _edit(self, route: Route, frame: Frame, image: bytes | None) -> None:
        try:
            await route.edit(frame, image)
        except Undelivered as error:
            # In a task of its own, or the `PendingEdit` would take its success for the edit's.
            if not (error.archived and self.reopen and await asyncio.ensure_future(self.reopen())):
                raise
            await route.edit(frame, image)

    def _end(self, edit: PendingEdit) -> bool:
        """Mark the edit as over, so that the next can begin. Returns False if it was over already."""
        if edit is not self._pending:
            return False
        edit.over, self._pending, self._writing = True, None, False
        return True

    def _held_up(self, seconds: float) -> None:
        if seconds > LONG_WAIT:
            self._failures += 1
            self._on_outage(True)
        self._switch_to_fresh_token()
        self.start()

    def _switch_to_fresh_token(self) -> None:
        """Call off an edit that is sitting out a rate limit, if a fresh token can go at once."""
        if self._pending and self._pending.held_up and self._token_came:
            self._end(self._pending)
            self._wanted = True

    def _compose(self, route: Route) -> tuple[Frame, bytes | None] | None:
        try:
            frame = self._draw()
        except Exception:
            log.exception("A table could not be composed")
            return BROKEN.by_default_in(self.shown.language if self.shown else None), None
        if frame is None or frame.picture is None:
            return None if frame is None else (frame, None)
        reason, until = self._no_pictures
        if not route.may_attach:
            reason = NO_ATTACH_FILES
        elif self._gate.omits_pictures:
            reason = BUSY
        elif self._steady.now() >= until:
            try:
                return frame, frame.draw()
            except Exception:
                log.exception("A picture could not be drawn")
                reason = msg("This picture could not be drawn.")
        return frame.in_words(reason), None

    def _landed(self, frame: Frame, took: float) -> None:
        self.shown = frame.for_keeping()
        self._failed_tokens.clear()
        if took > SLOW_EDIT:
            log.warning("An edit took %.1f s", took)
        self._end_outage()
        self.start()
        if frame.on_shown:
            frame.on_shown()

    def _try_again(self) -> None:
        if not self.reachable:
            self._end_outage()  # with nothing left to try, this is no longer Discord's outage
        self.start()

    def _end_outage(self) -> None:
        if self._failures:
            self._failures = 0
            self._on_outage(False)

    def _failed(self, error: Undelivered, route: Route, frame: Frame, *, had_picture: bool) -> None:
        self._wanted = True
        if isinstance(route, HeldAnswer):
            return  # its token, or another, will find out what is wrong
        fault, now = error.fault, self._steady.now()
        if fault is Fault.BLOCKED or (fault is Fault.PASSING and self._failures < MOST_RETRIES):
            self._failures += 1
            # After a block, tables come back over a while rather than all at once.
            wait = error.wait * random.uniform(1, 1.01) or min(2 ** (self._failures - 2), LONGEST_BACKOFF)
            self._retry.set(now + wait)
            self._on_outage(True)
            return
        self._end_outage()
        if had_picture and fault in WITHOUT_PICTURES:
            self._no_pictures = (WITHOUT_PICTURES[fault], now + UPLOAD_RETRY)
            return
        gone = fault in (Fault.GONE, Fault.NO_CHANNEL)
        self._tokens = [token for token in self._tokens if token is not route and not gone]
        if gone or route is self.channel:
            self.channel = None
        if isinstance(route, TokenRoute):
            route.blank = route.blank and self.shown is None
            if route.blank or fault in _REFUSALS:
                self._failed_tokens.setdefault(route.user_id, (route, fault))
        if not self.reachable:
            if self._failed_tokens:
                spawn(self._tell_refused(frame, list(self._failed_tokens.values())))
                self._failed_tokens.clear()
            if fault in (Fault.NO_CHANNEL, Fault.REFUSED, Fault.PASSING):
                self._on_stranded()

    async def _tell_refused(self, frame: Frame, waiting: list[tuple[TokenRoute, Fault]]) -> None:
        outright = any(fault in _REFUSALS for _, fault in waiting)
        words = await self._on_refused(outright) if self._on_refused else REFUSED
        for token, _ in waiting:
            await token.tell(replace(frame, text=words, rows=(), picture=None, pings=(), role_pings=()))
