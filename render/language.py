"""The language of the picture that is being drawn, or of the alt text that is being written.

Whoever sends a picture draws it inside `speaking`, so no drawing function takes a language. Those functions
call `tr` or `say` before they make a sprite, so that sprites are cached by the words that they show.
"""

from collections.abc import Callable
from contextvars import ContextVar
from typing import TypeVar

from engine.text import UNTRANSLATED, Catalog, Text, composed, translated

T = TypeVar("T")

_catalog: ContextVar[Catalog] = ContextVar("catalog", default=UNTRANSLATED)


def speaking(catalog: Catalog, work: Callable[[], T]) -> T:
    """Do the work in that language."""
    before = _catalog.set(catalog)
    try:
        return work()
    finally:
        _catalog.reset(before)


def current() -> Catalog:
    """The language being spoken, as the key of a cache."""
    return _catalog.get()


def say(words: str) -> str:
    """A `Text` in the language being spoken."""
    return translated(words, _catalog.get())


def tr(template: str, /, **arguments: object) -> str:
    """`say(msg(...))` for plain arguments, at a third of the cost."""
    return _catalog.get().gettext(template).format_map(arguments)


def tr_as(context: str, template: str, /, **arguments: object) -> str:
    return _catalog.get().pgettext(context, template).format_map(arguments)


def tr_plural(singular: str, plural: str, count: int, /, **arguments: object) -> str:
    return _catalog.get().ngettext(singular, plural, count).format_map({"count": count, **arguments})


def retold(tell: Callable[[], str]) -> Text:
    """What `tell` says, as a text that it says again in any language that is asked for."""
    return composed(lambda catalog: speaking(catalog, tell), _catalog.get())
