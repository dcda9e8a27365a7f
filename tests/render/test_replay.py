import random
from dataclasses import replace
from itertools import groupby

import pytest
from PIL import Image, ImageSequence

from render import animation, spit, spite_malice
from render.palette import FELT, PALETTE, UNUSED_INDEX
from render.scene import Scene, Sprite
from tests.render.images import opened
from tests.scripted.whole_games import play_spite_malice

NAMES = ("Ann", "Computer")


def table_of(frame):
    return frame.crop((0, 0, frame.width, frame.height - animation.CAPTION_HEIGHT)).convert("RGB")


def captions_of(gif):
    """The pixels under the table, frame by frame."""
    box = (0, gif.height - animation.CAPTION_HEIGHT, gif.width, gif.height)
    return [frame.crop(box).convert("RGB").tobytes() for frame in ImageSequence.Iterator(gif)]


@pytest.fixture(params=[(spit, "spit_game"), (spite_malice, "spite_game")], ids=["spit", "spite_malice"])
def game(request):
    renderer, positions = request.param
    return renderer, [position.observe(None) for position in request.getfixturevalue(positions)]


def test_a_short_replay_shows_every_position_exactly_and_holds_on_the_last(game):
    renderer, views = game
    gif, durations = opened(renderer.replay(views[:20], four_colour=True, names=NAMES)), []
    for frame, view in zip(ImageSequence.Iterator(gif), views[:20], strict=True):
        expected = opened(renderer.picture(view, four_colour=True, names=NAMES))
        assert table_of(frame).tobytes() == expected.convert("RGB").tobytes()
        durations.append(frame.info["duration"])
    assert min(durations) >= 400
    assert durations[-1] > max(durations[:-1])


def test_a_huge_replay_is_under_4_mb_and_ends_on_the_last_position(game):
    renderer, views = game
    data = renderer.replay([*random.Random(0).choices(views, k=3000), views[-1]])
    assert len(data) < 4_000_000
    gif = opened(data)
    assert gif.n_frames > 50
    gif.seek(gif.n_frames - 1)
    assert table_of(gif).tobytes() == opened(renderer.picture(views[-1])).convert("RGB").tobytes()


def test_a_spit_replay_says_which_race_it_is(spit_game):
    views = [replace(spit_game[9].observe(), race=race) for race in (1, 1, 2, 3, 3)]
    assert [len(list(same)) for _, same in groupby(captions_of(opened(spit.replay(views))))] == [2, 1, 2]


def test_every_turn_can_be_found_in_a_replay_that_leaves_frames_out(monkeypatch):
    views = [position.observe(None) for position in play_spite_malice(1, endless=True)[:150]]
    turns = len({view.turn for view in views})
    monkeypatch.setattr(animation, "MAX_FRAMES", turns + 5)
    captions = captions_of(opened(spite_malice.replay(views)))
    assert len(captions) < len(views) / 2
    assert len(set(captions)) == turns


def test_more_captions_than_frames_are_thinned_evenly(monkeypatch):
    monkeypatch.setattr(animation, "MAX_FRAMES", 11)
    drawn, blank = [], Scene(Sprite(200, 9, FELT, lambda pen: None))
    animation.gif(range(101), lambda view: drawn.append(view) or blank, lambda _: 500, str)
    assert drawn == list(range(0, 101, 10))


def test_even_noise_stays_under_4_mb():
    class Noise(Scene):
        def image(self):
            pixels = chance.randbytes(720 * 576).translate(bytes(each % UNUSED_INDEX for each in range(256)))
            image = Image.frombytes("P", (720, 576), pixels)
            image.putpalette(PALETTE)
            return image

    chance, scene = random.Random(0), Noise(Sprite(720, 576, FELT, lambda pen: None))
    assert len(animation.gif(range(3000), lambda _: scene, lambda _: 500)) < 4_000_000


def test_a_game_with_no_moves_has_a_replay_but_no_game_has_none(game):
    renderer, views = game
    assert table_of(opened(renderer.replay(views[:1]))).size == opened(renderer.picture(views[0])).size
    with pytest.raises(ValueError, match="at least one position"):
        renderer.replay([])
