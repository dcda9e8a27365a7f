"""One version of a message, as plain values."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from bot.play.board import Rows


class Picture(NamedTuple):
    draw: Callable[[], bytes]
    alt: str
    filename: str = "table.png"


@dataclass(frozen=True, slots=True)
class Frame:
    text: str
    rows: Rows = ()
    picture: Picture | None = None
    pings: tuple[int, ...] = ()
    """The only people whose mention notifies them."""
    on_shown: Callable[[], object] | None = None
    role_pings: tuple[int, ...] = ()
    """The only roles whose mention notifies their members."""

    def in_words(self, reason: str = "") -> Self:
        """With the picture's alt text in its place."""
        if not self.picture:
            return self
        lines = [self.text, *(f"> {line}" for line in self.picture.alt.splitlines())]
        return replace(self, text="\n".join([*lines, f"-# {reason}"] if reason else lines), picture=None)
