"""Finding a time zone by its city, its country, or what people call it."""

import unicodedata
from functools import cache

from bot.chat import languages
from bot.chat.markup import cut, plain
from bot.chat.refusal import Refusal
from bot.features.nights.times import SEPARATOR
from engine.text import msg

UTC = "UTC"

COMMON = {
    "America/New_York": "US, USA, Eastern, ET, EST, EDT, NYC, Washington, Boston, Miami",
    "America/Chicago": "US, USA, Central, CT, CST, CDT, Dallas, Houston",
    "America/Denver": "US, USA, Mountain, MT, MST, MDT",
    "America/Phoenix": "US, USA, MST, Arizona",
    "America/Los_Angeles": "US, USA, Pacific, PT, PST, PDT, California, San Francisco, Seattle",
    "America/Toronto": "Montreal, Ottawa",
    "America/Vancouver": "",
    "America/Mexico_City": "CDMX, CST",
    "America/Sao_Paulo": "BRT, Brasília, Rio de Janeiro",
    "Europe/London": "UK, Britain, England, Scotland, GMT, BST",
    "Europe/Lisbon": "Porto",
    "Europe/Madrid": "Barcelona",
    "Europe/Paris": "",
    "Europe/Berlin": "CET, CEST, MEZ, MESZ, Hamburg, Munich, München",
    "Asia/Kolkata": "IST, Delhi, New Delhi, Mumbai",
    "Asia/Shanghai": "Beijing",
    "Asia/Tokyo": "JST",
    "Australia/Perth": "AWST",
    "Australia/Sydney": "AEST, AEDT, Canberra",
    "Australia/Brisbane": "AEST",
    "Pacific/Auckland": "Wellington",
    UTC: "",
}
"""The zones that are offered first, with names that Babel lacks. A name that several have gets a question."""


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
        if country in countries and "/" in zone and not zone.startswith("Etc/")
    } | {UTC: (UTC, "GMT")}


@cache
def _names(language: str) -> dict[str, set[str]]:
    """All that each zone is found by."""
    english = places(languages.ENGLISH)
    return {
        zone: set(map(_folded, (zone, *place, *english[zone], *COMMON.get(zone, "").split(",")))) - {""}
        for zone, place in places(language).items()
    }


def matching(typed: str, language: str) -> list[str]:
    """The zones with a name that is this, then with one that begins with it, then with one that has it."""
    wanted, names = _folded(typed.partition(SEPARATOR)[0]), _names(language)

    def order(zone: str) -> tuple[object, ...]:
        begins = any(each.startswith(wanted) for each in names[zone])
        return wanted not in names[zone], not begins, zone not in COMMON, places(language)[zone]

    return sorted((zone for zone in names if any(wanted in each for each in names[zone])), key=order)


def _named(typed: str, language: str) -> list[str]:
    wanted = _folded(typed.partition(SEPARATOR)[0].lower().removesuffix(" time"))
    return [zone for zone, names in _names(language).items() if wanted in names]


def split_off_zone(typed: str, language: str) -> tuple[str, str]:
    """A time such as `8pm EST` as `8pm` and `EST`. The second is empty unless it ends in a zone's name."""
    words = typed.partition(SEPARATOR)[0].split()
    for first in range(1, len(words)):
        if _named(name := " ".join(words[first:]), language):
            return " ".join(words[:first]), name
    return typed, ""


def read_zone(typed: str, language: str) -> str:
    """The IANA name. Of a country's zones, its one common zone will do. Raises `Refusal` if in doubt."""
    named = _named(typed, language)
    found = [zone for zone in named if zone in COMMON] or named
    if len(found) != 1:
        raise Refusal(
            msg(
                "Which time zone is “{typed}”? In `time_zone`, type your capital or a large city nearby, "
                "and pick it from the list.",
                typed=plain(cut(typed, 30)),
            )
        )
    return found[0]
