"""A way to edit one message, and what can go wrong on it."""

from collections.abc import Callable
from enum import Enum, auto
from typing import Protocol

from bot.messages.frame import Frame

NO_ATTACH_FILES = "No pictures: I'm missing the **Attach Files** permission here."
NO_UPLOADS = "No pictures: Discord is blocking uploads here."


class Fault(Enum):
    DEAD_ROUTE = auto()
    """The token has expired, or the channel is closed to us. Another route may work."""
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


class Undelivered(Exception):
    def __init__(self, fault: Fault) -> None:
        super().__init__(fault.name)
        self.fault = fault


class Route(Protocol):
    expires_at: float
    may_attach: bool

    async def edit(self, frame: Frame, image: bytes | None, landed: Callable[[], None]) -> None:
        """Raises `Undelivered`.

        After an edit that empties a rate-limit bucket this returns only when the bucket has refilled. It
        may call `landed` to say sooner that Discord has the frame.
        """
