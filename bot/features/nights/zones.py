"""Finding a time zone by the name of its city or its country."""

import unicodedata
from functools import cache

from bot.chat import languages
from bot.chat.markup import cut, plain
from bot.chat.refusal import Refusal
from bot.features.nights.times import SEPARATOR
from engine.text import msg

UTC = "UTC"


def _folded(name: str) -> str:
    """Only its letters and digits, without case or accents."""
    return "".join(filter(str.isalnum, unicodedata.normalize("NFKD", name.casefold())))


@cache
def places(language: str) -> dict[str, tuple[str, str]]:
    """Each zone's city and country in that language, by its IANA name."""
    from babel import Locale  # Imported late, as most starts name no zone.
    from babel.core import get_global
    from babel.dates import get_timezone_location

    countries = Locale.parse(language).territories
    return {
        zone: (get_timezone_location(zone, language, return_city=True), countries[country])
        for zone, country in get_global("zone_territories").items()
        if country in countries and not zone.startswith("Etc/")
    } | {UTC: (UTC, "GMT")}


def matching(typed: str, language: str, *, whole: bool = False) -> list[str]:
    """The zones with a name that is this, then with one that begins with it, then with one that has it."""
    wanted, found = _folded(typed.partition(SEPARATOR)[0]), []
    for zone, place in places(language).items():
        names = [_folded(each) for each in (zone, *place, *places(languages.ENGLISH)[zone])]
        if wanted in names or (not whole and any(wanted in each for each in names)):
            found.append(
                (wanted not in names, not any(each.startswith(wanted) for each in names), place, zone)
            )
    return [zone for *_, zone in sorted(found)]


def read_zone(typed: str, language: str) -> str:
    """The IANA name. Raises `Refusal` unless exactly one zone is meant."""
    found = matching(typed, language, whole=True)
    if len(found) != 1:
        raise Refusal(
            msg(
                "Which time zone is “{typed}”? In `time_zone`, type your capital or a large city nearby, "
                "and pick it from the list.",
                typed=plain(cut(typed, 30)),
            )
        )
    return found[0]
