"""The languages that the bot speaks: English, and one for each `.po` file in this folder.

A language is known by its file's name, such as `pt_BR`. The files are compiled in memory at first use.
"""

import gettext
import io
from collections.abc import Mapping
from functools import cache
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
    return {ENGLISH: UNTRANSLATED} | {file.name.removesuffix(".po"): _Translations(file) for file in found}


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


class _Translations(gettext.GNUTranslations):
    """The finished entries of a `.po` file, compiled by Babel. Any other template stays English."""

    _catalog: dict[object, str]

    def __init__(self, file: Traversable) -> None:
        # Imported here, since the commands that need no language shouldn't wait for Babel.
        from babel.messages.mofile import write_mo
        from babel.messages.pofile import read_po

        compiled = io.BytesIO()
        with file.open("rb") as lines:
            # Where a text is used, and notes to translators, would take a third of the time to read.
            needed = (b"" if line.startswith((b"#:", b"#.")) else line for line in lines)
            write_mo(compiled, read_po(needed, ignore_obsolete=True, abort_invalid=True))
        compiled.seek(0)
        super().__init__(compiled)
        language = file.name.removesuffix(".po")
        self._catalog = {key: with_local_numbers(words, language) for key, words in self._catalog.items()}
