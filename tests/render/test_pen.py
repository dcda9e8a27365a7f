import string

import pytest
from PIL import Image, ImageDraw, ImageFont

from render.palette import PAPER, UNUSED_INDEX
from render.pen import Pen


def test_the_font_has_every_character_that_the_pen_accepts():
    font = ImageFont.load_default(40)
    missing = bytes(font.getmask("♠"))
    for character in string.ascii_letters + string.digits + string.punctuation:
        assert bytes(font.getmask(character)) != missing, character


def test_other_characters_are_refused_rather_than_drawn_as_boxes():
    with pytest.raises(ValueError, match="can't draw '★=5'"):
        Pen(ImageDraw.Draw(Image.new("RGB", (9, 9)))).text(0, 0, "★=5", 20, PAPER)


def test_the_palette_leaves_an_index_for_animations():
    assert UNUSED_INDEX < 256
