"""The languages that the bot speaks: English, and one for each `.po` file in this folder.

A language is known by its file's name, such as `pt_BR`. The files are compiled in memory at first use.
"""

import gettext
from collections.abc import Mapping, Sequence
from functools import cache, lru_cache, partial
from importlib.resources import files
from importlib.resources.abc import Traversable

from bot.chat.languages.numbers import with_local_numbers
from engine.text import UNTRANSLATED, Catalog, msg_as, translated

ENGLISH = "en"

# Translators: not "English", but your language's own name for itself, as menus show it.
_NAME = msg_as("this language's name", "English")
# Translators: the Discord locales that get this language, with spaces between them, as Discord spells them.
_LOCALES = msg_as("this language's Discord locales", "en-US en-GB")


@cache
def catalogs() -> Mapping[str, Catalog]:
    """Every language's catalog by its code, English first."""
    found = sorted((file for file in files(__name__).iterdir() if file.name.endswith(".po")), key=str)
    return {ENGLISH: UNTRANSLATED} | {file.name.removesuffix(".po"): _Templates(file) for file in found}


def catalog(code: str | None) -> Catalog:
    """English for a code that has no catalog."""
    return catalogs().get(code or ENGLISH, UNTRANSLATED)


def names() -> dict[str, str]:
    """Each language's own name for itself, by its code."""
    return {code: str.__str__(translated(_NAME, each)) for code, each in catalogs().items()}


@cache
def by_locale() -> Mapping[str, str]:
    """The code of the language that each Discord locale gets. Any other gets English."""
    # English comes last, so that a new file which doesn't name its locales yet takes none.
    ordered = reversed(list(catalogs().items()))
    return {locale: code for code, each in ordered for locale in translated(_LOCALES, each).split()}


def chosen(setting: str | None, locale: str | None) -> str:
    """The language that a setting names, else that of a Discord locale, else English."""
    return setting if setting and setting in catalogs() else by_locale().get(locale or "", ENGLISH)


class _Templates:
    """The finished entries of a `.po` file, as a `Catalog`. Any other template stays English."""

    def __init__(self, file: Traversable) -> None:
        # Imported here, since the commands that need no language shouldn't wait for Babel.
        from babel.messages.pofile import read_po

        with file.open("rb") as lines:
            # Where a text is used, and notes to translators, would take a third of the time to read.
            needed = (b"" if line.startswith((b"#:", b"#.")) else line for line in lines)
            entries = read_po(needed, ignore_obsolete=True, abort_invalid=True)
        self._form_for = lru_cache(maxsize=128)(gettext.c2py(entries.plural_expr))
        self._plain: dict[str, str] = {}
        self._in_context: dict[tuple[str, str], str] = {}
        self._plurals: dict[str, Sequence[str]] = {}
        local = partial(with_local_numbers, language=file.name.removesuffix(".po"))
        for entry in entries:
            if entry.fuzzy or not (entry.id and entry.string and all(entry.string)):
                continue
            if not isinstance(entry.id, str):
                self._plurals[entry.id[0]] = [local(form) for form in entry.string]
            elif entry.context:
                self._in_context[entry.context, entry.id] = local(str(entry.string))
            else:
                self._plain[entry.id] = local(str(entry.string))

    def gettext(self, message: str, /) -> str:
        return self._plain.get(message, message)

    def pgettext(self, context: str, message: str, /) -> str:
        return self._in_context.get((context, message), message)

    def ngettext(self, singular: str, plural: str, count: int, /) -> str:
        forms = self._plurals.get(singular)
        return forms[self._form_for(count)] if forms else UNTRANSLATED.ngettext(singular, plural, count)
