"""Words for a player: an English `str` that remembers how it was made, so that it can be translated later.

Write `msg("{card} doesn't fit.", card=card)`, `msg_plural` where a number changes the words, or `msg_as`
where the English has several meanings. Templates are literals, so that `make catalogs` finds them, and have
named placeholders only. A comment that begins "Translators:" on the line above goes into the catalogs.

`+`, `join` and f-strings give a plain `str`, which stays English. To combine texts, pass one as an argument
of another, or use `joined`.
"""

from collections.abc import Callable, Hashable, Iterable, Mapping
from typing import Protocol, Self


class Catalog(Hashable, Protocol):
    """One language's templates, such as a `gettext.GNUTranslations`."""

    def gettext(self, message: str, /) -> str: ...

    def ngettext(self, singular: str, plural: str, count: int, /) -> str: ...

    def pgettext(self, context: str, message: str, /) -> str: ...


class _English:
    def gettext(self, message: str, /) -> str:
        return message

    def ngettext(self, singular: str, plural: str, count: int, /) -> str:
        return singular if count == 1 else plural

    def pgettext(self, context: str, message: str, /) -> str:
        return message


UNTRANSLATED: Catalog = _English()


class Text(str):
    """A template filled in with its arguments. It compares, prints and is stored as that English string."""

    __slots__ = ("arguments", "context", "plural", "template")

    template: str
    arguments: Mapping[str, object]
    """Values for the placeholders. Any of them may be a `Text` too."""
    plural: tuple[str, int] | None
    """The template for a count other than one, and the count."""
    context: str | None
    """Which meaning of the template is meant."""

    def __new__(
        cls, template: str, arguments: Mapping[str, object], plural: tuple[str, int] | None = None
    ) -> Self:
        english = plural[0] if plural and plural[1] != 1 else template
        text = str.__new__(cls, english.format_map(arguments))
        text.template, text.arguments, text.plural, text.context = template, arguments, plural, None
        return text

    def __str__(self) -> str:
        """Itself, so that `str` of an exception made from a text can still be translated."""
        return self

    def __reduce__(self) -> tuple[object, ...]:
        return str.__new__, (type(self), str.__str__(self)), self.__getstate__()

    def told_in(self, catalog: Catalog) -> str:
        if self.plural:
            template = catalog.ngettext(self.template, *self.plural)
        elif self.context:
            template = catalog.pgettext(self.context, self.template)
        else:
            template = catalog.gettext(self.template)
        if "{" not in template:
            return template
        told = {}
        for name, value in self.arguments.items():  # on every frame, where a comprehension costs a call
            told[name] = value.told_in(catalog) if isinstance(value, Text) else value
        return template.format_map(told)


class _Joined(Text):
    __slots__ = ("parts", "separator")

    separator: str
    parts: tuple[str, ...]

    def told_in(self, catalog: Catalog) -> str:
        parts = [part.told_in(catalog) if isinstance(part, Text) else part for part in self.parts]
        return translated(self.separator, catalog).join(parts)


class _Composed(Text):
    __slots__ = ("compose", "made_in")

    compose: Callable[[Catalog], str]
    made_in: Catalog

    def told_in(self, catalog: Catalog) -> str:
        return self if catalog is self.made_in else self.compose(catalog)


def msg(template: str, /, **arguments: object) -> Text:
    """Marks a template for translation, and fills it in."""
    text = str.__new__(Text, template.format_map(arguments))  # twice as fast as calling `Text`
    text.template, text.arguments, text.plural, text.context = template, arguments, None, None
    return text


def msg_plural(singular: str, plural: str, count: int, /, **arguments: object) -> Text:
    """Like `msg`, for words that depend on a number. The templates get it as `{count}`."""
    return Text(singular, {**arguments, "count": count}, (plural, count))


def msg_as(context: str, template: str, /, **arguments: object) -> Text:
    """Like `msg`, for English with several meanings: ``msg_as("which center", "left")``."""
    text = Text(template, arguments)
    text.context = context
    return text


def joined(separator: str, parts: Iterable[str]) -> str:
    """Like `separator.join(parts)`, but each part can still be translated."""
    parts = tuple(parts)
    if len(parts) == 1:
        return parts[0]
    text = str.__new__(_Joined, separator.join(parts))
    text.separator, text.parts = separator, parts
    return text


def composed(compose: Callable[[Catalog], str], catalog: Catalog = UNTRANSLATED) -> Text:
    """Words that a function makes afresh for each language, for instance to pad, cut or split them.

    A caller who knows the reader's `catalog` saves making them in English first. They are then never English.
    """
    text = str.__new__(_Composed, compose(catalog))
    text.compose, text.made_in = compose, catalog
    return text


def translated(words: str, catalog: Catalog) -> str:
    """The words in the catalog's language. A plain `str`, such as a player's name, is left as it is."""
    return words.told_in(catalog) if isinstance(words, Text) and catalog is not UNTRANSLATED else words
