import pytest

from render.chart import rating_chart
from render.palette import BLUE_LIGHT
from tests.render.images import changed_box, opened

NOW = 1_800_000_000.0
HISTORIES = {
    "two points": [(NOW, 1000), (NOW + 60, 1016)],
    "equal times": [(NOW, 1000), (NOW, 984), (NOW, 1001)],
    "flat": [(NOW + day * 86_400, 1000) for day in range(9)],
    "below zero": [(NOW, 10), (NOW + 1, -6)],
    "thousands": [(NOW + game * 600, 1000 + game * 37 % 300) for game in range(5000)],
}


@pytest.mark.parametrize("history", HISTORIES.values(), ids=HISTORIES)
def test_the_line_crosses_the_chart(history):
    image = opened(rating_chart({"Spit": history})).convert("RGB")
    assert image.height <= image.width <= image.height * 11 / 7
    for x in (120, 400, 660):
        column = (image.getpixel((x, y)) for y in range(60, image.height))
        assert any(max(abs(a - b) for a, b in zip(pixel, BLUE_LIGHT, strict=True)) < 9 for pixel in column)


def test_one_point_is_drawn_and_a_game_without_any_is_left_out():
    one = rating_chart({"Spit": [(NOW, 1000)]})
    assert one == rating_chart({"Spite & Malice": [], "Spit": [(NOW, 1000)]})
    assert changed_box(one, rating_chart({}))


def test_each_game_has_its_own_panel():
    first = rating_chart({"Spit": HISTORIES["flat"], "Spite & Malice": HISTORIES["flat"]})
    second = rating_chart({"Spit": HISTORIES["flat"], "Spite & Malice": HISTORIES["two points"]})
    assert changed_box(first, second)[1] > opened(first).height / 2


def test_one_peak_among_thousands_of_points_shows():
    history = [(NOW + game, 1100 if game == 0 else 1000) for game in range(5000)]
    peaked = [*history[:2503], (NOW + 2503, 1090), *history[2504:]]
    _, top, _, bottom = changed_box(rating_chart({"Spit": history}), rating_chart({"Spit": peaked}))
    assert bottom - top > 150
