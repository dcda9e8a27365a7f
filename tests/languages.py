"""A pseudo-language, in which every extracted template is spelled in Greek letters."""

import re
from functools import cache

from bot.chat import languages
from bot.chat.languages import upkeep

OTHERS = [code for code in languages.catalogs() if code != languages.ENGLISH]
PSEUDO = PSEUDO_LOCALE = "el"

_GREEK = str.maketrans(
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ",
    "αβψδεφγηιξκλμνοπθρστυωςχυζΑΒΨΔΕΦΓΗΙΞΚΛΜΝΟΠΘΡΣΤΥΩΩΧΥΖ",
)
_KEPT = re.compile(r"(\{[^{}]*\}|`[^`]*`|<[^<>]*>)")
_NOT_WORDS = re.compile(r"`[^`]*`|<[^<>]*>|https?://\S+")


@cache
def template():
    return upkeep.extracted()


class Pseudo:
    def pgettext(self, context, message):
        if template().get(message, context) is None:
            return message
        return self._spelled(message)

    def gettext(self, message):
        return self.pgettext(None, message)

    def ngettext(self, singular, plural, count):
        message = singular if count == 1 else plural
        return message if template().get(singular) is None else self._spelled(message)

    @staticmethod
    def _spelled(message):
        parts = _KEPT.split(message)
        return "".join(part if at % 2 else part.translate(_GREEK) for at, part in enumerate(parts))


def add_pseudo(monkeypatch):
    catalogs = {**languages.catalogs(), PSEUDO: Pseudo()}
    by_locale = {**languages.by_locale(), PSEUDO_LOCALE: PSEUDO}
    monkeypatch.setattr(languages, "catalogs", lambda: catalogs)
    monkeypatch.setattr(languages, "by_locale", lambda: by_locale)


def english_in(text):
    """The words of two or more Latin letters, outside of code, mentions and links."""
    return set(re.findall(r"[^\W\d_Ͱ-Ͽ]{2,}", _NOT_WORDS.sub(" ", text)))
