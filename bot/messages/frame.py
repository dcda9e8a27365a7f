"""One version of a message, as plain values."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, Self

from bot import languages
from bot.play.board import Rows
from engine.text import Text, composed, joined, translated
from render.language import speaking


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
    language: str | None = None
    """A code of `bot.languages`. None leaves it to whatever sends the frame, which translates its words."""

    def by_default_in(self, language: str | None) -> Self:
        return self if self.language else replace(self, language=language)

    def draw(self) -> bytes:
        """The picture, with its words in the frame's language."""
        assert self.picture
        return speaking(languages.catalog(self.language), self.picture.draw)

    def translated_rows(self) -> Rows:
        """The buttons as their reader sees them."""
        catalog = languages.catalog(self.language)
        return [[each._replace(label=translated(each.label, catalog)) for each in row] for row in self.rows]

    def in_words(self, reason: str = "") -> Self:
        """With the picture's alt text in its place."""
        if not self.picture:
            return self
        alt = self.picture.alt
        quote = composed(lambda catalog: "".join(f"\n> {x}" for x in translated(alt, catalog).splitlines()))
        small_print = Text("\n-# {reason}", {"reason": reason}) if reason else ""
        return replace(self, text=joined("", [self.text, quote, small_print]), picture=None)
