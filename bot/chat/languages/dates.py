"""Dates as each language writes them."""

import datetime

from bot.chat import languages
from engine.text import Catalog, Text, composed


def month_text(year: int, month: int) -> Text:
    """Such as "March 2027", or "marzo de 2027" for a Spanish reader."""
    from babel.dates import format_skeleton  # Imported late, as most starts show no date.

    first = datetime.date(year, month, 1)
    return composed(lambda catalog: format_skeleton("yMMMM", first, locale=_language(catalog)))


def date_text(date: datetime.date) -> Text:
    """Such as "March 3, 2027", or "3. März 2027" for a German reader."""
    from babel.dates import format_date

    return composed(lambda catalog: format_date(date, "long", locale=_language(catalog)))


def _language(catalog: Catalog) -> str:
    return next((code for code, each in languages.catalogs().items() if each is catalog), languages.ENGLISH)
