"""Spit explained in one picture."""

from functools import lru_cache

from engine.cards import pile
from engine.text import Catalog, msg
from render.art import labels, symbols
from render.art.cards import Dealer
from render.art.poster import PANEL, poster
from render.language import current, say
from render.palette import BLUE_DARK, BLUE_LIGHT, GOLD, INK, MIST, PAPER
from render.pen import Pen, path
from render.seats import LOOKS
from render.spit import phrases

RULES_ALT = msg(
    "Spit in four steps. 1: play a card one higher or lower than a center card, such as a 7 or a 9 on an 8. "
    "King, Ace and 2 connect, and there are no turns. 2: move a card to a gap to uncover the one beneath. "
    "3: when both players are stuck, tap Spit! for new center cards. 4: when a stock is empty, slap the "
    "smaller center pile. The first to run out of cards wins."
)


def rules_picture() -> bytes:
    return _picture(current())


@lru_cache(maxsize=16)
def _picture(_language: Catalog) -> bytes:
    scene = poster(phrases.RULES_TITLE, phrases.RULES_STEPS, _arrows)
    dealer = Dealer(scene, 80, PANEL)
    seven, eight, nine, five, jack, three, king, four = pile("7♦ 8♣ 9♥ 5♠ J♥ 3♦ K♠ 4♥")
    dealer.face_up(seven, 20, 124)
    dealer.face_up(eight, 142, 124, ring=BLUE_LIGHT)
    dealer.face_up(nine, 264, 124)
    dealer.face_up(five, 420, 124, beneath=3)
    dealer.empty(BLUE_DARK, 580, 124)
    scene.center(labels.words(say(phrases.GAP), 28, PAPER, BLUE_DARK, 72), 620, 176)
    narrow = Dealer(scene, 56, PANEL)
    narrow.face_down(LOOKS[0], 16, 378)
    narrow.face_down(LOOKS[1], 292, 378)
    dealer.face_up(jack, 99, 362)
    dealer.face_up(three, 185, 362)
    for card, x, count, fill in ((king, 426, 6, GOLD), (four, 560, 21, MIST)):
        dealer.face_up(card, x, 360, beneath=count // 5)
        scene.center(labels.badge(str(count), 40, fill, INK), x + 40, 442)
    return scene.png()


def _arrows(pen: Pen) -> None:
    for outline in ("106 178, 121 178", "258 178, 243 178", "524 178, 558 178", "382 414, 406 414"):
        symbols.arrow(pen, path(outline), 7, GOLD)
    for outline in ("77 416, 86 416", "287 416, 278 416"):
        symbols.arrow(pen, path(outline), 5, GOLD)
