"""A player's ratings over time."""

import itertools
import math
from collections.abc import Mapping, Sequence
from datetime import UTC, datetime

from render import wording
from render.language import say, tr_as
from render.palette import BLUE_LIGHT, FELT, FELT_LIGHT, GOLD, MIST, ORANGE_LIGHT, PAPER, Colour
from render.pen import Pen, Point
from render.scene import Scene, Sprite

History = Sequence[tuple[float, int]]

WIDTH, HEIGHT = 720, 540
_LEFT, _RIGHT, _TOP, _BELOW = 92, 688, 66, 50
_MIN_PANEL_HEIGHT = 200
_COLOURS = (BLUE_LIGHT, ORANGE_LIGHT, GOLD)
_MOST_DOTS = 30
_COLUMN = 4
_DAY = 24 * 60 * 60


def rating_chart(series: Mapping[str, History]) -> bytes:
    """A PNG with a panel for each game title that has (Unix time, rating) points, given oldest first."""
    games = [(say(title), history) for title, history in series.items() if history]
    height = max(HEIGHT, _MIN_PANEL_HEIGHT * len(games))

    def paint(pen: Pen) -> None:
        if not games:
            pen.text(WIDTH / 2, height / 2, say(wording.EMPTY_CHART), 40, MIST, room=WIDTH - 40)
        for index, (title, history) in enumerate(games):
            share = height / len(games)
            _panel(pen.at(0, index * share), share, title, history, _COLOURS[index % len(_COLOURS)])

    return Scene(Sprite(WIDTH, height, FELT, paint)).png()


def _panel(pen: Pen, height: float, title: str, history: History, colour: Colour) -> None:
    times, ratings = [time for time, _ in history], [rating for _, rating in history]
    ticks, bottom = _ticks(min(ratings), max(ratings)), height - _BELOW

    def y_of(rating: int) -> float:
        return bottom - (bottom - _TOP - 8) * (rating - ticks[0]) / (ticks[-1] - ticks[0])

    pen.text(20, 32, title, 32, colour, "l", room=560)
    pen.text(_RIGHT + 10, 32, str(ratings[-1]), 38, PAPER, "r")
    for tick in ticks:
        pen.box(_LEFT - 4, y_of(tick) - 1, _RIGHT - _LEFT + 14, 2, 0, FELT_LIGHT)
        pen.text(_LEFT - 14, y_of(tick), str(tick), 24, MIST, "r")
    first, last = _dates(min(times), max(times))
    pen.text(_LEFT, bottom + 26, first, 24, MIST, "l")
    pen.text(_RIGHT + 10, bottom + 26, last, 24, MIST, "r")

    points = list(zip(_across(times), map(y_of, ratings), strict=True))
    few = len(points) <= _MOST_DOTS
    pen.line(tuple(points) if few else _thinned(points), 5 if few else 3, colour)
    for x, y in points if few else ():
        pen.disc(x, y, 6, colour)
    pen.disc(*points[-1], 10, PAPER)
    pen.disc(*points[-1], 6, colour)


def _ticks(low: int, high: int) -> range:
    """Two to five round ratings that enclose these, with room around a flat line."""
    low, high = low - 1, high + 1
    steps = (digit * 10**power for power in itertools.count(1) for digit in (1, 2, 5))
    step = next(step for step in steps if math.ceil(high / step) - low // step <= 4)
    return range(low // step * step, high + step, step)


def _across(times: list[float]) -> list[float]:
    """The x of each time. Points that all share one time are spread evenly."""
    start, span = min(times), max(times) - min(times)
    if span:
        return [_LEFT + (_RIGHT - _LEFT) * (time - start) / span for time in times]
    gaps = max(len(times) - 1, 1)
    return [_RIGHT - (_RIGHT - _LEFT) * later / gaps for later in reversed(range(len(times)))]


def _thinned(points: list[Point]) -> tuple[Point, ...]:
    """The first, highest, lowest and last point of each narrow column, so that no peak is lost."""
    kept: list[Point] = []
    for _, group in itertools.groupby(points, lambda point: point[0] // _COLUMN):
        column = list(group)
        heights = [y for _, y in column]
        indices = {0, heights.index(min(heights)), heights.index(max(heights)), len(column) - 1}
        kept.extend(column[index] for index in sorted(indices))
    return tuple(kept)


def _dates(start: float, end: float) -> tuple[str, str]:
    short = end - start < _DAY
    return _date(start, with_time=short) if start < end else "", _date(end, with_time=short)


def _date(time: float, *, with_time: bool) -> str:
    at = datetime.fromtimestamp(time, UTC)
    # Translators: twelve short names, with spaces between them.
    month = tr_as("in a picture", "Jan Feb Mar Apr May Jun Jul Aug Sep Oct Nov Dec").split()[at.month - 1]
    if with_time:
        return tr_as("in a picture", "{day} {month} {time} UTC", day=at.day, month=month, time=f"{at:%H:%M}")
    return tr_as("in a picture", "{day} {month} {year}", day=at.day, month=month, year=at.year)
