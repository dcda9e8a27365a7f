"""Step 2, the pictures."""

from render.animation import gif
from render.art.cards import Dealer
from render.palette import BLUE_DARK
from render.scene import Scene, Sprite

BACKDROP = Sprite(220, 140, BLUE_DARK, lambda pen: None)


def scene(view):
    table = Scene(BACKDROP)
    if view.top:
        Dealer(table, 80, BLUE_DARK).face_up(view.top, 70, 14)
    return table


def describe(view):
    return f"The pile shows {view.top or 'nothing'}."


def replay(views, four_colour, names):
    return gif(views, scene, lambda view: 500)
