"""Every way through each game's lesson."""

import re

import pytest

from bot.games import GAMES
from engine.cards import RANK_LABELS
from engine.spit.moves import Spit
from tests.choices import moves_of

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
        offered = moves_of(game, game.choices(view, 0), view, 0)
        accepted = [choice.words for choice, move in offered.items() if move in step.moves]
        for rank in set(re.findall(r"\*\*(\S+)\*\*", step.text)) & set(RANK_LABELS):
            assert any(re.search(f"{rank}[♣♦♥♠]" if rank != "★" else rank, words) for words in accepted), (
                step.text
            )
            checked += 1
    assert checked >= 4


@every_game
def test_a_lesson_is_short_and_names_no_suit(game):
    texts = [re.sub(r"\*", "", step.text) for step in game.guide.lesson]
    assert max(map(len, texts)) <= 150
    assert len(" ".join(texts).split()) <= 130
    assert not re.search("[♣♦♥♠]", " ".join(texts))
