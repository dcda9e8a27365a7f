from datetime import date

import pytest

from bot.chat import languages
from bot.chat.languages.dates import date_text, month_text
from engine.text import translated


@pytest.mark.parametrize(
    ("code", "month", "day"),
    [
        ("en", "March 2027", "March 3, 2027"),
        ("de", "März 2027", "3. März 2027"),
        ("es", "marzo de 2027", "3 de marzo de 2027"),
        ("fr", "mars 2027", "3 mars 2027"),
        ("pt_BR", "março de 2027", "3 de março de 2027"),
    ],
)
def test_dates_are_written_as_the_readers_language_writes_them(code, month, day):
    catalog = languages.catalog(code)
    assert translated(month_text(2027, 3), catalog) == month
    assert translated(date_text(date(2027, 3, 3)), catalog) == day
