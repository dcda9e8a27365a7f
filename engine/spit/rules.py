"""The rules of Spit."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple, Self

from engine.cards import ACE, KING, Card, Pile, deck, shuffled, top, with_item
from engine.game import SEATS, Ending, IllegalMove, Outcome, Seat, Team, by_fewest_cards
from engine.spit.moves import CENTERS, PILES, Fill, Move, Play, Slap, Spit, read_move
from engine.spit.view import Event, Phase, SpitView, Stack, connects
from engine.text import msg

DECK = deck(range(ACE, KING + 1))
MIN_MOVE_LIMIT, DEFAULT_MOVE_LIMIT, MAX_MOVE_LIMIT = 100, 1500, 3000

_DEALING_ORDER = tuple(pile for layer in PILES for pile in PILES[layer:])


class Layout(NamedTuple):
    """One player's cards."""

    stock: tuple[Pile, ...]
    spit: Pile

    @classmethod
    def deal(cls, cards: Pile) -> Self:
        """Fill the stock in rounds, up to piles of 1 to 5. The rest are spit cards."""
        stock: list[list[Card]] = [[] for _ in PILES]
        for pile, card in zip(_DEALING_ORDER, cards, strict=False):
            stock[pile].append(card)
        return cls(tuple(map(tuple, stock)), cards[len(_DEALING_ORDER) :])

    @property
    def cards(self) -> Pile:
        return sum(self.stock, ()) + self.spit


@dataclass(frozen=True)
class SpitPosition:
    """A `Position` of Spit. Tuples of two are indexed by seat."""

    seed: bytes
    layouts: tuple[Layout, ...]
    centers: tuple[Pile, ...] = ((), ())
    closed_center: int | None = None
    phase: Phase = Phase.READY
    race: int = 1
    moves: int = 0
    move_limit: int = DEFAULT_MOVE_LIMIT
    last: Event | None = None
    outcome: Outcome | None = None

    @staticmethod
    def read_move(notation: str) -> Move:
        return read_move(notation)

    def __repr__(self) -> str:
        return f"<Spit, race {self.race}, move {self.moves}>"

    @classmethod
    def deal(
        cls, seed: bytes, size: int = DEFAULT_MOVE_LIMIT, seats: int = 2, partners: bool = False
    ) -> Self:
        if seats != len(SEATS) or partners:
            raise ValueError("Spit is a game for two.")
        if not MIN_MOVE_LIMIT <= size <= MAX_MOVE_LIMIT:
            raise ValueError(f"The move limit must be from {MIN_MOVE_LIMIT} to {MAX_MOVE_LIMIT}.")
        cards = shuffled(DECK, seed, "deal")
        return cls(seed, (Layout.deal(cards[:26]), Layout.deal(cards[26:])), move_limit=size)

    def observe(self, seat: Seat | None = None) -> SpitView:
        return self._view

    @cached_property
    def _view(self) -> SpitView:
        return SpitView(
            stocks=tuple(_stacks(layout.stock) for layout in self.layouts),
            spit_cards=tuple(len(layout.spit) for layout in self.layouts),
            centers=_stacks(self.centers),
            closed_center=self.closed_center,
            phase=self.phase,
            race=self.race,
            moves=self.moves,
            move_limit=self.move_limit,
            last=self.last,
            outcome=self.outcome,
        )

    def legal_moves(self, seat: Seat) -> list[Move]:
        return self._view.legal_moves(seat)

    def owes_move(self, seat: Seat) -> bool:
        """Filling a gap is optional, so it is never owed."""
        return self.phase is Phase.SLAP or bool(self._view.plays(seat)) or self._view.may_spit

    def may_undo(self, seat: Seat) -> bool:
        return False

    def cards_behind(self, seat: Seat) -> int:
        behind = self._view.cards_left(seat) - self._view.cards_left(1 - seat)
        if self.phase is Phase.SLAP:  # whoever leaves during a slap takes the larger pile
            behind += abs(len(self.centers[0]) - len(self.centers[1]))
        return behind

    def play(self, seat: Seat, move: Move) -> Self:
        if self.outcome:
            raise IllegalMove(msg("The game is over."))
        if seat not in SEATS:
            raise IllegalMove(msg("The move log is damaged."))
        if self.phase is Phase.SLAP and not isinstance(move, Slap):
            raise IllegalMove(msg("The race is over: slap a center pile."))
        match move:
            case Play():
                after = self._play(seat, move)
            case Fill():
                after = self._fill(seat, move)
            case Spit():
                after = self._spit(seat)
            case Slap():
                after = self._slap(seat, move)
        after = replace(after, moves=self.moves + 1)
        if after.moves >= self.move_limit and after.phase is not Phase.SLAP and not after.outcome:
            counts: dict[Team, int] = {(each,): len(after.layouts[each].cards) for each in SEATS}
            return replace(after, outcome=by_fewest_cards(Ending.LIMIT, counts))
        return after

    def _lift(self, seat: Seat, pile: int) -> tuple[Card, tuple[Pile, ...]]:
        """The top card of a stock pile, and the stock without it."""
        if self.phase is Phase.READY:
            raise IllegalMove(msg("The race hasn't begun: Spit! opens it."))
        stock = self.layouts[seat].stock
        if pile not in PILES or not stock[pile]:
            raise IllegalMove(msg("There is no card on that pile."))
        return stock[pile][-1], with_item(stock, pile, stock[pile][:-1])

    def _play(self, seat: Seat, move: Play) -> Self:
        card, stock = self._lift(seat, move.pile)
        if move.center not in CENTERS or not self.centers[move.center]:
            raise IllegalMove(msg("That center isn't used in this race."))
        center = self.centers[move.center]
        if not connects(card, center[-1]):
            raise IllegalMove(msg("{card} isn't one higher or lower than {top}.", card=card, top=center[-1]))
        spit = self.layouts[seat].spit
        emptied = not any(stock)
        return replace(
            self,
            layouts=with_item(self.layouts, seat, Layout(stock, spit)),
            centers=with_item(self.centers, move.center, (*center, card)),
            phase=Phase.SLAP if emptied and spit else Phase.RACE,
            outcome=Outcome(Ending.WENT_OUT, seat) if emptied and not spit else None,
            last=Event(seat, move, card),
        )

    def _fill(self, seat: Seat, move: Fill) -> Self:
        card, stock = self._lift(seat, move.pile)
        if move.gap not in PILES or self.layouts[seat].stock[move.gap]:
            raise IllegalMove(msg("A card can only move to an empty pile."))
        if not stock[move.pile]:
            raise IllegalMove(msg("{card} covers nothing, so it stays where it is.", card=card))
        layout = Layout(with_item(stock, move.gap, (card,)), self.layouts[seat].spit)
        return replace(self, layouts=with_item(self.layouts, seat, layout), last=Event(seat, move, card))

    def _spit(self, seat: Seat) -> Self:
        if self._view.plays(seat):
            raise IllegalMove(msg("No spitting yet: you have a card that fits."))
        if self._view.plays(1 - seat):
            raise IllegalMove(msg("No spitting yet: your opponent has a card that fits."))
        spits, centers = [layout.spit for layout in self.layouts], list(self.centers)
        reshuffled = not any(spits)
        if reshuffled:
            spits = [self._shuffle(centers[each][:-1], each) for each in SEATS]
            centers = [center[-1:] for center in centers]
        return replace(
            self,
            layouts=tuple(Layout(self.layouts[each].stock, spits[each][:-1]) for each in SEATS),
            centers=tuple(centers[each] + spits[each][-1:] for each in SEATS),
            phase=Phase.RACE,
            last=Event(seat, Spit(), reshuffled=reshuffled),
        )

    def _slap(self, seat: Seat, move: Slap) -> Self:
        if self.phase is not Phase.SLAP:
            raise IllegalMove(msg("There is nothing to slap until someone's stock is empty."))
        if move.center not in CENTERS:
            raise IllegalMove(msg("There are only two centers."))
        taken = [self.centers[move.center if each == seat else 1 - move.center] for each in SEATS]
        layouts = tuple(
            Layout.deal(self._shuffle(self.layouts[each].cards + taken[each], each)) for each in SEATS
        )
        return replace(
            self,
            layouts=layouts,
            centers=((), ()),
            closed_center=next((each for each in SEATS if not layouts[each].spit), None),
            phase=Phase.READY,
            race=self.race + 1,
            last=Event(seat, move, taken=tuple(map(len, taken))),
        )

    def _shuffle(self, cards: Pile, seat: Seat) -> Pile:
        return shuffled(cards, self.seed, f"move {self.moves} seat {seat}")


def _stacks(piles: tuple[Pile, ...]) -> tuple[Stack, ...]:
    return tuple([Stack(top(pile), len(pile)) for pile in piles])
