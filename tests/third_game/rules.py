"""Step 1, the engine. Each player holds one suit from the Ace up, and the first to play it all wins.

In turns, any card may be played, and one lower than the last ends the turn. In a race, only one's lowest.
"""

from dataclasses import dataclass, replace
from typing import ClassVar

from engine.cards import Card, Suit, shuffled, with_item
from engine.game import SEATS, Ending, IllegalMove, Outcome, UnreadableMove

SUITS = (Suit.CLUBS, Suit.HEARTS)


@dataclass(frozen=True)
class View:
    hands: tuple
    """For each seat its cards, with None for a played one; or nothing, where the hand is hidden."""
    counts: tuple
    top: Card | None
    climbed: int
    secret_hands: bool
    moves: tuple
    """The ranks that the viewer may play."""
    outcome: Outcome | None


@dataclass(frozen=True)
class Climb:
    """A move is the rank of the card played."""

    race: ClassVar[bool] = False

    hands: tuple
    top: Card | None = None
    to_move: int = 0
    last_mover: int | None = None

    @classmethod
    def deal(cls, seed, size, _seats=2, _partners=False):
        suits = ([Card(rank + 1, suit) for rank in range(size)] for suit in SUITS)
        return cls(tuple(shuffled(cards, seed, cards[0].suit.name) for cards in suits))

    @staticmethod
    def read_move(notation):
        if not notation.isdecimal():
            raise UnreadableMove("Give the number on a card.")
        return int(notation)

    def _ranks(self, seat):
        return sorted(card.rank for card in self.hands[seat] if card)

    @property
    def outcome(self):
        return next((Outcome(Ending.WENT_OUT, seat) for seat in SEATS if not self._ranks(seat)), None)

    def legal_moves(self, seat):
        if not self.owes_move(seat):
            return []
        return self._ranks(seat)[:1] if self.race else self._ranks(seat)

    def play(self, seat, move):
        if move not in self.legal_moves(seat):
            raise IllegalMove("You can't climb with that now.")
        card, hand = Card(move, SUITS[seat]), self.hands[seat]
        return replace(
            self,
            hands=with_item(self.hands, seat, with_item(hand, hand.index(card), None)),
            top=card,
            to_move=1 - seat if self.top and move < self.top.rank else seat,
            last_mover=seat,
        )

    def observe(self, seat):
        return View(
            hands=tuple(self.hands[each] if self.race or each == seat else () for each in SEATS),
            counts=tuple(len(self._ranks(each)) for each in SEATS),
            top=self.top,
            climbed=sum(hand.count(None) for hand in self.hands),
            secret_hands=not self.race,
            moves=() if seat is None else tuple(self.legal_moves(seat)),
            outcome=self.outcome,
        )

    def owes_move(self, seat):
        return not self.outcome and (self.race or seat == self.to_move)

    def may_undo(self, seat):
        return not self.race and self.owes_move(seat) and self.last_mover == seat

    def cards_behind(self, seat):
        return len(self._ranks(seat)) - len(self._ranks(1 - seat))


@dataclass(frozen=True)
class ClimbRace(Climb):
    race: ClassVar[bool] = True


def choose(view):
    return max(view.moves, default=None)
