"""A frame as a phone or a desktop shows it, by the sizes reported for Discord's clients."""

import re
import unicodedata
from functools import cache

from bot.chat import languages
from engine.text import translated
from render import font

LINE_WIDTH = 36
SMALLEST_BUTTONS = (52, 60)
"""On Android and on a desktop."""
PADDING, LABEL_SIZE, GAP = 16, 14, 8
ROW_WIDTH = 5 * SMALLEST_BUTTONS[0] + 4 * GAP
"""What five cards need on Android."""


def as_shown(text, language="en"):
    """The lines that a reader sees, with the longest countdown and without markup."""
    text = translated(text, languages.catalog(language))
    text = re.sub(r"<t:\d+:R>", "in a few seconds", text)
    text = re.sub(
        r"^-# |\\(.)|\*\*|[`\u200b\u2068\u2069]", lambda found: found[1] or "", text, flags=re.MULTILINE
    )
    return text.split("\n")


@cache
def columns(line):
    return sum(2 if unicodedata.east_asian_width(char) in "WF" else 1 for char in line)


@cache
def _label_width(label):
    """A symbol that the pictures' font lacks is taken to be a square."""
    return sum(font.width(char, LABEL_SIZE) if font.can_draw(char) else LABEL_SIZE for char in label)


def row_width(labels):
    """On Android."""
    widths = [max(SMALLEST_BUTTONS[0], 2 * PADDING + _label_width(label)) for label in labels]
    return sum(widths) + GAP * (len(widths) - 1)


def shape(frame, language="en"):
    """All that decides where the buttons are: each line's size, and each button's width on each client."""
    catalog = languages.catalog(language)
    small = tuple(line.startswith("-# ") for line in translated(frame.text, catalog).split("\n"))
    rows = tuple(
        tuple(
            (button.id, max(smallest, 2 * PADDING + _label_width(translated(button.label, catalog))))
            for button in row
        )
        for row in frame.rows
        for smallest in SMALLEST_BUTTONS
    )
    return small, bool(frame.picture), rows
