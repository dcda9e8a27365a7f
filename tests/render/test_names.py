import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from render import font
from render.names import WIDTH, for_picture, in_alt_text

DRAWN = {
    "Zoë Ñúñez": "Zoë Ñúñez",
    "Zoe\u0308": "Zoë",
    "Nguyễn": "Nguyễn",
    "Дмитрий": "Дмитрий",
    "Ελένη": "Ελένη",
    "@everyone": "@everyone",
    "**{name}**": "**{name}**",
    "🎉 Ann ❤\ufe0f": "Ann",
    "Ann🎉Lee": "Ann Lee",
    "\U0001d4d0\U0001d4f7\U0001d4f7": "Ann",
    "\u202eAnn\nLee\0": "Ann Lee",
    "Christopher Alexander the Great!": "Christopher…",
}
UNDRAWABLE = [
    "さくら",
    "ليلى",
    "Ann 李",
    "🎉🎉",
    "👩\u200d🚀",
    "\0\x1b",
    "Z\u0337\u0322\u0321a\u0336",
    " ",
    "",
    "\u3164",
]


def told(names):
    return in_alt_text("|".join, names)


@pytest.mark.parametrize(("raw", "drawn"), DRAWN.items(), ids=ascii)
def test_a_name_is_drawn_as_plain_letters(raw, drawn):
    assert for_picture([raw, "Bo"]) == (drawn, "Bo")


@pytest.mark.parametrize("raw", UNDRAWABLE, ids=ascii)
def test_a_name_that_cannot_be_drawn_is_its_seats_colour(raw):
    assert for_picture([raw, raw]) == ("Blue", "Orange")


@pytest.mark.parametrize(
    ("raw", "drawn"),
    [
        (("Ann", "ANN 🎉"), ("Blue Ann", "Orange ANN")),
        (("Orange", "さくら"), ("Blue", "Orange")),
        (("Ann", "blue"), ("Ann", "Orange")),
    ],
)
def test_neither_player_can_be_taken_for_the_other(raw, drawn):
    assert for_picture(raw) == drawn


def test_long_names_that_differ_only_at_the_end_are_told_apart():
    first, second = for_picture(["Christopher Alexander 1", "Christopher Alexander 2"])
    assert first.startswith("Blue Chr")
    assert second.startswith("Orange Chr")


def test_alt_text_keeps_any_script_on_one_line():
    assert told(["さくら\n🎉", "\u202e\u3164"]) == "さくら 🎉|Orange"
    assert told(["A" * 32, "B" * 32]) == f"{'A' * 32}|{'B' * 32}"
    assert told(["Ann", "Ann"]) == "Blue Ann|Orange Ann"


@settings(derandomize=True, deadline=None, database=None, max_examples=150)
@given(st.lists(st.text(st.characters() | st.sampled_from("Ann Wé"), max_size=40), min_size=2, max_size=2))
def test_any_two_names_can_be_drawn_and_told_apart(names):
    first, second = for_picture(names)
    assert first != second
    for name in (first, second):
        assert 0 < font.width(name, 1) <= WIDTH
        assert all(map(font.can_draw, name))
