"""What translation adds to a frame. `python -m benchmarks.languages 50` is a quick run.

A frame here is all that one edit takes: composing the board, drawing its picture and laying it out as JSON.
The baseline is the same code with the functions of `engine/text.py` swapped for plain formatting, which is
what a bot with no languages would do. Each position is framed in every way in turn, timed in CPU seconds,
after a round that draws its sprites.
"""

import random
import statistics
import sys
import time
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from typing import Any

from tqdm import tqdm

from benchmarks.report import heading, row
from bot.chat import languages
from bot.chat.clock import Moment, RealClock
from bot.chat.layout import Layout
from bot.games import GAMES
from bot.table.game import Game
from bot.table.local_game import LocalGame
from bot.table.messages.table_frames import table_frame
from bot.table.records import GameRecord, Place, Player, Stage
from bot.table.state import GameState
from engine import text
from engine.match import Match
from render import scene
from tests.scripted.whole_games import play_spit, play_spite_malice
from tests.tables import set_match

FRAMES = 1000
MOST_EXTRA = 0.05
BASELINE = "no languages"

_PLAIN: dict[Any, Any] = {
    text.Text.__new__: lambda cls, template, arguments, plural=None: template.format_map(arguments),
    text.msg: lambda template, /, **arguments: template.format_map(arguments),
    text.msg_as: lambda context, template, /, **arguments: template.format_map(arguments),
    text.msg_plural: lambda one, many, count, /, **more: (one if count == 1 else many).format(
        count=count, **more
    ),
    text.joined: lambda separator, parts: separator.join(parts),
    text.composed: lambda compose, catalog: compose(catalog),
    text.translated: lambda words, catalog: words,
}


@contextmanager
def without_languages() -> Iterator[None]:
    """Swaps the functions' code, since other modules have imported the functions themselves."""
    real = {function: function.__code__ for function in _PLAIN}
    for function, plain in _PLAIN.items():
        function.__code__ = plain.__code__
    try:
        yield
    finally:
        for function, code in real.items():
            function.__code__ = code


def table_of(game: Game, language: str) -> LocalGame:
    clock, players = RealClock(), (Player("Ann", 1), Player("Bob", 2))
    record = GameRecord(
        "0" * 16, game.name, Stage.LIVE, b"", game.default_size, 600, players, Place(1, 1), 0, 0
    )
    return LocalGame(GameState.of(game, replace(record, language=language), Moment.now(clock)), clock)


def frame_ms(table: LocalGame) -> float:
    """The second of two frames, so that swapping code has left nothing to be optimised again."""
    for _ in range(2):
        scene.encoded.cache_clear()
        start = time.process_time()
        frame = table_frame(table, 0 if table.game.secret_hands else None)
        frame.draw()
        Layout([frame]).to_components()
    return (time.process_time() - start) * 1000


def rows(game: Game, positions: list[Any]) -> Iterator[str]:
    tables = {BASELINE: table_of(game, languages.ENGLISH)}
    tables |= {name: table_of(game, code) for code, name in languages.names().items()}
    times: dict[str, list[float]] = {way: [] for way in tables}
    for position in tqdm(positions, desc=game.title, leave=False):
        for way, table in random.sample(list(tables.items()), len(tables)):
            set_match(table, Match.replay(position))
            with without_languages() if way == BASELINE else nullcontext():
                times[way].append(frame_ms(table))
    baseline = times.pop(BASELINE)
    yield row(game.title, BASELINE, f"{statistics.median(baseline):.2f} ms", "", "", "")
    for way, taken in times.items():
        extra = statistics.median(ours / plain for ours, plain in zip(taken, baseline, strict=True)) - 1
        median = f"{statistics.median(taken):.2f} ms"
        yield row(game.title, way, median, f"{extra:+.1%}", f"≤ {MOST_EXTRA:.0%}", extra <= MOST_EXTRA)


def main(frames: int) -> None:
    print(heading("Game", "Language", "Frame, median", "Extra, median", "Goal", "Met"))
    for game, play in zip(GAMES, (play_spit, play_spite_malice), strict=True):
        played = [position for seed in range(10) for position in play(seed, False)[:-1]]
        print(*rows(game, random.Random(0).choices(played, k=frames)), sep="\n")


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else FRAMES)
