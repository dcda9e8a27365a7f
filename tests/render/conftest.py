import pytest

from tests.scripted.whole_games import play_spit, play_spite_malice


@pytest.fixture(scope="session")
def spit_game():
    """Every position of a scripted game."""
    return play_spit(0, endless=False)


@pytest.fixture(scope="session")
def spite_game():
    """Every position of a scripted game."""
    return play_spite_malice(0, endless=False)
