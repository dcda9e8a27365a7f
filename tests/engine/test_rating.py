import pytest

from engine.rating import change


@pytest.mark.parametrize(
    ("rating", "opponent", "score", "points"),
    [
        (1000, 1000, 1, 16),
        (1000, 1000, 0, -16),
        (1000, 1000, 0.5, 0),
        (1000, 1300, 1, 27),
        (1000, 1300, 0.5, 11),
        (1000, 900, 0, -20),
        (2500, 900, 1, 1),
        (100, 1300, 0, -1),
    ],
)
def test_elo_with_k_32(rating, opponent, score, points):
    assert change(rating, opponent, score) == points


def test_after_a_hint_a_game_gains_nothing_but_can_still_lose():
    assert [change(1000, 1300, score, hinted=True) for score in (1, 0.5, 0)] == [0, 0, -5]
