"""The Spite & Malice table: one seat's tray below, the centers above it, and the other seats at the top.

A single opponent has a tray too. Several have a strip each, in the order in which they play.
"""

from collections.abc import Collection, Sequence
from functools import lru_cache

from engine.cards import JOKER, QUEEN, RANK_LABELS
from engine.game import MAX_SEATS, Seat
from engine.spite_malice.moves import CENTERS, Source
from engine.spite_malice.rules import DECK, SpitePosition
from engine.spite_malice.view import SpiteView
from engine.text import Catalog
from render import animation
from render.art import labels
from render.art.cards import Dealer
from render.language import current, say
from render.names import for_picture
from render.palette import FELT, FELT_LIGHT, GOLD, INK, MIST, PAPER
from render.pen import Pen
from render.scene import Scene, Sprite
from render.seats import LOOKS, Look
from render.spite_malice import marks, phrases, strip, tray

WIDTH = 720
DRAW_PILE = Look("Draw", FELT_LIGHT, FELT, MIST)

_MARGIN, _CENTERS_HEIGHT = 4, 148
_CENTER_X, _CENTER_Y = (118, 322, 526), 11
_NEEDS_X, _NEEDS_WIDTH = 142, 84


def picture(
    view: SpiteView,
    *,
    four_colour: bool = False,
    selected: tuple[Source, int] | None = None,
    names: Sequence[str] | None = None,
    kept: Collection[Seat] = (),
) -> bytes:
    """The table as a PNG, with the viewer's `selected` card marked.

    `names` are the players' display names by seat. Without them, seats go by their colours. `kept` are the
    seats of a group that the computer is keeping for somebody.
    """
    return scene(view, four_colour, selected, names, kept).png()


def replay(
    views: Sequence[SpiteView], *, four_colour: bool = False, names: Sequence[str] | None = None
) -> bytes:
    """A game's views, in order, as an animated GIF under 4 MB. Each frame says which turn it is in.

    Onlookers' views show no hand. The seat at the bottom of the last frame stays there throughout.
    """
    return animation.gif(
        views,
        lambda view: scene(view, four_colour, names=names, near=near_seat(views[-1])),
        lambda view: 600 if view.this_turn else 1000,
        lambda view: phrases.replay_caption(view.turn, views[-1].turn),
    )


def warm_up() -> None:
    """Draw the table and the two-colour deck now, so that the first frames don't have to."""
    for seat in range(MAX_SEATS):
        table = scene(SpitePosition.deal(b"", seats=max(seat + 1, 2)).observe(seat))
        for card in DECK:
            for width in (tray.CARD, tray.SMALL_CARD):
                Dealer(table, width, FELT).face_up(card, 0, 0)
        table.png()


def near_seat(view: SpiteView) -> Seat:
    """The seat at the bottom. An onlooker sits behind seat 0 of two, and behind the mover in a group."""
    if view.seat is not None:
        return view.seat
    return view.to_move if view.seats > 2 else 0


def scene(
    view: SpiteView,
    four_colour: bool = False,
    selected: tuple[Source, int] | None = None,
    names: Sequence[str] | None = None,
    kept: Collection[Seat] = (),
    near: Seat | None = None,
) -> Scene:
    players, in_group = marks.Players(for_picture(names, view.seats), kept), view.seats > 2
    near = near_seat(view) if near is None else near
    selected = None if view.seat is None else selected
    step = strip.step(view) if in_group else tray.HEIGHT + _MARGIN
    centers_y = _MARGIN + step * (view.seats - 1)
    table = Scene(_backdrop(centers_y, current()))
    for row, seat in enumerate(view.seats_after(near)):
        if in_group:
            strip.lay(table, view, seat, _MARGIN + row * step, four_colour, selected, players)
        else:
            tray.Tray(table, view, seat, _MARGIN, four_colour, None, players).lay()
    tray.Tray(table, view, near, centers_y + _CENTERS_HEIGHT, four_colour, selected, players).lay()
    _draw_pile(Dealer(table, tray.SMALL_CARD, FELT), view.draw_size, centers_y + _CENTER_Y - 2)
    for center in CENTERS:
        _center(Dealer(table, tray.CARD, FELT_LIGHT, four_colour), view, center, centers_y + _CENTER_Y)
    return table


@lru_cache(maxsize=32)
def _backdrop(centers_y: int, _language: Catalog) -> Sprite:
    """There is one for each kind of table and language. Each takes up to 1 MB."""
    needs, y = say(phrases.NEEDS), centers_y + _CENTER_Y
    titles = [phrases.center(center + 1) for center in CENTERS]

    def paint(pen: Pen) -> None:
        for title, x in zip(titles, _CENTER_X, strict=True):
            pen.box(x - 8, y - 9, 198, 140, 16, FELT_LIGHT)
            column = pen.at(x + _NEEDS_X, y)
            column.text(0, 12, title, 25, PAPER, room=_NEEDS_WIDTH)
            column.text(0, 50, needs, 23, MIST, room=_NEEDS_WIDTH)

    return Sprite(WIDTH, centers_y + _CENTERS_HEIGHT + tray.HEIGHT + _MARGIN, FELT, paint)


def _draw_pile(dealer: Dealer, size: int, y: int) -> None:
    x = 19
    if size:
        dealer.face_down(DRAW_PILE, x, y, beneath=min(size - 1, 2))
    else:
        dealer.empty(FELT_LIGHT, x, y)
    dealer.scene.center(labels.badge(str(size)), x + dealer.width // 2, y + dealer.height // 2)
    dealer.scene.center(
        labels.words(say(phrases.DRAW_PILE), 24, MIST, FELT, 100), x + dealer.width // 2 + 2, y + 117
    )


def _center(dealer: Dealer, view: SpiteView, center: int, y: int) -> None:
    table, pile, x = dealer.scene, view.centers[center], _CENTER_X[center]
    steps = [step for step in (*view.last_turn, *view.this_turn) if step.center == center]
    light = LOOKS[steps[-1].seat].light if steps else None
    if pile:
        value = len(pile) if pile[-1].rank == JOKER else None
        dealer.face_up(pile[-1], x, y, beneath=min(len(pile) - 1, 1), ring=light, stands_for=value)
    else:
        dealer.empty(FELT, x, y, ring=light)
        if steps and steps[-1].value == QUEEN:
            done = labels.words(say(phrases.COMPLETED_CENTER), 28, MIST, FELT, tray.CARD - 10)
            table.center(done, x + tray.CARD // 2, y + 58)
    table.center(labels.words(RANK_LABELS[len(pile) + 1], 56, GOLD, FELT_LIGHT), x + _NEEDS_X, y + 91)
    if light:
        count = sum(step.seat == steps[-1].seat for step in steps)
        table.center(labels.badge(f"+{count}", 24, light, INK), x + tray.CARD - 8, y + dealer.height - 8)
