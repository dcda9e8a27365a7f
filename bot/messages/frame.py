"""One version of a message, as plain values."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Self

from bot.play.board import Rows


class Picture(NamedTuple):
    draw: Callable[[], bytes]
    alt: str
    filename: str = "table.png"


class Picker(NamedTuple):
    """A menu of the server's channels or roles, or of fixed options. It may be left empty."""

    id: str
    placeholder: str
    of: Literal["channels", "roles"] | Mapping[str, str]
    """Options are labels by value."""
    chosen: Sequence[int | str] = ()
    most: int = 1
    channel_types: Sequence[int] = ()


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
    picker: Picker | None = None

    def in_words(self, reason: str = "") -> Self:
        """With the picture's alt text in its place."""
        if not self.picture:
            return self
        lines = [self.text, *(f"> {line}" for line in self.picture.alt.splitlines())]
        return replace(self, text="\n".join([*lines, f"-# {reason}"] if reason else lines), picture=None)
