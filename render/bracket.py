"""A knockout's bracket: the rounds that matter now, large enough to read on a phone."""

from collections.abc import Collection, Sequence
from enum import Enum
from functools import lru_cache

from engine.bracket import FINAL, NOBODY, UNDECIDED, Bracket, round_of
from engine.text import msg, msg_as
from render import font, names
from render.art import labels, symbols
from render.language import say
from render.palette import FELT, FELT_LIGHT, GOLD, INK, MIST, PAPER, Colour
from render.pen import Pen
from render.scene import Scene, Sprite

WIDTH, HEIGHT = 720, 560
TREE = 8
"""The most places whose every later round fits in the picture."""

_TOP, _MARGIN = 56, 10
_PLATE, _TEXT, _SMALLEST_TEXT = 48, 30, 25
_NOTED_TEXT, _NOTE = 23, 20
_WIDE, _NARROW = 216, 166

# Translators: at most 12 letters, where an opponent's name would be.
_BYE = msg_as("in a picture", "(bye)")
# Translators: at most 12 letters, under a name.
_FORFEIT = msg_as("in a picture", "forfeit")
# Translators: at most 12 letters, under the name of someone whom a moderator has barred.
_REMOVED = msg_as("in a picture", "removed")


class _Look(Enum):
    """A plate's colour, and its text's."""

    PLAYING = (PAPER, INK)
    THROUGH = (FELT_LIGHT, PAPER)
    OUT = (FELT, MIST)
    EMPTY = (FELT_LIGHT, MIST)
    CHAMPION = (GOLD, INK)


def round_name(size: int) -> str:
    """The name of the round with that many places."""
    named = {2: msg_as("a tournament's last round", "Final"), 4: msg("Semi-finals"), 8: msg("Quarter-finals")}
    return named.get(size) or msg("Round of {size}", size=size)


def first_round_shown(bracket: Bracket) -> int:
    """The places in the earliest round drawn. A large round gives way when it is three quarters over."""
    size = bracket.size
    while size > TREE and sum(bracket.winners[match] == UNDECIDED for match in round_of(size)) <= size // 8:
        size //= 2
    return size


def bracket_picture(bracket: Bracket, entrants: Sequence[str], removed: Collection[int] = ()) -> bytes:
    """A PNG. `entrants` are the raw names by seed; one that the font can't draw is shown as its seed.

    `removed` are the seeds who are out by a moderator's decision, and not by their own.
    """
    size = first_round_shown(bracket)
    drawn = [names.drawable(name) for name in entrants]
    drawn = [name if name and drawn.count(name) == 1 else f"#{n} {name}" for n, name in enumerate(drawn, 1)]
    scene, width = Scene(_backdrop(size)), _WIDE if size <= TREE else _NARROW
    for place, (x, y) in _places(size).items():
        if place != FINAL or bracket.champion is not None:
            seed, note = bracket.winners[place], ""
            if place != FINAL and bracket.forfeited(seed, place // 2):
                note = say(_REMOVED if seed in removed else _FORFEIT)
            scene.center(_plate(*_occupant(bracket, place, drawn, width), note, width), x, y)
    for x, places in _headings(size):
        scene.center(labels.words(say(round_name(places)), 28, MIST, FELT, _WIDE), x, 30)
    return scene.png()


def _occupant(bracket: Bracket, place: int, entrants: Sequence[str], width: int) -> tuple[str, _Look]:
    seed, match, room = bracket.winners[place], place // 2, width - 16
    if seed == NOBODY:
        return say(_BYE) if place >= bracket.size else "–", _Look.OUT
    if seed == UNDECIDED:
        hidden = place >= first_round_shown(bracket) and place in bracket.open_matches
        rivals = [_cut(entrants[each], room / 2 - 8) for each in bracket.sides(place)] if hidden else []
        return " / ".join(rivals), _Look.EMPTY
    if place == FINAL:
        look = _Look.CHAMPION
    elif match in bracket.open_matches:
        look = _Look.PLAYING
    elif bracket.winners[match] == seed or bracket.next_match(seed) == match:
        look = _Look.THROUGH
    else:
        look = _Look.OUT
    return _cut(entrants[seed], room), look


def _cut(name: str, room: float) -> str:
    return names.shortened(name.strip(), lambda text: font.width(text, _SMALLEST_TEXT) <= room)


@lru_cache(maxsize=8)
def _places(size: int) -> dict[int, tuple[int, int]]:
    """The middle of each plate, by its index in `Bracket.winners`."""
    if size <= TREE:
        columns = _columns(size.bit_length() - 1, _WIDE) if size == TREE else [190, 530]
        blocks = [(size >> n, size >> n, x) for n, x in enumerate(columns)]
    elif size == 16:
        blocks = list(zip((16, 8, 12, 24), (8, 4, 4, 8), _columns(4, _NARROW), strict=True))
    else:
        blocks = [(size + 8 * n, 8, x) for n, x in enumerate(_columns(4, _NARROW))]
    places, height = {}, HEIGHT - _TOP - _MARGIN
    for first, count, x in blocks:
        for n in range(count):
            y = _TOP + height * (n + 0.5) / count
            closer = (5 if n % 2 == 0 else -5) if count == 8 else 0  # so that pairs read as pairs
            places[first + n] = (x, round(y) + closer)
    if size <= TREE:
        places[FINAL] = (places[2][0], _TOP + height // 2 + 32)
    return places


def _columns(count: int, width: int) -> list[int]:
    step = (WIDTH - 2 * _MARGIN - width) / (count - 1)
    return [round(_MARGIN + width / 2 + step * n) for n in range(count)]


def _headings(size: int) -> list[tuple[int, int]]:
    """Where each heading goes, and the places in its round."""
    if size > TREE:
        return [(WIDTH // 2, size)]
    rounds = {x: 1 << place.bit_length() - 1 for place, (x, _) in _places(size).items() if place != FINAL}
    return list(rounds.items())


@lru_cache(maxsize=4)
def _backdrop(size: int) -> Sprite:
    places = _places(size)

    def paint(pen: Pen) -> None:
        for place, (x, y) in places.items():
            if place > 3 and place // 2 in places:
                next_x, next_y = places[place // 2]
                between = (x + next_x) / 2
                pen.line(((x, y), (between, y), (between, next_y), (next_x, next_y)), 4, MIST)
            elif place > FINAL and place ^ 1 in places:
                pen.line(((x, y), places[place ^ 1]), 4, MIST)
        if FINAL in places:
            x, y = places[FINAL]
            pen.box(x - 50, y - 96, 100, 136, 0, FELT)
            symbols.crown(pen.at(x, y - 56, 0.7), GOLD)

    return Sprite(WIDTH, HEIGHT, FELT, paint)


@lru_cache(maxsize=256)
def _plate(text: str, look: _Look, note: str, width: int) -> Sprite:
    fill: Colour = look.value[0]

    def paint(pen: Pen) -> None:
        pen.box(0, 0, width, _PLATE, 10, FELT_LIGHT if look is _Look.OUT else fill)
        pen.box(3, 3, width - 6, _PLATE - 6, 8, fill)
        if note:
            pen.text(width / 2, 14, text, _NOTED_TEXT, look.value[1], room=width - 16)
            pen.text(width / 2, 35, note, _NOTE, GOLD, room=width - 16)
        else:
            pen.text(width / 2, _PLATE / 2, text, _TEXT, look.value[1], room=width - 16)

    return Sprite(width, _PLATE, FELT, paint)
