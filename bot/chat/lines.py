"""Text laid out in a fixed number of lines that no phone wraps, so that the buttons below it stay put.

The layout is made again after translation, so it holds in every language.
"""

import re
import unicodedata
from collections.abc import Callable, Sequence
from functools import lru_cache, partial

from bot.chat.markup import visible
from engine.text import UNTRANSLATED, Catalog, composed, joined, translated
from render.language import current

WIDTH = 36
"""Characters in a line as shown. An emoji or an East Asian character counts as two."""
NAME_WIDTH = 12
BLANK = "\u200b"
"""Keeps an empty line from being trimmed, and a line that starts with "1." from becoming a list."""

_SMALL = "-# "
_CACHED = 4096
_ORPHAN = 3
_LONGEST_COUNTDOWN = "in a few seconds"
_COUNTDOWN = re.compile(r"<t:\d+:R>")
_MARKUP = re.compile(r"\\(.)|\*\*|[`\u200b\u2068\u2069\ufe0e]")
_LIST_ITEM = re.compile(r"\d+\. ")


def arranged(arrange: Callable[..., str], *parts: str) -> str:
    """`arrange(*parts)`, made again from the translated parts for any other language."""

    def compose(catalog: Catalog) -> str:
        return arrange(*(parts if catalog is UNTRANSLATED else [translated(part, catalog) for part in parts]))

    return composed(compose, current())


def block(height: int, *paragraphs: str, single: int = 0) -> str:
    """Exactly `height` lines, with the last paragraph at the bottom. The others are cut to make room.

    The first `single` paragraphs get one line each, however long they are.
    """
    return arranged(partial(_block, height, single), *paragraphs)


def line(words: str) -> str:
    """Exactly one line, cut short if it must be."""
    return arranged(_one_line, words)


def first_that_fits(*alternatives: str) -> str:
    """The first that takes only one line, or else the last, cut short."""
    return arranged(_first_that_fits, *alternatives)


def small(words: str, height: int = 1) -> str:
    """Exactly `height` lines of small print."""
    return arranged(partial(_small, height), words)


def stacked(*parts: str) -> str:
    """The parts one under another, as they are."""
    return joined("\n", parts)


def as_tall_as(others: Sequence[str], words: str) -> str:
    """The words, with blank lines after them to reach the height of the longest of `others`."""
    return arranged(_as_tall_as, words, *others)


def unlisted(text: str) -> str:
    """The line, kept from being shown as an item of a numbered list."""
    return BLANK + text if _LIST_ITEM.match(text) else text


def short_name(name: str) -> str:
    """Cut to `NAME_WIDTH`, and not escaped."""
    name = visible(name)
    if _name_width(name) <= NAME_WIDTH:
        return name
    cuts = (f"{name[:length].rstrip()}…" for length in range(NAME_WIDTH, -1, -1))
    return next(cut for cut in cuts if _name_width(cut) <= NAME_WIDTH)


def _name_width(name: str) -> float:
    """Broad letters count extra, since `WIDTH` assumes the letters of ordinary words."""
    return sum(2 if char in "MW@" else 1.5 if char in "mw" else _columns(char) for char in name)


def _columns(char: str) -> int:
    return 2 if unicodedata.east_asian_width(char) in "WF" else 1


def _width(text: str) -> int:
    shown = _MARKUP.sub(lambda found: found[1] or "", _COUNTDOWN.sub(_LONGEST_COUNTDOWN, text))
    return len(shown) + sum(_columns(char) - 1 for char in shown if char > "\u10ff")


@lru_cache(maxsize=_CACHED)
def _wrapped(text: str) -> tuple[str, ...]:
    lines = []
    for paragraph in text.splitlines():
        surely_fits = len(paragraph) <= WIDTH and paragraph.isascii() and "<t:" not in paragraph
        if surely_fits or _width(paragraph.removeprefix(_SMALL)) <= WIDTH:
            lines.append(paragraph)
            continue
        first, *words = paragraph.split(" ")
        own = [first]
        for word in words:
            if _width(f"{own[-1]} {word}") <= WIDTH:
                own[-1] += f" {word}"
            else:
                own.append(word)
        lines += [*own[:-2], *_without_orphan(own[-2:])]
    return tuple(map(unlisted, lines))


def _without_orphan(last_two: list[str]) -> list[str]:
    """A last line as short as "1." takes the word before it down too."""
    if len(last_two) == 2 and _width(last_two[1]) <= _ORPHAN:
        kept, _, moved = last_two[0].rpartition(" ")
        if kept and _width(f"{moved} {last_two[1]}") <= WIDTH:
            return [kept, f"{moved} {last_two[1]}"]
    return last_two


def _cut(lines: Sequence[str], height: int) -> Sequence[str]:
    if len(lines) <= height or not height:
        return lines[:height]
    *kept, last = lines[:height]
    if _width(last) >= WIDTH:
        last = last.rpartition(" ")[0]
    in_bold = "".join([*kept, last]).count("**") % 2
    return [*kept, f"{last.rstrip('.,')}…{'**' * in_bold}"]


def _block(height: int, single: int, *paragraphs: str) -> str:
    last = _cut(_wrapped(paragraphs[-1]), height)
    lines = list(map(_one_line, paragraphs[: min(single, height - len(last))]))
    for paragraph in paragraphs[single:-1]:
        lines += _cut(_wrapped(paragraph), height - len(last) - len(lines))
    return "\n".join([*lines, *[BLANK] * (height - len(lines) - len(last)), *last])


@lru_cache(maxsize=_CACHED)
def _one_line(words: str) -> str:
    return _block(1, 0, words)


def _first_that_fits(*alternatives: str) -> str:
    return _one_line(next((each for each in alternatives if len(_wrapped(each)) == 1), alternatives[-1]))


@lru_cache(maxsize=_CACHED)
def _small(height: int, words: str) -> str:
    return _SMALL + _block(height, 0, words).replace("\n", f"\n{_SMALL}")


def _as_tall_as(words: str, *others: str) -> str:
    return _block(max(len(_wrapped(each)) for each in (words, *others)), 0, words, "")
