"""One version of a message, as plain values."""

import re
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, Self

from discord import ui

from bot.chat import languages
from bot.chat.buttons import DISMISS, Button, Rows, Style
from bot.chat.lines import arranged, small, stacked, unlisted
from bot.chat.markup import plain, small_print
from engine.text import translated
from render.language import speaking

_NEEDLESS_ESCAPE = re.compile(r"\\([.:!])(?= |$)")


Picker = ui.Select[Any] | ui.ChannelSelect[Any] | ui.RoleSelect[Any]


class Picture(NamedTuple):
    draw: Callable[[], bytes]
    alt: str
    """Plain text, which may hold players' names as they wrote them."""
    filename: str = "table.png"
    instead: Callable[[], str] | None = None
    """Gives the message's whole text for when the picture is left out."""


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
    """A language code. None leaves it to whatever sends the frame, which translates its words."""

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

    def for_keeping(self) -> Self:
        """With its text and alt text as plain strings, which take a fraction of their templates' memory."""
        catalog, picture = languages.catalog(self.language), self.picture
        if picture:
            picture = Picture(picture.draw, str.__str__(translated(picture.alt, catalog)), picture.filename)
        return replace(self, text=str.__str__(translated(self.text, catalog)), picture=picture)

    def in_words(self, reason: str = "") -> Self:
        """With words in the picture's place: its `instead`, or else its alt text."""
        if not self.picture:
            return self
        if self.picture.instead:
            lines = [*([small(reason)] if reason else []), self.picture.instead()]
        else:
            lines = [self.text, *([arranged(_quoted, self.picture.alt)] if self.picture.alt else [])]
            lines += [small_print(reason)] if reason else []
        return replace(self, text=stacked(*lines), picture=None)


def _quoted(alt: str) -> str:
    lines = (_NEEDLESS_ESCAPE.sub(r"\1", plain(line)) for line in alt.splitlines())
    return "\n".join(f"> {unlisted(line)}" for line in lines)


def question(text: str, yes_id: str, yes: str, no: str) -> Frame:
    """Asks before something that can't be undone. `yes` and `no` are the labels of its buttons."""
    return Frame(text, [[Button(yes_id, yes, Style.RED), Button(DISMISS.id(), no)]])
