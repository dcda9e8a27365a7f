"""A way to edit one message, and what can go wrong on it."""

from enum import Enum, auto
from typing import Protocol

from bot.chat.frame import Frame
from engine.text import msg

NO_ATTACH_FILES = msg("No pictures: I lack **Attach Files**")
NO_UPLOADS = msg("Discord is blocking uploads")

LONG_WAIT = 5.0
"""Seconds of rate limit beyond which it is an outage, for which clocks are held."""


class Fault(Enum):
    DEAD_ROUTE = auto()
    """The token has expired, or the thread is archived. Another route may work."""
    NO_ACCESS = auto()
    """The bot can't view the channel. Tokens still work."""
    GONE = auto()
    """The message has been deleted or dismissed."""
    NO_CHANNEL = auto()
    """The channel or its server is gone."""
    REFUSED = auto()
    """Discord turned the request down for a reason that has no remedy of its own."""
    FORBIDDEN = auto()
    """A permission is missing: Attach Files, if the same frame gets through in words."""
    UPLOADS_BLOCKED = auto()
    PASSING = auto()
    """Worth trying again."""
    BLOCKED = auto()
    """No request may be sent for now."""


WITHOUT_PICTURES = {
    Fault.FORBIDDEN: NO_ATTACH_FILES,
    Fault.UPLOADS_BLOCKED: NO_UPLOADS,
    Fault.REFUSED: msg("No pictures: Discord refused the last one."),
}
"""The faults after which a frame with a picture is tried in words, and the line that then says why."""


class Undelivered(Exception):
    def __init__(self, fault: Fault, *, wait: float = 0, archived: bool = False) -> None:
        """`wait` is the seconds for which nothing may be sent."""
        super().__init__(fault.name)
        self.fault = fault
        self.wait = wait
        self.archived = archived
        """Whether the reason is that the message's thread is archived."""


class Route(Protocol):
    expires_at: float
    may_attach: bool

    async def edit(self, frame: Frame, image: bytes | None) -> None:
        """Raises `Undelivered`.

        After an edit that empties a rate-limit bucket this returns only when the bucket has refilled. The
        current `PendingEdit` hears sooner that Discord has the frame.
        """
