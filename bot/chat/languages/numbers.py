"""Gives `{seconds:.1f}` and `{size:,}` in a translation the language's own marks, as in 1,5 and 1.500."""

import re
from collections.abc import Mapping
from functools import cache
from string import Formatter
from typing import Any


@cache
def _marks(language: str) -> dict[int, str]:
    """Loaded at first use, since Babel's data takes 2 MB a language."""
    from babel.numbers import get_decimal_symbol, get_group_symbol

    return str.maketrans({".": get_decimal_symbol(language), ",": get_group_symbol(language)})


class _Numbers(Formatter):
    def __init__(self, language: str) -> None:
        self._language = language

    def format_field(self, value: object, format_spec: str) -> str:
        english = format(value, format_spec)
        return english.translate(_marks(self._language)) if isinstance(value, int | float) else english


class _Template(str):
    __slots__ = ("numbers",)

    numbers: _Numbers

    def format_map(self, arguments: Mapping[str, Any], /) -> str:  # type: ignore[override]
        return self.numbers.vformat(self, (), arguments)


def with_local_numbers(template: str, language: str) -> str:
    """A template whose `format_map` marks numbers as the language does. One with no format is left alone."""
    if "{" not in template or not re.search(r"\{\w+:", template):
        return template
    local = _Template(template)
    local.numbers = _Numbers(language)
    return local
