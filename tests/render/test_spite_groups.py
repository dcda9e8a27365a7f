"""Pictures and alt text for three to six seats."""

import random
from dataclasses import replace
from functools import cache
from itertools import pairwise
from unittest.mock import Mock

import pytest

from bot.chat import languages
from engine.cards import pile
from engine.game import Ending, Outcome
from engine.spite_malice.computer import Level, choose
from engine.spite_malice.moves import PARTNER_PLACES
from engine.spite_malice.rules import SpitePosition
from engine.spite_malice.view import Area
from render.language import speaking
from render.pen import Pen
from render.spite_malice import describe, picture, replay
from render.spite_malice.table import scene
from tests.engine.spite_games import every_group, played_out, with_hidden_cards_mixed
from tests.render.images import opened

NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo")


@cache
def game(seats, partners=False):
    opening = SpitePosition.deal(b"pictures", 5, seats, partners)
    return list(played_out(opening, lambda view: choose(view, Level.AVERAGE)).positions())


def rows(view, **options):
    """By name from the top of the picture down, the words drawn from that name to the next."""
    found, words = {}, []
    for sprite, _, _ in scene(view, names=NAMES[: view.seats], **options).sprites:
        pen = Mock(spec=Pen, **{"at.side_effect": lambda *_: pen})  # noqa: B023
        sprite.paint(pen)
        words += [call.args[2] for call in pen.text.call_args_list]
    for word in words:
        if word in NAMES:
            found[word] = []
        elif found:
            found[next(reversed(found))].append(word)
    return found


@every_group
def test_every_move_shows_in_a_picture_of_one_size_no_wider_than_11_by_7(seats, partners):
    for viewer in (1, None):
        pictures = [picture(position.observe(viewer)) for position in game(seats, partners)[-25:]]
        ((width, height),) = {opened(each).size for each in pictures}
        assert height <= width <= height * 11 / 7
        assert all(before != after for before, after in pairwise(pictures))


@every_group
def test_nothing_is_laid_off_the_table(seats, partners):
    for position in game(seats, partners)[::-5]:
        table = scene(position.observe(None), names=["Ệ" * 32] * seats, kept=range(seats))
        for sprite, x, y in table.sprites:
            assert 0 <= x <= table.backdrop.width - sprite.width
            assert 0 <= y <= table.backdrop.height - sprite.height


@every_group
def test_hidden_cards_change_neither_picture_nor_text(seats, partners):
    position = game(seats, partners)[9]
    for viewer in (*range(seats), None):
        mixed = with_hidden_cards_mixed(position, viewer, random.Random(0))
        for show in (picture, describe):
            assert show(mixed.observe(viewer)) == show(position.observe(viewer))


def test_the_viewer_or_else_the_mover_is_at_the_bottom_and_the_rest_are_in_order_of_play():
    position = replace(game(5)[0], to_move=3)
    assert list(rows(position.observe(None))) == ["Ed", "Ann", "Bo", "Cy", "Di"]
    seen = rows(position.observe(1))
    assert list(seen) == ["Cy", "Di", "Ed", "Ann", "Bo"]
    assert (seen["Di"][0], seen["Ed"][0]) == ("playing", "next")


def test_the_leader_is_marked_unless_most_are_level():
    view = game(4)[0].observe(0)
    assert "Nearest" not in describe(view)
    ahead = replace(view, areas=(*view.areas[:2], view.areas[2]._replace(side_size=3), view.areas[3]))
    assert "Nearest to winning: Green." in describe(ahead)
    assert "5 left" in rows(ahead)["Bo"]
    assert "3 left" not in rows(ahead)["Cy"]


def test_partners_are_marked_win_together_and_have_cards_that_can_be_selected():
    view = game(4, True)[0].observe(0)
    assert [rows(view)[name][0] for name in NAMES[1:4]] == ["partner of 4", "your partner", "partner of 2"]
    assert len({picture(view, selected=place) for place in (None, *PARTNER_PLACES)}) == 6
    won = replace(view, outcome=Outcome(Ending.LIMIT, 1, places=(2, 1, 2, 1)))
    assert [name for name, words in rows(won).items() if "wins" in words] == ["Bo", "Di"]
    assert describe(won).startswith("Game over. Orange and Purple win.")


def test_a_finished_table_gives_the_places():
    view = replace(game(3)[0].observe(0), outcome=Outcome(Ending.LIMIT, 2, places=(3, 2, 1)))
    assert [words[0] for words in rows(view).values()] == ["place 2", "wins", "place 3"]
    assert "Places: 1. Green; 2. Orange; 3. Blue." in describe(view)


def test_a_seat_that_the_computer_keeps_is_marked():
    view = game(3)[0].observe(0)
    assert len({picture(view, kept=kept) for kept in ((), (0,), (1,), (2,))}) == 4
    assert "The computer is playing for Orange, Green." in describe(view, kept={2, 1})


@pytest.mark.parametrize("code", languages.catalogs())
@pytest.mark.parametrize("letter", ["A", "🎉"])
def test_the_longest_text_fits_discord_and_keeps_the_hand(code, letter):
    (joker,) = pile("★")
    areas = (Area(joker, 20, ((joker,) * 9,) * 4, 5),) * 6
    view = replace(game(6)[-2].observe(1), areas=areas, hand=pile("2♦ 3♦ 4♦ 5♦ 6♦"))
    text = speaking(languages.catalog(code), lambda: describe(view, [letter * 32] * 6, range(5)))
    assert len(text.encode("utf-16-le")) / 2 <= 1024
    assert "2, 3, 4, 5, 6" in text


def test_a_replay_has_every_position():
    views = [position.observe(None) for position in game(6)[-12:]]
    assert opened(replay(views, names=NAMES)).n_frames == 12
