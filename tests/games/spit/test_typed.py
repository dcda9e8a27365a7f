"""A typed move in Spit is what was written, or a question, and never another move."""

import random
from dataclasses import replace

import pytest

from bot.games.spit import GAME
from bot.table.typed_moves import listed_moves
from engine.cards import KING, RANK_LABELS, Card
from engine.game import MoveError
from engine.spit.moves import Fill, Play, read_move
from engine.spit.rules import SpitPosition
from engine.spit.view import Phase
from tests.choices import outcome, rows
from tests.diagrams import spit

RACE = spit(mine="9♥ | 2♥ A♠ | 6♦ 3♣ | 4♦ 2♦", centers="8♣ | 2♣").observe(0)
FIVES = spit(mine="9♥ | 2♥ Q♠ | 6♦ 5♣ | 5♦", centers="8♣ | K♣").observe(0)
LOW_CENTERS = spit(mine="2♥ | 3♠", centers="2♣ | A♣").observe(0)
BOTH_FIT = spit(mine="3♥", centers="2♣ | 4♣").observe(0)
SLAP = spit(mine="", centers="7♣ 8♣ | 2♣", phase=Phase.SLAP).observe(0)
READY = spit(mine="9♥", centers="", phase=Phase.READY).observe(0)


def cases(*rows):
    return pytest.mark.parametrize(
        ("view", "text", "result"), rows, ids=lambda value: value if isinstance(value, str) else ""
    )


@cases(
    *rows(
        RACE,
        {
            "p00": "9h | 9♥ | 9 H | 9 left | left 9 | 9 on 8 | 9♥ on 8♣ | 9 1 | nine l | move 9"
            "| play a 9 | a 9 | 9 on 8 left | 9 left center | 9 on the left one | nine -> left | 9 on an 8",
            "p11": "move ace to right | as | a | ace | A♠ right | play an ace | ace on 2 | as 2",
            "p21": "move 3 to 2 | move 3 on 2 | move 3 to the right | play a 3 | 3 on pile 2",
            "f24": "3 to empty | 3 to the empty pile | fill gap with 3 | move a 3 to a gap",
        },
    ),
    *rows(
        FIVES,
        {
            "f24": "gap 5c | gap 5♣ | 5c gap | move 5c to gap | 5c to gap 5 | 5c into gap five | gap 5",
            "p11": "queen | queen right",
            "p10": "queen left",
            "p20": "5c",
            "s": "spit | Spit!",
        },
    ),
    *rows(LOW_CENTERS, {"p10": "3 1 | 3 on 2 | 3 on pile 1", "p01": "2 on ace | 2 on a"}),
    *rows(BOTH_FIT, {"p00": "3 on 2c | 3 on 1", "p01": "3 on pile 2 | 3 on 4"}),
    *rows(
        SLAP,
        {
            "x1": "slap | slap it | slap the smallest pile | slap right",
            "x0": "slap bigger | slap left | slap first | slap the left one | slap the pile of 2",
        },
    ),
)
def test_what_people_write(view, text, result):
    """A card that doesn't fit is passed on all the same, since a miss has its cost."""
    assert outcome(GAME, text, view) == result


@cases(
    *rows(RACE, {"p21 f24": "move 3", "p11 p30": "a 2", "p00": "never 9"}),
    *rows(FIVES, {"p20 p30": "5"}),
    *rows(BOTH_FIT, {"p00 p01": "3 | 3 on 2", "p00": "left | pile 1"}),
    *rows(SLAP, {"x0 x1": "slap 2"}),
)
def test_what_is_not_sure_brings_a_question(view, text, result):
    assert outcome(GAME, text, view) == set(result.split())


@cases(
    *rows(
        RACE,
        {
            "No center shows A": "9 on ace",
            "no 2♥ face up": "2h",
            "9♥ covers nothing": "gap 9",
            "nothing to slap": "slap it",
            "Nothing can be taken back": "take back",
            "no hints": "hint",
            "No move matches": "9 on 8 right | play pile 3 | card 1 | 3 from 2 | 3 from left | fill gap 3",
            "Try something like": "banana",
        },
    ),
    *rows(READY, {"`spit`": "9"}),
    *rows(SLAP, {"`slap left`": "9 | slap left smaller"}),
)
def test_refusals_name_the_cause(view, text, result):
    assert result in outcome(GAME, text, view).text


def races(seed):
    chance, position = random.Random(seed), SpitPosition.deal(str(seed).encode(), 100)
    while not position.outcome:
        if position.phase is Phase.RACE:
            yield position.observe(0)
        seat = chance.choice([seat for seat in (0, 1) if position.legal_moves(seat)])
        position = position.play(seat, chance.choice(position.legal_moves(seat)))


@pytest.mark.parametrize("seed", range(3))
def test_a_move_that_is_played_or_listed_agrees_with_every_card_and_pile_named(seed):
    chance, played = random.Random(seed), 0
    for view in races(seed):
        for _ in range(5):
            card = chance.choice([stack.top for stock in view.stocks for stack in stock if stack.top])
            name = chance.choice([str(card), RANK_LABELS[card.rank]])
            place = chance.choice(["", "left", "right", "gap"])
            text = chance.choice([f"{name} {place}", f"{place} {name}", f"play the {name} to the {place}"])
            result = outcome(GAME, text, view)
            moves = [choice.move for choice in listed_moves(GAME, text, view, 0)]
            for move in [*moves, *([read_move(result)] if isinstance(result, str) else [])]:
                assert str(view.stocks[0][move.pile].top).startswith(name), text
                assert isinstance(move, Fill if place == "gap" else Play), text
                assert place in ("", "gap") or place == ("left", "right")[move.center], text
            played += isinstance(result, str)
            assert bool(moves) != isinstance(result, MoveError), text
    assert played > 100


@pytest.mark.parametrize("text", ["", "play", "left", "right", "move", "5", "q", "pl"])
def test_what_is_listed_never_depends_on_what_fits(text):
    def listed(view):
        choices = listed_moves(GAME, text, view, 0)
        return [(each.words, each.typed, each.sure) for each in choices if each.typed != "spit"]

    for view in list(races(0))[::4]:
        centers = tuple(
            stack._replace(top=top and Card(top.rank % KING + 1, top.suit))
            for stack in view.centers
            for top in [stack.top]
        )
        assert listed(view) == listed(replace(view, centers=centers))
