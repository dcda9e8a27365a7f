"""The frame of a rules picture: a title over four numbered panels."""

from collections.abc import Callable, Sequence

from render.language import say
from render.palette import FELT, FELT_LIGHT, GOLD, INK, PAPER
from render.pen import Pen
from render.scene import Scene, Sprite

PANEL = FELT_LIGHT
_CORNERS = ((8, 64), (364, 64), (8, 302), (364, 302))
_PANEL_WIDTH, _PANEL_HEIGHT = 348, 230


def poster(title: str, steps: Sequence[tuple[str, str]], marks: Callable[[Pen], None]) -> Scene:
    """A 720×540 scene with each step's heading and caption, and room between the two for its cards."""
    title, steps = say(title), [(say(heading), say(caption)) for heading, caption in steps]

    def paint(pen: Pen) -> None:
        pen.text(360, 32, title, 34, GOLD, room=700)
        for number, (corner, (heading, caption)) in enumerate(zip(_CORNERS, steps, strict=True), 1):
            panel = pen.at(*corner)
            panel.box(0, 0, _PANEL_WIDTH, _PANEL_HEIGHT, 16, PANEL)
            panel.disc(29, 28, 18, GOLD)
            panel.text(29, 28, str(number), 27, INK)
            panel.text(56, 28, heading, 31, PAPER, "l", room=_PANEL_WIDTH - 64)
            panel.text(_PANEL_WIDTH / 2, 202, caption, 25, PAPER, room=_PANEL_WIDTH - 16)
        marks(pen)

    return Scene(Sprite(720, 540, FELT, paint))
