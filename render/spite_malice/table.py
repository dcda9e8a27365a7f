"""The Spite & Malice table: a tray for each player, the viewer's below, and the centers between them."""

from collections.abc import Sequence
from functools import lru_cache

from engine.cards import JOKER, QUEEN, RANK_LABELS
from engine.game import SEATS, Seat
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
from render.spite_malice import phrases, tray

WIDTH, HEIGHT = 720, 576
DRAW_PILE = Look("Draw", FELT_LIGHT, FELT, MIST)

_NEAR_Y, _FAR_Y = HEIGHT - 4 - tray.HEIGHT, 4
_CENTER_X, _CENTER_Y = (118, 322, 526), 227
_NEEDS_X, _NEEDS_WIDTH = 142, 84


def picture(
    view: SpiteView,
    *,
    four_colour: bool = False,
    selected: tuple[Source, int] | None = None,
    names: Sequence[str] | None = None,
) -> bytes:
    """The table as a PNG, with the viewer's `selected` card ringed. An onlooker sits behind seat 0.

    `names` are the players' display names by seat. Without them, seats go by their colours.
    """
    return scene(view, four_colour, selected, names).png()


def replay(
    views: Sequence[SpiteView], *, four_colour: bool = False, names: Sequence[str] | None = None
) -> bytes:
    """A game's views, in order, as an animated GIF under 4 MB. Each frame says which turn it is in.

    Onlookers' views show no hand.
    """
    return animation.gif(
        views,
        lambda view: scene(view, four_colour, names=names),
        lambda view: 600 if view.this_turn else 1000,
        lambda view: phrases.replay_caption(view.turn, views[-1].turn),
    )


def warm_up() -> None:
    """Draw the table and the two-colour deck now, so that the first frames don't have to."""
    for seat in SEATS:
        table = scene(SpitePosition.deal(b"").observe(seat))
        for card in set(DECK):
            for width in (tray.CARD, tray.SMALL_CARD):
                Dealer(table, width, FELT).face_up(card, 0, 0)
        table.png()


def scene(
    view: SpiteView,
    four_colour: bool = False,
    selected: tuple[Source, int] | None = None,
    names: Sequence[str] | None = None,
) -> Scene:
    near, shown = view.seat or 0, for_picture(names)
    table = Scene(_backdrop(near, current()))
    tray.Tray(table, view, 1 - near, _FAR_Y, four_colour, None, shown).lay()
    tray.Tray(table, view, near, _NEAR_Y, four_colour, None if view.seat is None else selected, shown).lay()
    _draw_pile(Dealer(table, tray.SMALL_CARD, FELT), view.draw_size)
    for center in CENTERS:
        _center(Dealer(table, tray.CARD, FELT_LIGHT, four_colour), view, center)
    return table


@lru_cache(maxsize=16)
def _backdrop(near: Seat, _language: Catalog) -> Sprite:
    """Each takes 415 kB."""
    side, needs = say(phrases.SIDE_PILE), say(phrases.NEEDS)
    titles = [phrases.center(center + 1) for center in CENTERS]

    def paint(pen: Pen) -> None:
        tray.paint(pen.at(0, _FAR_Y), LOOKS[1 - near], side)
        tray.paint(pen.at(0, _NEAR_Y), LOOKS[near], side)
        for title, x in zip(titles, _CENTER_X, strict=True):
            pen.box(x - 8, _CENTER_Y - 9, 198, 140, 16, FELT_LIGHT)
            column = pen.at(x + _NEEDS_X, _CENTER_Y)
            column.text(0, 12, title, 25, PAPER, room=_NEEDS_WIDTH)
            column.text(0, 50, needs, 23, MIST, room=_NEEDS_WIDTH)

    return Sprite(WIDTH, HEIGHT, FELT, paint)


def _draw_pile(dealer: Dealer, size: int) -> None:
    x, y = 19, _CENTER_Y - 2
    if size:
        dealer.face_down(DRAW_PILE, x, y, beneath=min(size - 1, 2))
    else:
        dealer.empty(FELT_LIGHT, x, y)
    dealer.scene.center(labels.badge(str(size)), x + dealer.width // 2, y + dealer.height // 2)
    dealer.scene.center(
        labels.words(say(phrases.DRAW_PILE), 24, MIST, FELT, 100), x + dealer.width // 2 + 2, y + 117
    )


def _center(dealer: Dealer, view: SpiteView, center: int) -> None:
    table, pile, x, y = dealer.scene, view.centers[center], _CENTER_X[center], _CENTER_Y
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
