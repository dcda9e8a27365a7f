"""Buttons as plain values, and their ids. Messages outlive releases, so no id may ever change its meaning."""

import re
from collections.abc import Sequence
from enum import IntEnum
from typing import Generic, NamedTuple, TypeVarTuple, cast

from discord.utils import as_chunks

from engine.text import msg

Arguments = TypeVarTuple("Arguments")

UNKNOWN_BUTTON = msg("I don't know that button. `/help` shows what I can do.")

WORD = "[^:]+"
PAGE = r"-?\d{1,9}"
"""Patterns for the arguments of a `ButtonKind`."""


class Style(IntEnum):
    """Discord's button colours."""

    BLUE = 1
    GREY = 2
    GREEN = 3
    RED = 4
    LINK = 5


class Button(NamedTuple):
    id: str
    """The address, for a link."""
    label: str
    style: Style = Style.GREY
    disabled: bool = False


Rows = Sequence[Sequence[Button]]


class ButtonKind(Generic[*Arguments]):
    """Ids made of a name and arguments. Each argument is a range of numbers, or a pattern for text."""

    def __init__(self, name: str, *arguments: range | str, separator: str = ":") -> None:
        self.name = name
        self._separator = separator
        self._types = [int if isinstance(each, range) else str for each in arguments]
        groups = [f"({'|'.join(map(str, each)) if isinstance(each, range) else each})" for each in arguments]
        self._pattern = re.compile(re.escape(separator).join([name, *groups]), re.DOTALL)

    def id(self, *arguments: *Arguments) -> str:
        return self._separator.join([self.name, *map(str, arguments)])

    def parse(self, button_id: str) -> tuple[*Arguments] | None:
        """The arguments in an id of this kind; None for any other id."""
        if not (found := self._pattern.fullmatch(button_id)):
            return None
        arguments = tuple(kind(text) for kind, text in zip(self._types, found.groups(), strict=True))
        return cast("tuple[*Arguments]", arguments)


DISMISS = ButtonKind[()]("dismiss")
"""The "no" of any question."""


def in_rows(buttons: Sequence[Button], length: int = 5) -> Rows:
    return list(as_chunks(buttons, length))
