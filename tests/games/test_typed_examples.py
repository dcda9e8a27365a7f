"""Each typed move that docs/playing.md shows, or that a released version of it showed."""

import pytest

from bot.games import GAMES
from engine.spit.view import Phase
from tests.choices import outcome, rows
from tests.diagrams import spit, spite

SPIT, SPITE = GAMES
RACE = spit(mine="9♥ | 10♦ | 6♦ 5♣ | Q♦", centers="J♣ | 8♣").observe(0)
SLAP = spit(mine="", centers="7♣ 8♣ | 2♣", phase=Phase.SLAP).observe(0)
TURN = spite(side="2♣ Q♠", cards="9♥ Q♦ ★", holds="10♣ | 4♦ | A♣ | ", centers=[8, 9, 0]).observe(0)
QUEEN_FITS = spite(side="2♣ 5♠", cards="Q♦", centers=[11]).observe(0)
SIDE_FITS = spite(side="2♣ A♠", cards="Q♦").observe(0)


@pytest.mark.parametrize(
    ("view", "text", "move"),
    rows(RACE, {"p01": "9h | 9♥ | 9 H", "p10": "10 | t", "p30": "queen | queen left", "f24": "gap 5c"})
    + rows(RACE, {"s": "spit"})
    + rows(SLAP, {"x1": "slap | slap right"}),
)
def test_spit(view, text, move):
    assert outcome(SPIT, text, view) == move


@pytest.mark.parametrize(
    ("view", "text", "move"),
    rows(TURN, {"h00": "9h | 9♥ | 9 H | 9 on 8", "o01": "10 | t", "o22": "hold 3", "h21": "joker 2"})
    + rows(TURN, {"d12": "drop q 3", "d00": "drop 9 on 10", "Undo()": "undo", "Hint()": "hint"})
    + rows(QUEEN_FITS, {"h00": "queen"})
    + rows(SIDE_FITS, {"s00": "side"}),
)
def test_spite_and_malice(view, text, move):
    assert outcome(SPITE, text, view) == move
