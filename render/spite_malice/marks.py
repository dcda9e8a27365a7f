"""What tells seats apart at a table of three to six: number, name, whose turn it is, and who leads."""

from collections.abc import Collection
from functools import lru_cache
from typing import NamedTuple

from engine.game import Seat
from engine.spite_malice.view import SpiteView
from render.art import labels, symbols
from render.language import say
from render.palette import GOLD, INK, PAPER
from render.pen import Pen
from render.scene import Scene, Sprite
from render.seats import LOOKS
from render.spite_malice import phrases

_DISC = 40


class Players(NamedTuple):
    names: tuple[str, ...]
    """By seat, from `names.for_picture`."""
    kept: Collection[Seat] = ()
    """The seats that the computer is keeping for somebody."""


def name(
    scene: Scene, view: SpiteView, seat: Seat, players: Players, x: int, y: int, width: int, caption: str = ""
) -> None:
    """The seat's number, a robot if it is kept, and its name, in a row centered on `y`."""
    right, on = x + width, LOOKS[seat].dark
    for icon in (_number(seat), _robot(seat)) if seat in players.kept else (_number(seat),):
        scene.put(icon, x, y - _DISC // 2)
        x += _DISC + 3
    highlighted = seat == view.to_move and not view.outcome and seat not in players.kept  # no room for both
    label = labels.player(players.names[seat], on, right - x - 4, highlighted=highlighted)
    scene.put(label, x + 2, y - label.height // 2 - (15 if caption else 0))
    if caption:
        words = labels.words(caption, 24, PAPER, on, right - x - 4)
        scene.put(words, x + 2, y + 22 - words.height // 2)


def status(view: SpiteView, seat: Seat, room: int) -> Sprite | None:
    """Whether the seat is playing or next, or the place in which it finished."""
    if view.outcome:
        if seat in view.outcome.winners:
            return labels.banner(say(phrases.WINS), True, 26, room)
        places = view.outcome.places
        return labels.badge(phrases.place(places[seat]), 26, room=room) if places else None
    mine = seat == view.seat
    if seat == view.to_move:
        return labels.badge(say(phrases.YOUR_TURN if mine else phrases.PLAYING), 26, GOLD, INK, room)
    if seat == view.next_seat:
        return labels.badge(say(phrases.YOU_ARE_NEXT if mine else phrases.NEXT), 26, PAPER, INK, room)
    return None


def side_count(view: SpiteView, seat: Seat) -> Sprite:
    """How many side cards the seat has, with a crown if it leads a group."""
    count, look = view.areas[seat].side_size, LOOKS[seat]
    if view.seats > 2 and not view.outcome and seat in view.leaders:
        return _crowned(count)
    return labels.words(phrases.side_cards_left(count), 30, look.text, look.colour, 98)


@lru_cache(maxsize=32)
def _crowned(count: int) -> Sprite:
    def paint(pen: Pen) -> None:
        pen.box(0, 0, 94, 38, 19, INK)
        symbols.crown(pen.at(27, 20, 0.33), GOLD)
        pen.text(65, 19, str(count), 34, GOLD)

    return Sprite(94, 38, INK, paint, cut_out=True)


@lru_cache(maxsize=len(LOOKS))
def _number(seat: Seat) -> Sprite:
    def paint(pen: Pen) -> None:
        pen.disc(_DISC / 2, _DISC / 2, _DISC / 2, LOOKS[seat].light)
        pen.text(_DISC / 2, _DISC / 2, str(seat + 1), 32, INK)

    return Sprite(_DISC, _DISC, LOOKS[seat].dark, paint)


@lru_cache(maxsize=len(LOOKS))
def _robot(seat: Seat) -> Sprite:
    dark = LOOKS[seat].dark
    return Sprite(_DISC, _DISC, dark, lambda pen: symbols.robot(pen.at(20, 21, 0.37), PAPER, dark))
