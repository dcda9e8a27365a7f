"""What holds for the pictures of every game."""

import math
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import pairwise
from unittest.mock import Mock

import pytest
from PIL import Image, ImageChops, ImageFilter

from engine.cards import pile
from engine.game import Ending, Outcome
from render import palette, spit, spite_malice
from render.art import faces, labels
from render.pen import Pen
from render.seats import LOOKS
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
    for scene in (renderer.table.scene(view, names=("W" * 32, "Ệ" * 32)) for view in views):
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


def test_each_name_is_drawn_on_its_own_side(game):
    renderer, views = game
    both = renderer.picture(views[30], names=("Ann", "Bo"))
    first, second = (
        changed_box(both, renderer.picture(views[30], names=names))
        for names in (("Zoë", "Bo"), ("Ann", "Zoë"))
    )
    for box, look in zip((first, second), LOOKS[:2], strict=True):
        around = opened(both).convert("RGB").crop((box[0] - 20, box[1] - 20, box[2] + 20, box[3] + 20))
        assert any(math.dist(colour, look.dark) < 9 for _, colour in around.getcolors())


@pytest.mark.parametrize("winner", [0, 1])
def test_the_winner_is_named(game, winner):
    renderer, views = game
    view, names = replace(views[30], outcome=Outcome(Ending.LIMIT, winner)), ("Ann", "{name} %s")
    assert renderer.describe(view, names).startswith(f"Game over. {names[winner]} wins.")
    pen = Mock(spec=Pen)
    for sprite, _, _ in renderer.table.scene(view, names=names).sprites:
        sprite.paint(pen)
    assert f"{names[winner]} wins" in [call.args[2] for call in pen.text.call_args_list]


def test_names_that_cannot_be_drawn_are_colours_in_the_picture_and_themselves_in_its_text(game):
    renderer, views = game
    names = ("さくら", "ليلى")
    assert renderer.picture(views[30], names=names) == renderer.picture(views[30])
    expected = renderer.describe(views[30]).replace("Blue", names[0]).replace("Orange", names[1])
    assert renderer.describe(views[30], names) == expected


def test_names_never_push_out_the_sprites_that_all_games_share(game):
    renderer, views = game
    caches = (faces.face, faces.strip, faces.token, labels.words, labels.badge)
    renderer.table.scene(views[30]), renderer.table.scene(views[-1])
    misses = [cache.cache_info().misses for cache in caches]
    for number in range(1100):
        renderer.table.scene(views[30 if number % 20 else -1], names=(f"A{number}", f"B{number}"))
    assert [cache.cache_info().misses for cache in caches] == misses
    assert labels.player.cache_info().currsize <= 1024


def test_red_is_never_on_blue(game):
    def where(image, *colours):
        wanted = [any(math.dist(shade, colour) < 9 for colour in colours) for shade in palette.SHADES]
        return Image.frombytes("L", image.size, image.tobytes()).point(
            [255 * each for each in wanted] + [0] * (256 - len(wanted))
        )

    renderer, views = game
    if renderer is spite_malice:  # the longest hold piles reach the edge of their place
        areas = tuple(area._replace(holds=(pile("9♥") * 9,) * 4) for area in views[0].areas)
        views = [*views[:10], replace(views[0], areas=areas), *views[10:]]
    for image in (renderer.table.scene(view).image() for view in views[10::20]):
        near_red = where(image, palette.RED).filter(ImageFilter.BoxBlur(1))
        trays = where(image, palette.BLUE, palette.BLUE_DARK)
        assert near_red.getbbox()
        assert ImageChops.darker(near_red, trays).getbbox() is None


def test_alt_text_fits_discord(game):
    renderer, views = game
    assert max(len(renderer.describe(view, ("A" * 32, "B" * 32))) for view in views) <= 1024
    assert len(renderer.RULES_ALT) <= 1024


def test_the_rules_picture_is_no_wider_than_11_by_7(game):
    image = opened(game[0].rules_picture())
    assert image.height <= image.width <= image.height * 11 / 7
