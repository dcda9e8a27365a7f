import string

import pytest
from PIL import Image, ImageDraw

from render import font
from render.art import labels
from render.palette import FELT, PAPER, UNUSED_INDEX
from render.pen import Pen


def test_the_font_has_the_letters_of_europe_and_vietnam():
    letters = "àâçéëîñõøùüßœåæðþąćčđęěğıİłńňőřśşšșťțůűźżžơưễệĂẞαβγάώΩабвгёжїєґЯ"
    assert [each for each in string.printable.strip() + letters + "’…×" if not font.can_draw(each)] == []


@pytest.mark.parametrize("character", "さ漢한عאกक🎉★\n\0\u0301\u202e\ue000\ud800\U0010ffff", ids=ascii)
def test_the_font_owns_up_to_what_it_lacks(character):
    assert not font.can_draw(character)


@pytest.mark.parametrize("text", ["ỆÅ", "jgç", "Дщ", "ĩƒ", "A phrase that is far too long for its room"])
def test_words_fit_their_room_and_nothing_is_cut_off(text):
    sprite = labels.words(text, 28, PAPER, FELT, 180)
    wide = Image.new("RGB", (900, 300))
    sprite.paint(Pen(ImageDraw.Draw(wide), 90, 90, 3))
    left, top, right, bottom = (round(edge / 3) - 30 for edge in wide.getbbox())
    assert 0 <= left < right <= sprite.width <= 184
    assert 0 <= top < bottom <= sprite.height


def test_other_characters_are_refused_rather_than_drawn_as_boxes():
    with pytest.raises(ValueError, match="can't draw '★=5'"):
        Pen(ImageDraw.Draw(Image.new("RGB", (9, 9)))).text(0, 0, "★=5", 20, PAPER)


def test_the_palette_leaves_an_index_for_animations():
    assert UNUSED_INDEX < 256
