"""A typed move in Spit is what was written, or a question, and never another move."""

import pytest

from bot.games.spit import typed
from engine.game import AmbiguousMove, IllegalMove, UnreadableMove
from engine.spit.moves import read_move
from engine.spit.view import Phase
from tests.diagrams import spit

RACE = spit(mine="9♥ | 2♥ A♠ | 6♦ 3♣ | 4♦ 2♦", centers="8♣ | 2♣").observe(0)
LOW_CENTERS = spit(mine="2♥ | 3♠", centers="2♣ | A♣").observe(0)
BOTH_FIT = spit(mine="3♥", centers="2♣ | 4♣").observe(0)
SLAP = spit(mine="", centers="7♣ 8♣ | 2♣", phase=Phase.SLAP).observe(0)


def rows(view, table):
    return [(view, text.strip(), result) for result, texts in table.items() for text in texts.split("|")]


def cases(*rows):
    return pytest.mark.parametrize(
        ("view", "text", "result"), rows, ids=lambda value: value if isinstance(value, str) else ""
    )


@cases(
    *rows(
        RACE,
        {
            "p00": "move 9 to left | move 9 | play a 9 | a 9 | 9 on 8 left | 9 left center",
            "p11": "play an ace | ace on 2 | as 2",
            "p21": "move 3 to 2 | move 3 on 2 | move 3 to the right | play a 3 | 3 on pile 2",
            "f24": "3 to empty | 3 to the empty pile | fill gap with 3 | move a 3 to a gap | move 3 to 5",
        },
    ),
    *rows(LOW_CENTERS, {"p10": "3 1 | 3 on 2 | 3 on pile 1", "p01": "2 on ace | 2 on a"}),
    *rows(BOTH_FIT, {"p00": "3 on 2c | 3 on 1", "p01": "3 on pile 2 | 3 on 4"}),
    *rows(SLAP, {"x1": "slap | slap the smallest pile | slap right", "x0": "slap bigger | slap left"}),
)
def test_what_people_write(view, text, result):
    assert typed.read(text, view, 0) == read_move(result)


@cases(
    *rows(RACE, {"`3♣ right` or `gap 3♣`": "move 3", "`2` or `ace`": "a 2"}),
    *rows(BOTH_FIT, {"fits both": "3 on 2"}),
    *rows(SLAP, {"Which pile": "slap the pile of 2 | slap left smaller"}),
)
def test_two_meanings_bring_a_question(view, text, result):
    with pytest.raises(AmbiguousMove, match=result):
        typed.read(text, view, 0)


@cases(
    *rows(RACE, {"2♦ isn't one higher": "play a 2", "doesn't show 8": "9 on 8 right"}),
    *rows(RACE, {"No center shows A": "9 on ace"}),
)
def test_refusals_name_the_cause(view, text, result):
    with pytest.raises(IllegalMove, match=result):
        typed.read(text, view, 0)


@pytest.mark.parametrize("text", ["pile 1", "play pile 3", "card 1", "3 from 2", "3 from left", "fill gap 3"])
def test_a_place_is_never_taken_for_a_card_nor_an_origin_for_a_target(text):
    with pytest.raises(UnreadableMove):
        typed.read(text, RACE, 0)
