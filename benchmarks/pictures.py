"""What a frame and a replay cost.

The plain way draws the very same scene as a first attempt would: a new RGB image for each frame, every
shape and text drawn straight on it with ImageDraw, and Pillow's default PNG settings. It keeps its fonts
loaded and doesn't oversample, so its shapes have jagged edges. Both ways draw each view in turn, in one
run, timed in CPU seconds. Only `warm_up` comes before, so sprites first needed in play count against us.
"""

import io
import random
import statistics
import time
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any, NamedTuple, TypeVar

from PIL import Image, ImageDraw
from tqdm import tqdm

from benchmarks.report import heading, row
from engine.spit.rules import SpitPosition
from engine.spite_malice.rules import SpitePosition
from render.pen import Pen
from render.scene import Scene
from render.spit import table as spit
from render.spite_malice import table as spite_malice
from tests.scripted.whole_games import play_spit, play_spite_malice

T = TypeVar("T")

FRAMES = 500
NAMES = ("Zoë Müller", "Computer")
SIX_NAMES = (*NAMES, "Christopher Alexander", "Guadalupe Hernández", "Дмитрий", "Maximiliane von Berg")
MAX_MS, MIN_SPEED_UP, MAX_REPLAY_MB = 3, 10, 4


class Game(NamedTuple):
    title: str
    warm_up: Callable[[], None]
    picture: Callable[[Any], bytes]
    scene: Callable[[Any], Scene]
    replay: Callable[[Sequence[Any]], bytes]
    play: Callable[[int, bool], Sequence[SpitPosition | SpitePosition]]
    max_kb: int = 40


GAMES = (
    Game(
        "Spit",
        spit.warm_up,
        partial(spit.picture, names=NAMES),
        partial(spit.scene, names=NAMES),
        partial(spit.replay, names=NAMES),
        play_spit,
    ),
    Game(
        "Spite & Malice",
        spite_malice.warm_up,
        partial(spite_malice.picture, names=NAMES),
        partial(spite_malice.scene, names=NAMES),
        partial(spite_malice.replay, names=NAMES),
        play_spite_malice,
    ),
    Game(
        "Spite & Malice for six",
        spite_malice.warm_up,
        partial(spite_malice.picture, names=SIX_NAMES),
        partial(spite_malice.scene, names=SIX_NAMES),
        partial(spite_malice.replay, names=SIX_NAMES),
        partial(play_spite_malice, seats=6),
        max_kb=60,
    ),
)


def draw_plainly(scene: Scene) -> bytes:
    backdrop = scene.backdrop
    image = Image.new("RGB", (backdrop.width, backdrop.height), backdrop.on)
    draw = ImageDraw.Draw(image)
    for sprite, x, y in [(backdrop, 0, 0), *scene.sprites]:
        sprite.paint(Pen(draw, x, y))
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()


def timed(work: Callable[..., T], *arguments: Any) -> tuple[float, T]:
    """The milliseconds of CPU that the work took, and its result."""
    start = time.process_time()
    result = work(*arguments)
    return (time.process_time() - start) * 1000, result


def frame_rows(game: Game) -> list[str]:
    warm_up, _ = timed(game.warm_up)
    played = [position.observe(seed % 2) for seed in range(10) for position in game.play(seed, False)]
    views = random.Random(0).sample(played, FRAMES)
    ours, plain = [], []
    for view in tqdm(views, desc=f"{game.title}: frames", leave=False):
        ours.append(timed(game.picture, view))
        plain.append(timed(lambda view: draw_plainly(game.scene(view)), view))
    ms, plain_ms = (statistics.median(ms for ms, _ in way) for way in (ours, plain))
    kb, plain_kb = (statistics.median(len(png) for _, png in way) / 1000 for way in (ours, plain))
    slow = statistics.quantiles((ms for ms, _ in ours), n=100)[-1]
    speed_up = plain_ms / ms
    return [
        row(game.title, "Warm-up", f"{warm_up:.0f} ms", "", ""),
        row(game.title, "Frame, median", f"{ms:.2f} ms", f"≤ {MAX_MS} ms", ms <= MAX_MS),
        row(game.title, "Frame, 99th percentile", f"{slow:.2f} ms", "", ""),
        row(game.title, "Frame size, median", f"{kb:.1f} kB", f"≤ {game.max_kb} kB", kb <= game.max_kb),
        row(game.title, "Drawn plainly, median", f"{plain_ms:.1f} ms, {plain_kb:.1f} kB", "", ""),
        row(game.title, "Plain ÷ ours", f"{speed_up:.1f}×", f"≥ {MIN_SPEED_UP}×", speed_up >= MIN_SPEED_UP),
    ]


def replay_rows(game: Game) -> list[str]:
    ordinary = sorted((game.play(seed, False) for seed in range(9)), key=len)[4]
    longest = max((game.play(seed, True) for seed in range(20)), key=len)
    rows = []
    for positions in tqdm((ordinary, longest), desc=f"{game.title}: replays", leave=False):
        ms, gif = timed(game.replay, [position.observe(None) for position in positions])
        frames, mb = getattr(Image.open(io.BytesIO(gif)), "n_frames", 1), len(gif) / 1e6
        result = f"{mb:.2f} MB, {frames} frames, {ms / 1000:.1f} s"
        measure = f"Replay, {len(positions) - 1} moves"
        rows.append(row(game.title, measure, result, "< 4 MB", mb < MAX_REPLAY_MB))
    return rows


def main() -> None:
    rows = [line for game in GAMES for line in (*frame_rows(game), *replay_rows(game))]
    print(heading("Game", "Measure", "Result", "Goal", "Met"), *rows, sep="\n")


if __name__ == "__main__":
    main()
