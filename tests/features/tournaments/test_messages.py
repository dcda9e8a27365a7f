"""The bracket's message and picture at every size, with the worst names."""

import io
import random

import pytest
from PIL import Image

from bot.features.tournaments.board import board
from bot.features.tournaments.tournament import Tournament
from bot.games import GAMES
from bot.table.records import Player
from engine.bracket import Bracket, round_of
from render.bracket import bracket_picture, first_round_shown

SNOWFLAKE = 10**19
NAMES = ["@" * 32, "*_" * 16, "小明", "W" * 32, "\u05d0" + "@" * 31, "", "Ann", "Ann"]


@pytest.mark.parametrize("entrants", [3, 9, 32])
def test_the_message_fits_discord_and_links_every_open_match(entrants):
    people = tuple(Player(NAMES[n % len(NAMES)], n + 1) for n in range(entrants))
    cup = Tournament("t", "spit", 400, 180, True, SNOWFLAKE, SNOWFLAKE, people[0], 0, entrants=people)
    cup, chance = cup.started({each.user_id: 1000 for each in people}), random.Random(entrants)
    while not cup.ended:
        links = {each.match: cup.link_to(SNOWFLAKE + each.match) for each in cup.fixtures}
        frame = board(GAMES[0], cup, links)
        assert len(frame.in_words("x" * 100).text) <= 4000
        assert all(link in frame.text for link in links.values())
        if len(links) % 4 == 1:
            width, height = Image.open(io.BytesIO(frame.draw())).size
            assert width / height <= 11 / 7
        cup = cup.without(chance.choice(cup.players(chance.choice(cup.fixtures).match)).user_id)


def test_the_picture_tells_a_loss_from_a_forfeit_and_a_removal():
    bracket, names = Bracket.seeded(4), list("ABCD")
    lost, forfeited = bracket.won_by(2, 0), bracket.without(3)
    assert lost.winners == forfeited.winners
    pictures = (
        bracket_picture(lost, names),
        bracket_picture(forfeited, names),
        bracket_picture(forfeited, names, {3}),
    )
    assert len(set(pictures)) == 3


def test_the_picture_moves_on_with_the_rounds_and_shows_each_result():
    bracket, names, seen = Bracket.seeded(32), [f"P{n}" for n in range(32)], []
    for size in (32, 16, 8):
        assert first_round_shown(bracket) == size
        for match in round_of(size):
            bracket = bracket.won_by(match, min(bracket.sides(match)))
            seen += [bracket_picture(bracket, names)] if match % 4 == 0 else []
    assert len(set(seen)) == len(seen)


def test_a_player_whose_rivals_have_all_forfeited_is_not_shown_against_nobody():
    people = tuple(Player(name, n) for n, name in enumerate("ABCD", 1))
    cup = Tournament("t", "spit", 400, 180, True, 1, 2, people[0], 0, entrants=people)
    cup = cup.started(dict.fromkeys(range(5), 1000)).after_no_shows((2, 1)).without(3)
    assert board(GAMES[0], cup, {}).text.endswith("`2` **B** has no opponent left")
