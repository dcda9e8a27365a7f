"""The Spit table: Orange's stock above, Blue's below, and the centers between their spit piles."""

from collections.abc import Sequence
from functools import cache, lru_cache

from engine.game import SEATS, Seat
from engine.spit.moves import CENTERS, Fill, Play, Slap, Spit
from engine.spit.rules import DECK, SpitPosition
from engine.spit.view import Event, Phase, SpitView
from render import animation
from render.art import labels, symbols
from render.art.cards import Dealer
from render.language import say
from render.names import for_picture
from render.palette import FELT, FELT_LIGHT, GOLD, INK, MIST, PAPER, SLATE, SLATE_DARK, Colour
from render.pen import Pen
from render.scene import Scene, Sprite
from render.seats import LOOKS
from render.spit import phrases

WIDTH, HEIGHT = 720, 540

_CARD, _SPIT_CARD = 106, 76
_STOCK_X = (30, 166, 302, 438, 574)
_CENTER_X, _CENTER_Y = (232, 374), 196
_TRAY_HEIGHT, _TAB_WIDTH = 172, 204
_PLATE_WIDTH, _PLATE_HEIGHT = 192, 40
# Indexed by seat.
_TRAY_Y = (362, 6)
_SPIT_X, _SPIT_Y = (116, 522), (240, 226)
_PLATE_X, _PLATE_Y = (12, 516), (192, 178)
_TALLY_X = (60, 662)


def picture(
    view: SpitView,
    *,
    four_colour: bool = False,
    selected: tuple[tuple[Seat, int], ...] = (),
    locked: tuple[Seat, ...] = (),
    names: Sequence[str] | None = None,
) -> bytes:
    """The table as a PNG, with `selected` (seat, pile) pairs ringed. Playable cards are never marked.

    `names` are the players' display names by seat. Without them, seats go by their colours.
    """
    return scene(view, four_colour, selected, locked, names).png()


def replay(
    views: Sequence[SpitView], *, four_colour: bool = False, names: Sequence[str] | None = None
) -> bytes:
    """A game's views, in order, as an animated GIF under 4 MB. Each frame says which race it is in."""
    return animation.gif(
        views,
        lambda view: scene(view, four_colour, names=names),
        lambda view: 500 if view.phase is Phase.RACE else 1400,
        lambda view: phrases.replay_caption(view.race, views[-1].race),
    )


def warm_up() -> None:
    """Draw the table and the two-colour deck now, so that the first frames don't have to."""
    view = SpitPosition.deal(b"").observe()
    for seat in SEATS:
        scene(view, locked=(seat,)).image()
    table = scene(view)
    for card in DECK:
        Dealer(table, _CARD, FELT).face_up(card, 0, 0)
    table.png()


def scene(
    view: SpitView,
    four_colour: bool = False,
    selected: tuple[tuple[Seat, int], ...] = (),
    locked: tuple[Seat, ...] = (),
    names: Sequence[str] | None = None,
) -> Scene:
    shown = for_picture(names)
    table = Scene(_backdrop(tuple(SLATE if seat in locked else LOOKS[seat].colour for seat in SEATS)))
    for seat in SEATS:
        dealer = Dealer(table, _CARD, SLATE if seat in locked else LOOKS[seat].colour, four_colour)
        _stock(dealer, view, seat, [pile for owner, pile in selected if owner == seat], seat in locked)
        _spit_pile(Dealer(table, _SPIT_CARD, dealer.on), view, seat)
        _name(table, seat, shown[seat])
    for center in CENTERS:
        _center(Dealer(table, _CARD, FELT, four_colour), view, center)
    _last_move(table, view)
    _announcement(table, view, shown)
    return table


@lru_cache(maxsize=4)
def _backdrop(trays: tuple[Colour, ...]) -> Sprite:
    """Each seat's tray, with a tab that reaches up or down beside its center, and a plate for its name."""

    def paint(pen: Pen) -> None:
        for seat, colour in enumerate(trays):
            pen.box(6, _TRAY_Y[seat], WIDTH - 12, _TRAY_HEIGHT, 18, colour)
        left, right = 6 + _TAB_WIDTH, WIDTH - 6 - _TAB_WIDTH
        pen.box(6, 186, _TAB_WIDTH, 220, 18, trays[0])
        pen.box(right, 134, _TAB_WIDTH, 220, 18, trays[1])
        # Rounds the inner corners where the tabs meet their trays.
        pen.box(left, 344, 18, 18, 0, trays[0])
        pen.box(right - 18, 178, 18, 18, 0, trays[1])
        pen.box(left, 178, right - left, 184, 18, FELT)
        for seat in SEATS:  # in the seat's colour even when a lock turns the tray grey
            pen.box(_PLATE_X[seat], _PLATE_Y[seat], _PLATE_WIDTH, _PLATE_HEIGHT, 12, LOOKS[seat].dark)

    return Sprite(WIDTH, HEIGHT, FELT, paint)


@cache
def _padlock() -> Sprite:
    def paint(pen: Pen) -> None:
        pen.disc(38, 38, 38, PAPER)
        pen.disc(38, 38, 35, SLATE)
        symbols.padlock(pen.at(38, 37, 0.46), PAPER, SLATE)

    return Sprite(76, 76, PAPER, paint, cut_out=True)


@lru_cache(maxsize=16)
def _closed(word: str) -> Sprite:
    def paint(pen: Pen) -> None:
        symbols.cross(pen.at(48, 28, 0.5), FELT_LIGHT)
        pen.text(48, 76, word, 26, MIST, room=92)

    return Sprite(96, 92, FELT, paint)


def _stock(dealer: Dealer, view: SpitView, seat: Seat, selected: list[int], locked: bool) -> None:
    y = _TRAY_Y[seat] + 11
    for pile, (card, size) in enumerate(view.stocks[seat]):
        x, ring = _STOCK_X[pile], GOLD if pile in selected else None
        if card is None:
            dealer.empty(SLATE_DARK if locked else LOOKS[seat].dark, x, y, ring=ring)
            continue
        dealer.face_up(card, x, y, beneath=min(size - 1, 4), ring=ring)
        if locked:
            dealer.scene.center(_padlock(), x + _CARD // 2, y + 100)
        if size > 1:
            dealer.scene.center(labels.badge(str(size)), x + _CARD + 2, y + dealer.height - 12)
        if ring:
            dealer.scene.center(labels.chosen(), x + _CARD + 2, y + 70)


def _spit_pile(dealer: Dealer, view: SpitView, seat: Seat) -> None:
    table, look, count = dealer.scene, LOOKS[seat], view.spit_cards[seat]
    x, y = _SPIT_X[seat], _SPIT_Y[seat]
    if count:
        dealer.face_down(look, x, y, beneath=min(count - 1, 2))
        table.center(labels.badge(str(count)), x + _SPIT_CARD // 2, y + dealer.height)
    else:
        dealer.empty(SLATE_DARK if dealer.on == SLATE else look.dark, x, y)
    left = view.cards_left(seat)
    table.center(labels.words(str(left), 62, PAPER, dealer.on), _TALLY_X[seat], y + 28)
    table.center(labels.words(phrases.cards_left(left), 28, PAPER, dealer.on, 92), _TALLY_X[seat], y + 72)


def _name(table: Scene, seat: Seat, name: str) -> None:
    label = labels.player(name, LOOKS[seat].dark, _PLATE_WIDTH - 12)
    table.center(label, _PLATE_X[seat] + _PLATE_WIDTH // 2, _PLATE_Y[seat] + _PLATE_HEIGHT // 2)


def _marked(view: SpitView) -> Event | None:
    """The move to mark. At the slap there is none, since a marked center would read as the one to take."""
    return None if view.phase is Phase.SLAP else view.last


def _center(dealer: Dealer, view: SpitView, center: int) -> None:
    table, (card, size), last = dealer.scene, view.centers[center], _marked(view)
    x, y = _CENTER_X[center], _CENTER_Y
    middle = (x + _CARD // 2, y + dealer.height // 2)
    if card:
        ring = None
        if last and isinstance(last.move, Play) and last.move.center == center:
            ring = LOOKS[last.seat].light
        elif last and isinstance(last.move, Spit):
            ring = MIST
        dealer.face_up(card, x, y, beneath=min((size + 2) // 4, 4), ring=ring)
    elif center == view.closed_center and view.phase is not Phase.SLAP and not view.outcome:
        table.center(_closed(say(phrases.CLOSED_CENTER)), *middle)
    else:
        dealer.empty(FELT_LIGHT, x, y)
    if view.phase is Phase.SLAP and not view.outcome:
        table.center(labels.badge(str(size), 62, GOLD, INK), middle[0], middle[1] + 28)
    elif card:
        table.center(labels.badge(str(size)), x + _CARD + 2, y + dealer.height - 12)
    elif view.phase is Phase.READY and center != view.closed_center and not view.outcome:
        table.center(labels.words(say(phrases.SPIT), 40, GOLD, FELT_LIGHT, _CARD - 10), *middle)


def _last_move(table: Scene, view: SpitView) -> None:
    if not (last := _marked(view)):
        return
    seat, light = last.seat, LOOKS[last.seat].light
    match last.move:
        case Play(center=center):
            arrow = labels.pointer(0, 1 if seat else -1, light)
            table.center(arrow, _CENTER_X[center] + _CARD // 2, 181 if seat else 353)
        case Fill(pile=pile, gap=gap):
            arrow = labels.pointer(1 if gap > pile else -1, 0, light)
            table.center(arrow, _STOCK_X[gap] + (-2 if gap > pile else _CARD + 2), _TRAY_Y[seat] + 86)
        case Slap():
            for each, taken in enumerate(last.taken):
                table.center(labels.badge(f"+{taken}", 26, PAPER, INK), _TALLY_X[each], _SPIT_Y[each] + 106)


def _announcement(table: Scene, view: SpitView, names: tuple[str, ...]) -> None:
    if view.outcome:
        winner = view.outcome.winner
        if winner is None:
            table.center(labels.result(view.outcome, 42), WIDTH // 2, _CENTER_Y + 108)
        else:
            table.center(labels.result(view.outcome, 54, names), WIDTH // 2, _TRAY_Y[winner] + 114)
    elif view.phase is Phase.SLAP:
        emptied = min(SEATS, key=lambda seat: sum(stack.size for stack in view.stocks[seat]))
        call = labels.badge(say(phrases.SLAP), 54, GOLD, INK)
        table.center(call, WIDTH // 2, _TRAY_Y[emptied] + _TRAY_HEIGHT // 2)
