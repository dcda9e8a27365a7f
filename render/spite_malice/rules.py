"""Spite & Malice explained in one picture."""

from functools import lru_cache

from engine.cards import pile
from engine.text import Catalog, msg
from render.art import faces, labels, symbols
from render.art.cards import Dealer
from render.art.poster import PANEL, poster
from render.language import current
from render.palette import BLUE_LIGHT, GOLD, PAPER
from render.pen import Pen, path
from render.spite_malice import phrases

RULES_ALT = msg(
    "Spite & Malice in four steps. 1: build the three centers from Ace up to Queen, in any suits, with cards "
    "from your hand, side pile or hold piles. 2: a Joker stands for any rank. 3: play your side card "
    "whenever it fits, since the first to empty their side pile wins. 4: end your turn by dropping a hand "
    "card on one of your hold piles, whose top cards you can play later."
)


def rules_picture() -> bytes:
    return _picture(current())


@lru_cache(maxsize=16)
def _picture(_language: Catalog) -> bytes:
    scene = poster(phrases.RULES_TITLE, phrases.RULES_STEPS, _arrows)
    dealer = Dealer(scene, 80, PANEL, overlapping=True)
    ace, two, three, queen, four, joker, six, seven, eight, nine, ten, jack = pile(
        "A♠ 2♥ 3♣ Q♥ 4♦ ★ 6♣ 7♥ 8♠ 9♦ 10♣ J♦"
    )
    for card, x in ((ace, 24), (two, 72), (three, 120), (queen, 260), (four, 400), (six, 598)):
        dealer.face_up(card, x, 124)
    dealer.face_up(joker, 499, 124, stands_for=5, ring=BLUE_LIGHT)
    dealer.face_up(seven, 72, 360, beneath=3, ring=GOLD)
    dealer.face_up(six, 236, 360, beneath=1)
    scene.center(labels.badge("15"), 156, 458)
    small = Dealer(scene, 68, PANEL, overlapping=True)
    small.face_up(two, 380, 376)
    small.face_up(eight, 424, 376)
    small.face_up(nine, 468, 362, ring=GOLD)
    small.covered(jack, 616, 356)
    small.face_up(ten, 616, 356 + faces.STRIP)
    return scene.png()


def _arrows(pen: Pen) -> None:
    for x in (215, 230, 245):
        pen.disc(x, 178, 4, PAPER)
    for outline in ("178 414, 212 414", "556 412, 592 412"):
        symbols.arrow(pen, path(outline), 7, GOLD)
