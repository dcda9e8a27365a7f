import random

import pytest
from PIL import Image, ImageSequence

from render import animation, spit, spite_malice
from render.palette import FELT, PALETTE, UNUSED_INDEX
from render.scene import Scene, Sprite
from tests.render.images import opened


@pytest.fixture(params=[(spit, "spit_game"), (spite_malice, "spite_game")], ids=["spit", "spite_malice"])
def game(request):
    renderer, positions = request.param
    return renderer, [position.observe(None) for position in request.getfixturevalue(positions)]


def test_a_short_replay_shows_every_position_exactly_and_holds_on_the_last(game):
    renderer, views = game
    gif, durations = opened(renderer.replay(views[:20], four_colour=True)), []
    for frame, view in zip(ImageSequence.Iterator(gif), views[:20], strict=True):
        expected = opened(renderer.picture(view, four_colour=True))
        assert frame.convert("RGB").tobytes() == expected.convert("RGB").tobytes()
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
    assert gif.convert("RGB").tobytes() == opened(renderer.picture(views[-1])).convert("RGB").tobytes()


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
    assert opened(renderer.replay(views[:1])).size == opened(renderer.picture(views[0])).size
    with pytest.raises(ValueError, match="at least one position"):
        renderer.replay([])
