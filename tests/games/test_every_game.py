"""Properties that hold for every game in the list, over random playthroughs."""

import random
from collections import Counter
from dataclasses import replace
from itertools import chain

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.games import GAMES
from bot.table.messages.table_frames import table_frame
from bot.table.records import GameRecord, Place, Player, Stage
from engine.game import SEATS, IllegalMove
from engine.match import Entry, Match
from engine.spit import moves as spit_moves
from engine.spit import rules as spit_rules
from engine.spite_malice import moves as spite_moves
from engine.spite_malice import rules as spite_rules
from tests.choices import legal_choices, outcome
from tests.diagrams import spite
from tests.tables import set_match, unstored_table

every_game = pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
seeds = given(seed=st.binary(min_size=1, max_size=8))
quickly = settings(max_examples=4, derandomize=True, deadline=None, database=None)


def redeal(piles, rng):
    """The same cards, shuffled into piles of the same sizes."""
    cards = list(chain(*piles))
    rng.shuffle(cards)
    return [tuple(cards.pop() for _ in each) for each in piles]


class SpitFacts:
    deck, moves = spit_rules.DECK, spit_moves.ALL_MOVES

    @staticmethod
    def cards(position):
        return chain(*position.centers, *(layout.cards for layout in position.layouts))

    @staticmethod
    def with_other_secrets(position, _seat, rng):
        hidden = iter(
            redeal(
                [part for it in position.layouts for part in (*(each[:-1] for each in it.stock), it.spit)],
                rng,
            )
        )
        layouts = tuple(
            spit_rules.Layout(tuple(next(hidden) + each[-1:] for each in layout.stock), next(hidden))
            for layout in position.layouts
        )
        return replace(position, layouts=layouts, seed=b"another")


class SpiteFacts:
    deck, moves = spite_rules.DECK * 2, spite_moves.ALL_MOVES

    @staticmethod
    def cards(position):
        own = (chain(it.side, filter(None, it.hand), *it.holds) for it in position.players)
        return chain(position.draw, *position.centers, *own)

    @staticmethod
    def with_other_secrets(position, seat, rng):
        hands = [() if each == seat else tuple(filter(None, position.players[each].hand)) for each in SEATS]
        draw, *dealt = redeal([position.draw, *(it.side[:-1] for it in position.players), *hands], rng)
        players = tuple(
            it._replace(
                side=dealt[each] + it.side[-1:],
                hand=it.hand if each == seat else (*dealt[2 + each], *[None] * 5)[:5],
            )
            for each, it in enumerate(position.players)
        )
        return replace(position, players=players, draw=draw, seed=b"another")


FACTS = {"spit": SpitFacts, "spite": SpiteFacts}


def play_out(game, seed):
    """Random moves, leaning to the first listed so that games get somewhere."""
    rng = random.Random(seed)
    match = Match.replay(game.position.deal(seed, game.default_size))
    for _ in range(5000):
        if match.position.outcome:
            return match
        seat = rng.choice([seat for seat in SEATS if match.position.legal_moves(seat)])
        moves = match.position.legal_moves(seat)
        match = match.play(
            Entry(seat, moves[0] if rng.random() < 0.7 else rng.choice(moves), rng.choice([None, 900]))
        )
    raise AssertionError("the game didn't end")


@every_game
@quickly
@seeds
def test_games_end_with_every_card_accounted_for(game, seed):
    facts, match = FACTS[game.name], play_out(game, seed)
    for position in match.positions():
        assert Counter(facts.cards(position)) == Counter(facts.deck)
        assert any(map(position.owes_move, SEATS)) == (position.outcome is None)
    assert not any(map(match.position.legal_moves, SEATS))


@every_game
@quickly
@seeds
def test_listed_moves_apply_and_others_are_refused_with_a_reason(game, seed):
    for position in list(play_out(game, seed).positions())[::-3]:
        for seat in SEATS:
            legal = position.legal_moves(seat)
            for move in FACTS[game.name].moves:
                if move in legal:
                    assert position.play(seat, move) != position
                else:
                    with pytest.raises(IllegalMove, match=r"\w+ \w+.*\.$"):
                        position.play(seat, move)


@every_game
@quickly
@seeds
def test_seed_and_log_replay_the_game(game, seed):
    match = play_out(game, seed)
    assert Match.replay(game.position.deal(seed, game.default_size), match.log) == match


@every_game
@quickly
@seeds
def test_hidden_cards_change_neither_a_view_nor_the_computers_move(game, seed):
    rng, level = random.Random(seed), game.levels[-1].key
    for position in list(play_out(game, seed).positions())[::5]:
        for seat in (*SEATS, None):
            other = FACTS[game.name].with_other_secrets(position, seat, rng)
            assert other.observe(seat) == position.observe(seat)
            if seat is not None and position.legal_moves(seat):
                assert game.choose(other.observe(seat), seat, level) == game.choose(
                    position.observe(seat), seat, level
                )


@every_game
@quickly
@seeds
def test_every_listed_choice_can_be_typed(game, seed):
    for position in list(play_out(game, seed).positions())[::2]:
        for seat in SEATS:
            view, legal = position.observe(seat), position.legal_moves(seat)
            choices = legal_choices(game, view, seat)
            assert len({choice.move for choice in choices}) == len(choices)
            assert bool(choices) == bool(legal)
            for choice in choices:
                asked = {str(each.move) for each in choice.follow_up}
                assert outcome(game, choice.typed, view, seat=seat) == (asked or str(choice.move))
                assert len(choice.words) <= 80


class StoppedClock:
    def now(self):
        return 1e9

    def call_later(self, delay, callback):
        return self

    def cancel(self):
        pass


def assert_frames_fit(game, positions, opponent):
    players = (Player("*" * 32, 2**63 - 1), opponent)
    record = GameRecord("f" * 16, game.name, Stage.LIVE, b"", 15, 300, players, Place(1, 2, False), 0, 0)
    table = unstored_table(game, record, StoppedClock())
    for position in positions:
        set_match(table, Match.replay(position))
        for panel in (None, *table.people):
            frame = table_frame(table, panel)
            buttons = list(chain(*frame.rows))
            assert 3 + len(frame.rows) + len(buttons) <= 40
            assert all(1 <= len(row) <= 5 for row in frame.rows)
            assert len({button.id for button in buttons}) == len(buttons)
            assert all(len(button.id) <= 100 and 1 <= len(button.label) <= 80 for button in buttons)
            assert len(frame.picture.alt) <= 1024
            assert len(frame.in_words("x" * 100).text) <= 4000


@every_game
@quickly
@seeds
def test_every_positions_message_fits_discords_limits(game, seed):
    positions = list(play_out(game, seed).positions())[::-3]
    for opponent in (Player("@" * 32, 1), game.levels[0].player):
        assert_frames_fit(game, positions, opponent)


def test_the_position_with_the_most_moves_fits_too():
    deep = "|".join(["10♦ " * 20 + "★"] * 4)
    position = spite(side="★", cards="A♦ 4♦ 8♦ ★ ★", holds=deep, their_holds=deep, centers=[0, 3, 7])
    assert len(position.legal_moves(0)) == 44
    assert_frames_fit(GAMES[1], [position], GAMES[1].levels[0].player)
