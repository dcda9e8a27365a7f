"""What holds for the pictures of every game."""

from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import pairwise

import pytest

from engine.game import Ending, Outcome
from render import spit, spite_malice
from tests.render.images import changed_box, opened


@pytest.fixture(params=[(spit, "spit_game"), (spite_malice, "spite_game")], ids=["spit", "spite_malice"])
def game(request):
    renderer, positions = request.param
    return renderer, [position.observe(0) for position in request.getfixturevalue(positions)]


def test_every_frame_is_a_valid_png_of_one_size_no_wider_than_11_by_7(game):
    renderer, views = game
    renderer.warm_up()
    images = [opened(renderer.picture(view)) for view in views]
    ((width, height),) = {image.size for image in images}
    assert height <= width <= height * 11 / 7
    for image in images:
        assert image.format == "PNG"
        image.verify()


def test_a_png_holds_exactly_the_scene(game):
    renderer, views = game
    scene = renderer.table.scene(views[30])
    assert opened(scene.png()).convert("RGB") == scene.image().convert("RGB")


def test_nothing_is_laid_off_the_table(game):
    renderer, views = game
    for scene in map(renderer.table.scene, views):
        for sprite, x, y in scene.sprites:
            assert 0 <= x <= scene.backdrop.width - sprite.width
            assert 0 <= y <= scene.backdrop.height - sprite.height


def test_every_move_changes_the_picture_and_the_text(game):
    renderer, views = game
    for show in (renderer.picture, renderer.describe):
        shown = list(map(show, views))
        assert all(before != after for before, after in pairwise(shown))


def test_threads_draw_the_same_bytes_as_one_caller(game):
    renderer, views = game

    def draw(view):
        return renderer.picture(view, four_colour=True)

    with ThreadPoolExecutor(4) as pool:
        together = list(pool.map(draw, views[:60]))
    assert together == list(map(draw, views[:60]))


def test_the_four_colour_deck_is_different(game):
    renderer, views = game
    assert changed_box(renderer.picture(views[30]), renderer.picture(views[30], four_colour=True))


def test_each_outcome_has_its_own_picture_and_words(game):
    renderer, views = game
    endings = {
        "Blue wins": Outcome(Ending.LIMIT, 0),
        "Orange wins": Outcome(Ending.LEFT, 1, leaver=0),
        "A tie": Outcome(Ending.LIMIT, None),
        "No result": Outcome(Ending.ABANDONED, None, counts=False),
    }
    ended = {words: replace(views[30], outcome=outcome) for words, outcome in endings.items()}
    assert len({renderer.picture(view) for view in (views[30], *ended.values())}) == 5
    for words, view in ended.items():
        assert renderer.describe(view).startswith(f"Game over. {words}.")


def test_alt_text_fits_discord(game):
    renderer, views = game
    assert max(len(renderer.describe(view)) for view in views) <= 1024
    assert len(renderer.RULES_ALT) <= 1024


def test_the_rules_picture_is_no_wider_than_11_by_7(game):
    image = opened(game[0].rules_picture())
    assert image.height <= image.width <= image.height * 11 / 7
