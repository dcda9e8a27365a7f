"""The rules of Spite & Malice."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from engine.cards import JOKER, KING, QUEEN, RANK_LABELS, Card, Pile, deck, shuffled, top, with_item
from engine.game import SEATS, Ending, IllegalMove, Outcome, Seat, by_fewest_cards
from engine.spite_malice.moves import CENTERS, HOLDS, SLOTS, Drop, Move, Play, Source, read_move
from engine.spite_malice.view import Area, Hand, SpiteView, Step, fits
from engine.text import msg

DECK = deck(range(JOKER, QUEEN + 1)) * 2
SIDE_SIZES = (10, 15, 20)
DEFAULT_SIDE_SIZE = 15
TURN_LIMIT = 400
EMPTY_HAND: Hand = (None,) * len(SLOTS)


def height(card: Card) -> int:
    """The card's order in a hand and for the start, where a Joker is highest."""
    return KING if card.rank == JOKER else card.rank


class Cards(NamedTuple):
    """One player's cards."""

    side: Pile
    hand: Hand = EMPTY_HAND
    holds: tuple[Pile, ...] = ((),) * len(HOLDS)

    def take(self, source: Source, index: int) -> tuple[Card, "Cards"]:
        """The card in that place, and these cards without it."""
        if source is Source.SIDE and index == 0:
            return self.side[-1], Cards(self.side[:-1], self.hand, self.holds)
        if source is Source.HAND and index in SLOTS and (card := self.hand[index]):
            return card, Cards(self.side, with_item(self.hand, index, None), self.holds)
        if source is Source.HOLD and index in HOLDS and (hold := self.holds[index]):
            return hold[-1], Cards(self.side, self.hand, with_item(self.holds, index, hold[:-1]))
        raise IllegalMove(msg("There is no card there."))


@dataclass(frozen=True, slots=True)
class SpitePosition:
    """A `Position` of Spite & Malice. Until the game ends, the seat to move always has a legal move."""

    seed: bytes
    players: tuple[Cards, ...]
    draw: Pile
    to_move: Seat
    centers: tuple[Pile, ...] = ((),) * len(CENTERS)
    turn: int = 1
    completed: int = 0
    this_turn: tuple[Step, ...] = ()
    last_turn: tuple[Step, ...] = ()
    outcome: Outcome | None = None

    @staticmethod
    def read_move(notation: str) -> Move:
        return read_move(notation)

    def __repr__(self) -> str:
        return f"<Spite & Malice, turn {self.turn}>"

    @classmethod
    def deal(cls, seed: bytes, size: int = DEFAULT_SIDE_SIZE) -> Self:
        if size not in SIDE_SIZES:
            raise ValueError("The side pile must be 10, 15 or 20 cards.")
        cards = shuffled(DECK, seed, "deal")
        players = (Cards(cards[:size]), Cards(cards[size : 2 * size]))
        coin = shuffled(SEATS, seed, "coin")
        starter = max(coin, key=lambda seat: height(players[seat].side[-1]))
        return cls(seed, players, cards[2 * size :], starter)._refill(0)._refill(1)

    def observe(self, seat: Seat | None) -> SpiteView:
        return SpiteView(
            seat=seat,
            hand=() if seat is None else self.players[seat].hand,
            areas=tuple(
                Area(top(cards.side), len(cards.side), cards.holds, len(SLOTS) - cards.hand.count(None))
                for cards in self.players
            ),
            centers=self.centers,
            draw_size=len(self.draw),
            to_move=self.to_move,
            turn=self.turn,
            this_turn=self.this_turn,
            last_turn=self.last_turn,
            outcome=self.outcome,
        )

    def legal_moves(self, seat: Seat) -> list[Move]:
        return self.observe(seat).legal_moves()

    def owes_move(self, seat: Seat) -> bool:
        return seat == self.to_move and not self.outcome

    def may_undo(self, seat: Seat) -> bool:
        if not (self.owes_move(seat) and self.this_turn):
            return False
        step = self.this_turn[-1]
        return step.source is not Source.SIDE and not step.refilled

    def cards_behind(self, seat: Seat) -> int:
        return len(self.players[seat].side) - len(self.players[1 - seat].side)

    def play(self, seat: Seat, move: Move) -> Self:
        if self.outcome:
            raise IllegalMove(msg("The game is over."))
        if seat != self.to_move:
            raise IllegalMove(msg("It isn't your turn."))
        return self._drop(seat, move) if isinstance(move, Drop) else self._play(seat, move)

    def _drop(self, seat: Seat, move: Drop) -> Self:
        card, cards = self.players[seat].take(Source.HAND, move.slot)
        if move.hold not in HOLDS:
            raise IllegalMove(msg("There are only four hold piles."))
        holds = with_item(cards.holds, move.hold, (*cards.holds[move.hold], card))
        return replace(
            self,
            players=with_item(self.players, seat, Cards(cards.side, cards.hand, holds)),
            this_turn=(*self.this_turn, Step(seat, card, Source.HAND, move.hold)),
        )._end_turn()

    def _play(self, seat: Seat, move: Play) -> Self:
        card, cards = self.players[seat].take(move.source, move.index)
        if move.center not in CENTERS:
            raise IllegalMove(msg("There are only three centers."))
        center = (*self.centers[move.center], card)
        value = len(center)
        if not fits(card, self.centers[move.center]):
            raise IllegalMove(
                msg("{card} doesn't fit: that center needs {rank}.", card=card, rank=RANK_LABELS[value])
            )
        draw, completed = self.draw, self.completed
        if value == QUEEN:
            completed += 1
            draw, center = shuffled(draw + center, self.seed, f"pile {completed}"), ()
        refill = bool(cards.side and draw) and not any(cards.hand)
        hold = move.index if move.source is Source.HOLD else None
        after = replace(
            self,
            players=with_item(self.players, seat, cards),
            centers=with_item(self.centers, move.center, center),
            draw=draw,
            completed=completed,
            this_turn=(*self.this_turn, Step(seat, card, move.source, hold, move.center, value, refill)),
            outcome=None if cards.side else Outcome(Ending.WENT_OUT, seat),
        )
        if refill:
            return after._refill(seat)
        return after if after.outcome or after._can_move(seat) else after._end_turn()

    def _refill(self, seat: Seat) -> Self:
        cards = self.players[seat]
        held = [card for card in cards.hand if card]
        kept = max(len(self.draw) - cards.hand.count(None), 0)
        hand = (*sorted((*held, *self.draw[kept:]), key=height), *EMPTY_HAND)[: len(SLOTS)]
        players = with_item(self.players, seat, Cards(cards.side, hand, cards.holds))
        return replace(self, players=players, draw=self.draw[:kept])

    def _can_move(self, seat: Seat) -> bool:
        """Whether the seat would have a move if it were its turn."""
        cards = self.players[seat]
        if self.draw or any(cards.hand):
            return True
        return any(fits(top(pile), center) for pile in (cards.side, *cards.holds) for center in self.centers)

    def _end_turn(self) -> Self:
        blocked = not any(map(self._can_move, SEATS))
        if blocked or self.turn >= TURN_LIMIT:
            counts = [len(cards.side) for cards in self.players]
            return replace(self, outcome=by_fewest_cards(Ending.BLOCKED if blocked else Ending.LIMIT, counts))
        seat = 1 - self.to_move
        after = replace(self, to_move=seat, turn=self.turn + 1, this_turn=(), last_turn=self.this_turn)
        return after._refill(seat) if after._can_move(seat) else after._end_turn()
