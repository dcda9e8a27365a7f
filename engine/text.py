"""Words for a player: an English `str` that remembers how it was made, so that it can be translated later.

Write `msg("{card} doesn't fit.", card=card)`, or `msg_plural` where a number changes the words. Templates
are literals, so that `pybabel extract -k msg -k msg_plural:1,2` finds them, and have named placeholders only.

`+`, `join` and f-strings give a plain `str`, which stays English. To combine texts, pass one as an argument
of another, or use `joined`.
"""

from collections.abc import Iterable, Mapping
from functools import reduce
from typing import Protocol, Self


class Catalog(Protocol):
    """One language's templates, such as a `gettext.GNUTranslations`."""

    def gettext(self, message: str, /) -> str: ...

    def ngettext(self, singular: str, plural: str, count: int, /) -> str: ...


class Text(str):
    """A template filled in with its arguments. It compares, prints and is stored as that English string."""

    template: str
    arguments: Mapping[str, object]
    """Values for the placeholders. Any of them may be a `Text` too."""
    plural: tuple[str, int] | None
    """The template for a count other than one, and the count."""

    def __new__(
        cls, template: str, arguments: Mapping[str, object], plural: tuple[str, int] | None = None
    ) -> Self:
        english = plural[0] if plural and plural[1] != 1 else template
        text = super().__new__(cls, english.format_map(arguments))
        text.template, text.arguments, text.plural = template, arguments, plural
        return text

    def __reduce__(self) -> tuple[type[Self], tuple[object, ...]]:
        return type(self), (self.template, self.arguments, self.plural)


def msg(template: str, /, **arguments: object) -> Text:
    """Marks a template for translation, and fills it in."""
    return Text(template, arguments)


def msg_plural(singular: str, plural: str, count: int, /, **arguments: object) -> Text:
    """Like `msg`, for words that depend on a number. The templates get it as `{count}`."""
    return Text(singular, {**arguments, "count": count}, (plural, count))


def joined(separator: str, parts: Iterable[str]) -> str:
    """Like `separator.join(parts)` for at least one part, but each part can still be translated."""
    return reduce(lambda a, b: Text("{a}{separator}{b}", {"a": a, "separator": separator, "b": b}), parts)


def translated(words: str, catalog: Catalog) -> str:
    """The words in the catalog's language. A plain `str`, such as a player's name, is left as it is."""
    if not isinstance(words, Text):
        return words
    template = (
        catalog.ngettext(words.template, *words.plural) if words.plural else catalog.gettext(words.template)
    )
    return template.format_map(
        {
            name: translated(value, catalog) if isinstance(value, Text) else value
            for name, value in words.arguments.items()
        }
    )
