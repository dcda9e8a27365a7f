"""The one writer of a message."""

import logging
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from bot.messages.frame import Frame
from bot.messages.gate import FrameGate
from bot.messages.route import NO_ATTACH_FILES, NO_UPLOADS, Fault, Route, Undelivered
from bot.play.clock import Alarm, Clock, steady
from bot.play.tasks import spawn

log = logging.getLogger(__name__)

SPARE_TOKENS = 3
SLOW_EDIT = 2.0
LONGEST_BACKOFF = 30.0
MOST_RETRIES = 40
UPLOAD_RETRY = 300
"""Seconds in words after a picture was refused. Refused requests count towards a ban on the address."""

BROKEN = Frame(
    "Something went wrong showing this table. `/table` posts it again, and `/leave` ends the game."
)


class Writer:
    """Keeps a message up to date, with at most one edit in flight.

    A frame is drawn only when it can go out, so the newest state wins and none lands on a newer one. It
    goes by the newest live token, else by the channel, else it waits for the next click's token.
    """

    def __init__(
        self,
        draw: Callable[[], Frame | None],
        clock: Clock,
        gate: FrameGate,
        on_outage: Callable[[bool], None] = lambda _: None,
        on_stranded: Callable[[], None] = lambda: None,
    ) -> None:
        """`draw` gives None if it will ask again when ready. `on_outage` hears Discord fail and recover.

        `on_stranded` hears that the message can't be edited any more, though nobody has deleted it.
        """
        self.shown: Frame | None = None
        self.channel: Route | None = None
        self._draw = draw
        self._clock = clock
        self._steady = steady(clock)
        self._gate = gate
        self._on_outage = on_outage
        self._on_stranded = on_stranded
        self._idle_callbacks: list[Callable[[], object]] = []
        self._tokens: list[Route] = []
        self._busy: list[Route] = []
        self._answering = 0
        self._wanted = False
        self._writing = False
        self._failures = 0
        self._retry = Alarm(self._steady, self._try_again)
        self._in_words = ("", 0.0)

    @property
    def catching_up(self) -> bool:
        return self._writing or (self._wanted and bool(self._live_tokens()))

    @property
    def reachable(self) -> bool:
        """False once the message is gone, or every way to it is closed."""
        return bool(self.channel) or bool(self._live_tokens())

    def refresh(self) -> None:
        self._wanted = True
        self.start()

    def offer(self, token: Route) -> None:
        """Add the token of an answered interaction whose original message is this one."""
        self._tokens = [*self._tokens[1 - SPARE_TOKENS :], token]
        self._retry.set(None)
        self.start()

    def when_idle(self, callback: Callable[[], object]) -> None:
        """Call back once the wanted frame has landed, or there is no way left to send it."""
        self._idle_callbacks.append(callback)
        self.start()

    def rest(self) -> None:
        """Forget the last frame, and tokens that have expired."""
        self.shown, self._tokens = None, self._live_tokens()

    @contextmanager
    def expecting_token(self) -> Iterator[None]:
        """While a click is being answered, its token is worth waiting for: the channel's limit is shared."""
        self._answering += 1
        try:
            yield
        finally:
            self._answering -= 1
            self.start()

    def _live_tokens(self) -> list[Route]:
        now = self._clock.now()
        return [token for token in self._tokens if token.expires_at > now]

    def _route(self) -> Route | None:
        routes = self._live_tokens()[::-1] or ([self.channel] if self.channel and not self._answering else [])
        return next((route for route in routes if route not in self._busy), None)

    def start(self) -> None:
        """Write if there is something to write and a way to."""
        if self._wanted and not self._writing and self._retry.due is None and self._route():
            self._writing = True
            spawn(self._write())
        if self._idle_callbacks and not (
            self._writing or self._answering or (self._wanted and self.reachable)
        ):
            callbacks, self._idle_callbacks = self._idle_callbacks, []
            for callback in callbacks:
                callback()

    async def _write(self) -> None:
        await self._gate.turn()
        route = self._route()
        self._wanted = route is None
        if route is None or (drawn := self._compose(route)) is None:
            self._writing = False
            self.start()
            return
        frame, image = drawn
        began, in_flight = self._steady.now(), True

        def landed() -> None:
            nonlocal in_flight
            if in_flight:
                in_flight = False
                self._landed(frame, self._steady.now() - began)

        self._busy.append(route)
        try:
            await route.edit(frame, image, landed)
            landed()
        except Undelivered as error:
            if in_flight:
                self._failed(error.fault, route, had_picture=image is not None)
        finally:
            self._busy.remove(route)
            if in_flight:
                self._writing = False
            self.start()

    def _compose(self, route: Route) -> tuple[Frame, bytes | None] | None:
        try:
            frame = self._draw()
        except Exception:
            log.exception("A table could not be composed")
            return BROKEN.by_default_in(self.shown.language if self.shown else None), None
        if frame is None or frame.picture is None:
            return None if frame is None else (frame, None)
        reason, until = self._in_words
        if not route.may_attach:
            reason = NO_ATTACH_FILES
        elif self._gate.sheds_pictures:
            reason = "No pictures for a moment: the bot is very busy."
        elif self._steady.now() >= until:
            try:
                return frame, frame.draw()
            except Exception:
                log.exception("A picture could not be drawn")
                reason = "This picture could not be drawn."
        return frame.in_words(reason), None

    def _landed(self, frame: Frame, took: float) -> None:
        self.shown, self._writing = frame, False
        if took > SLOW_EDIT:
            log.warning("An edit took %.1f s", took)
        self._recover()
        self.start()
        if frame.on_shown:
            frame.on_shown()

    def _try_again(self) -> None:
        if not self.reachable:
            self._recover()  # with nothing left to try, this is no longer Discord's outage
        self.start()

    def _recover(self) -> None:
        if self._failures:
            self._failures = 0
            self._on_outage(False)

    def _failed(self, fault: Fault, route: Route, *, had_picture: bool) -> None:
        self._wanted = True
        now = self._steady.now()
        if fault is Fault.PASSING and self._failures < MOST_RETRIES:
            self._failures += 1
            self._retry.set(now + min(2 ** (self._failures - 2), LONGEST_BACKOFF))
            self._on_outage(True)
            return
        self._recover()
        if had_picture and fault in (Fault.FORBIDDEN, Fault.UPLOADS_BLOCKED):
            self._in_words = (NO_ATTACH_FILES if fault is Fault.FORBIDDEN else NO_UPLOADS, now + UPLOAD_RETRY)
            return
        gone = fault in (Fault.GONE, Fault.NO_CHANNEL)
        self._tokens = [token for token in self._tokens if token is not route and not gone]
        if gone or route is self.channel:
            self.channel = None
        if not self.reachable and fault in (Fault.NO_CHANNEL, Fault.REFUSED, Fault.PASSING):
            self._on_stranded()
