"""Every way through each game's lesson."""

import re
from types import SimpleNamespace

import pytest

from bot.features.learn.lesson import Lesson
from bot.games import GAMES
from bot.table.records import Place, Player
from engine.cards import RANK_LABELS
from engine.spit.moves import Spit
from tests.choices import legal_choices
from tests.games.test_board import StillClock

every_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)


def situations(game):
    """Each step, with each position in which a learner can meet it."""
    positions = [game.guide.lesson[0].position]
    for step in game.guide.lesson:
        yield from ((step, position) for position in positions)
        positions = [
            position.play(0, move)
            for position in positions
            for move in position.legal_moves(0)
            if move in step.moves
        ]
        assert positions


@every_game
def test_no_step_refuses_the_strongest_computers_move(game):
    strongest = max(game.levels, key=lambda level: level.rating or 0)
    for step, position in situations(game):
        # The computer never spits: it has no move when that is all there is to do.
        move = game.choose(position.observe(0), 0, strongest.key) or Spit()
        assert move in position.legal_moves(0), step.text
        assert move in step.moves, step.text


@every_game
def test_only_the_learners_moves_change_the_cards(game):
    assert [step.text for step in game.guide.lesson[1:] if step.position] == []


@every_game
def test_a_card_that_a_step_says_to_tap_is_one_that_it_accepts(game):
    checked = 0
    for step, position in situations(game):
        view = position.observe(0)
        choices = [choice for choice in legal_choices(game, view, 0) if choice.move in step.moves]
        accepted = re.split("[ ♣♦♥♠=]", " ".join(f"{choice.words} {choice.typed}" for choice in choices))
        for rank in set(re.findall(r"\*\*(\S+)\*\*", step.text)) & set(RANK_LABELS):
            assert rank in accepted, step.text
            checked += 1
    assert checked >= 4


@every_game
def test_a_lesson_is_short_and_names_no_suit(game):
    texts = [re.sub(r"\*", "", step.text) for step in game.guide.lesson]
    assert max(map(len, texts)) <= 150
    assert len(" ".join(texts).split()) <= 130
    assert not re.search("[♣♦♥♠]", " ".join(texts))


@pytest.mark.parametrize(
    "taps",
    [
        "1 1 0 3 2 spit 3 2 center.1",  # as told
        "1 1 0 spit 2 2 center.1",  # the 5 never moves to the gap, and fits where it is
        "4 2 1 1 0 spit 4 2 center.1",  # the 5 moves to a gap before the lesson says so
    ],
)
def test_spits_lesson_takes_its_moves_in_any_order_that_the_rules_allow(taps):
    clock = StillClock()
    visitor = SimpleNamespace(place=Place(1, 1), shard=0, player=Player("Ann", 1))
    lesson = Lesson(GAMES[0], visitor, clock, redraw=lambda: None)
    for tap in taps.split():
        lesson.table.shown(lesson.table.match.position)
        clock.time += 3
        lesson.tap(f"stock.0.{tap}" if tap.isdigit() else tap)
        assert not lesson.correction
    assert lesson.step is None
