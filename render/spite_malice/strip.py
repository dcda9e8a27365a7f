"""A seat of a table of three to six in one row: its name, side card, side count and hold tops."""

from functools import lru_cache

from engine.cards import Card, top
from engine.game import Seat
from engine.spite_malice.moves import Source
from engine.spite_malice.view import SpiteView
from render.art import faces, labels
from render.palette import FELT, SHADE, Colour
from render.pen import Pen
from render.scene import Scene, Sprite
from render.seats import LOOKS, Look
from render.spite_malice import marks, phrases

_HEIGHT, _HEIGHT_WITH_CAPTION, _GAP = 64, 80, 4
_NAME_X, _NAME_WIDTH = 12, 236
_STATUS_X, _STATUS_WIDTH = 304, 112
_SIDE_X, _COUNT_X = 394, 470
_HOLD_X = (546, 592, 638, 684)
_SIDE_SCALE, _HOLD_SCALE = 1.55, 1.28


def step(view: SpiteView) -> int:
    """How far each strip lies below the one before."""
    return (_HEIGHT_WITH_CAPTION if view.partners else _HEIGHT) + _GAP


def lay(
    scene: Scene,
    view: SpiteView,
    seat: Seat,
    y: int,
    four_colour: bool,
    selected: tuple[Source, int] | None,
    players: marks.Players,
) -> None:
    """Lay the strip with its top edge at `y`. A `selected` card shows if this is the viewer's partner."""
    look, area, height = LOOKS[seat], view.areas[seat], step(view) - _GAP
    middle, partner = y + height // 2, view.team(seat)[-1]
    scene.put(_bare(look, height), 0, y)
    caption = ""
    if view.partners:
        caption = phrases.your_partner() if partner == view.seat else phrases.partner_of(partner + 1)
    marks.name(scene, view, seat, players, _NAME_X, middle, _NAME_WIDTH, caption)
    if status := marks.status(view, seat, _STATUS_WIDTH):
        scene.center(status, _STATUS_X, middle)
    scene.center(marks.side_count(view, seat), _COUNT_X, middle)

    def token(card: Card | None, place: tuple[Source, int], x: int, on: Colour, scale: float) -> None:
        if card:
            scene.center(faces.token(card.rank, faces.ink_of(card, four_colour), on, scale), x, middle)
        if selected == place and partner == view.seat:
            scene.center(labels.chosen(), x - 8, middle + 24)

    token(area.side_top, (Source.PARTNER_SIDE, 0), _SIDE_X, look.colour, _SIDE_SCALE)
    for index, (x, pile) in enumerate(zip(_HOLD_X, area.holds, strict=True)):
        if len(pile) > 1:
            scene.center(_edge(look), x, middle + 26)
        token(top(pile), (Source.PARTNER_HOLD, index), x, look.dark, _HOLD_SCALE)


@lru_cache(maxsize=2 * len(LOOKS))
def _bare(look: Look, height: int) -> Sprite:
    """The strip, with darker places for the name and the cards."""

    def paint(pen: Pen) -> None:
        pen.box(4, 0, 712, height, 14, look.colour)
        pen.box(8, 3, 355, height - 6, 11, look.dark)
        pen.box(_SIDE_X - 23, height / 2 - 26, 46, 52, 8, look.dark)
        pen.box(520, 3, 191, height - 6, 11, look.dark)
        for x in _HOLD_X:
            pen.box(x - 19, height / 2 - 22, 38, 44, 6, look.colour)

    return Sprite(720, height, FELT, paint)


@lru_cache(maxsize=len(LOOKS))
def _edge(look: Look) -> Sprite:
    """What shows of the cards under the top of a hold pile."""
    return Sprite(33, 3, look.dark, lambda pen: pen.box(0, 0, 33, 3, 1, SHADE))
