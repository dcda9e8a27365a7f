"""Elo ratings."""

from datetime import timedelta

START = 1000
K = 32
PROVISIONAL_GAMES = 5
"""A rating carries a ? until this many games are played."""

RATED_PER_PAIR = 5
PAIR_WINDOW = timedelta(hours=24)
"""Two people get `RATED_PER_PAIR` rated games of each kind in this long."""


def expected_score(rating: int, opponent: int) -> float:
    return 1 / (1 + 10 ** ((opponent - rating) / 400))


def change(rating: int, opponent: int, score: float, *, hinted: bool = False) -> int:
    """The points gained for a `score` of 1, 0.5 or 0.

    A win gains at least a point and a loss costs at least one, however lopsided the game. After a hint a
    game gains nothing, but can still lose points.
    """
    points = round(K * (score - expected_score(rating, opponent)))
    if score == 1:
        points = max(points, 1)
    elif score == 0:
        points = min(points, -1)
    return min(points, 0) if hinted else points
