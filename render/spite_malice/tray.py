"""One player's part of the Spite & Malice table: side pile, hold piles, hand and latest turn."""

from dataclasses import dataclass
from functools import lru_cache

from engine.cards import Pile
from engine.game import Seat
from engine.spite_malice.moves import SIDE_SOURCES, Source
from engine.spite_malice.view import SpiteView, Step
from render import font
from render.art import faces, labels
from render.art.cards import RING, Dealer
from render.language import say
from render.palette import FELT, GOLD, INK, PAPER, Colour
from render.pen import Pen
from render.scene import Scene, Sprite
from render.seats import LOOKS, Look
from render.spite_malice import marks, phrases

HEIGHT = 208
CARD, SMALL_CARD = 90, 68

_SIDE_X = 15
_HOLD_X = (126, 201, 276, 351)
_HOLD_Y, _NUMBERS_Y = 6, 177
_PANEL_X, _PANEL_WIDTH = 428, 282
_PANEL_MIDDLE = _PANEL_X + _PANEL_WIDTH // 2
_HAND_STEP, _LIFT = 50, 24
_FANNED = 4
_TOKENS, _TOKEN_STEP = 5, 35


@lru_cache(maxsize=32)
def _bare(look: Look, side_title: str) -> Sprite:
    """The tray, with darker places for the hold piles and the hand. Each takes 150 kB."""

    def paint(pen: Pen) -> None:
        pen.box(4, 0, 712, HEIGHT, 18, look.colour)
        pen.box(_PANEL_X, 6, _PANEL_WIDTH, HEIGHT - 12, 13, look.dark)
        pen.text(_SIDE_X + CARD / 2 + 2, 20, side_title, 25, look.text, room=CARD)
        for x in _HOLD_X:
            pen.box(x, _HOLD_Y, SMALL_CARD, HEIGHT - 18, 9, look.dark)

    return Sprite(720, HEIGHT, FELT, paint)


@lru_cache(maxsize=32)
def _hold_numbers(look: Look, first: str) -> Sprite:
    """The strip that names and numbers the hold piles. The longest piles slide under it, as into a pocket."""
    left, height = _HOLD_X[0] - RING, HEIGHT - _NUMBERS_Y

    def paint_numbers(pen: Pen) -> None:
        pen.box(RING, 0, _HOLD_X[-1] + SMALL_CARD - _HOLD_X[0], height - 2, 7, INK)
        pen.text(RING + 4 + min(font.width(first, 24), 104) / 2, height / 2 - 1, first, 24, PAPER, room=104)
        for number, x in enumerate(_HOLD_X[1:], 2):
            pen.text(x - left + SMALL_CARD - 12, height / 2 - 1, str(number), 24, PAPER)

    return Sprite(_HOLD_X[-1] + SMALL_CARD + RING - left, height, look.colour, paint_numbers)


@dataclass(frozen=True, slots=True)
class Tray:
    """Lays out `seat`'s cards on the tray whose top edge is at `y`."""

    scene: Scene
    view: SpiteView
    seat: Seat
    y: int
    four_colour: bool
    selected: tuple[Source, int] | None
    players: marks.Players

    def lay(self) -> None:
        self.scene.put(_bare(self._look, say(phrases.SIDE_PILE)), 0, self.y)
        self._side()
        for index, pile in enumerate(self.view.areas[self.seat].holds):
            self._hold(index, pile)
        numbers = _hold_numbers(self._look, say(phrases.FIRST_HOLD_PILE))
        self.scene.put(numbers, _HOLD_X[0] - RING, self.y + _NUMBERS_Y)
        self._hand()
        if self.view.seats > 2:
            self._heading_in_group()
        else:
            self._heading()
            self._recap()

    @property
    def _look(self) -> Look:
        return LOOKS[self.seat]

    @property
    def _steps(self) -> list[Step]:
        return [step for step in (*self.view.last_turn, *self.view.this_turn) if step.seat == self.seat]

    @property
    def _card_lifted(self) -> bool:
        """Whether a selected hand card takes the room under the heading."""
        return self.selected is not None and self.selected[0] is Source.HAND

    def _ring(self, source: Source, index: int) -> Colour | None:
        colour = GOLD if source is Source.HAND else self._look.selection
        return colour if self.selected == (source, index) else None

    def _side(self) -> None:
        area, y = self.view.areas[self.seat], self.y + 40
        dealer = Dealer(self.scene, CARD, self._look.colour, self.four_colour)
        if area.side_top:
            beneath = min((area.side_size + 3) // 5, 3)
            dealer.face_up(area.side_top, _SIDE_X, y, beneath=beneath, ring=self._ring(Source.SIDE, 0))
        else:
            dealer.empty(self._look.dark, _SIDE_X, y)
        self.scene.center(marks.side_count(self.view, self.seat), _SIDE_X + CARD // 2 + 4, self.y + 188)
        steps = [step for step in (*self.view.last_turn, *self.view.this_turn) if step.source in SIDE_SOURCES]
        if played := sum(self.view.owner(step.seat, step.source) == self.seat for step in steps):
            self.scene.center(labels.badge(f"-{played}", 24, self._look.light, INK), _SIDE_X + 84, y + 106)

    def _hold(self, index: int, pile: Pile) -> None:
        dealer = Dealer(self.scene, SMALL_CARD, self._look.colour, self.four_colour, overlapping=True)
        x, y = _HOLD_X[index], self.y + _HOLD_Y
        if not pile:
            return
        for _ in pile[:-_FANNED][:2]:
            dealer.covered(None, x, y)
            y += 3
        for card in pile[-_FANNED:-1]:
            dealer.covered(card, x, y)
            y += faces.STRIP
        if ring := self._ring(Source.HOLD, index):
            y += RING  # so that the ring hides none of the rank above
        dealer.face_up(pile[-1], x, y, ring=ring)
        marks_y = min(y + dealer.height - 10, self.y + _NUMBERS_Y - 19)
        if any(step.center is None and step.hold == index for step in self._steps):
            self.scene.center(labels.pointer(0, 1, self._look.light), x + 13, marks_y)
        if len(pile) > _FANNED:
            self.scene.center(labels.badge(f"×{len(pile)}", 22), x + 49, marks_y)

    def _hand(self) -> None:
        dealer = Dealer(self.scene, SMALL_CARD, self._look.dark, self.four_colour, overlapping=True)
        x, y = _PANEL_X + 7, self.y + 103
        size = self.view.areas[self.seat].hand_size
        if self.view.seat != self.seat:
            for slot in range(size):
                dealer.face_down(self._look, x + slot * _HAND_STEP, y)
        else:
            for slot, card in enumerate(self.view.hand):
                if card:
                    ring = self._ring(Source.HAND, slot)
                    dealer.face_up(card, x + slot * _HAND_STEP, y - (_LIFT if ring else 0), ring=ring)
        count = labels.badge(phrases.cards_in_hand(size), 24)
        self.scene.put(count, _PANEL_X + _PANEL_WIDTH - count.width - 3, y + 62)

    def _heading(self) -> None:
        """The player's name, and whether it is their turn or how their game ended."""
        outcome, room = self.view.outcome, _PANEL_WIDTH - 12
        if outcome and outcome.winner == self.seat:
            heading = labels.result(outcome, 28, self.players.names, room)
        else:
            to_move = self.view.to_move == self.seat and not outcome
            mine = self.view.seat == self.seat
            text = phrases.heading(self.players.names[self.seat], outcome, to_move=to_move, mine=mine)
            heading = labels.player(text, self._look.dark, room, highlighted=to_move)
        self.scene.center(heading, _PANEL_MIDDLE, self.y + 32)

    def _heading_in_group(self) -> None:
        """The player's number and name, over their plays if this turn has any, and otherwise their status."""
        view, room = self.view, _PANEL_WIDTH - 12
        marks.name(self.scene, view, self.seat, self.players, _PANEL_X + 6, self.y + 32, room)
        if view.this_turn and view.to_move == self.seat and not view.outcome:
            self._recap()
        elif view.outcome and not view.outcome.places:
            self.scene.center(
                labels.result(view.outcome, 26, self.players.names, room), _PANEL_MIDDLE, self.y + 78
            )
        elif not self._card_lifted and (status := marks.status(view, self.seat, room)):
            self.scene.center(status, _PANEL_MIDDLE, self.y + 78)

    def _recap(self) -> None:
        """The cards that this seat has just played to the centers."""
        on, y = self._look.dark, self.y + 76
        played = [step.card for step in self._steps if step.center is not None]
        if not played or self._card_lifted:
            return
        self.scene.center(labels.words(say(phrases.PLAYED), 24, PAPER, on, 84), _PANEL_X + 48, y)
        shown = played if len(played) <= _TOKENS else played[: _TOKENS - 1]
        x = _PANEL_X + 112
        for card in shown:
            self.scene.center(faces.token(card.rank, faces.ink_of(card, self.four_colour), on), x, y)
            x += _TOKEN_STEP
        if len(shown) < len(played):
            self.scene.center(labels.words(f"+{len(played) - len(shown)}", 24, PAPER, on), x + 4, y)
