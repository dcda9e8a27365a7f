"""The rules of Spite & Malice."""

from dataclasses import dataclass, replace
from typing import NamedTuple, Self

from engine.cards import JOKER, KING, QUEEN, RANK_LABELS, Card, Pile, deck, shuffled, top, with_item
from engine.game import MAX_SEATS, Ending, IllegalMove, Outcome, Seat, Team, by_fewest_cards
from engine.spite_malice.moves import (
    CENTERS,
    HOLD_SOURCES,
    HOLDS,
    PARTNER_SOURCES,
    SIDE_SOURCES,
    SLOTS,
    Drop,
    Move,
    Play,
    Source,
    read_move,
)
from engine.spite_malice.view import Area, Hand, SpiteView, Step, Turn, fits, teams_of
from engine.text import msg

DECK = deck(range(JOKER, QUEEN + 1))
"""A game has one for each seat."""
SIDE_SIZES, DEFAULT_SIDE_SIZE = (10, 15, 20), 15
GROUP_SIDE_SIZES, DEFAULT_GROUP_SIDE_SIZE = (5, 10, 15, 20), 10
GROUP_SEATS = range(3, MAX_SEATS + 1)
PARTNER_SEATS = 4
TURNS_PER_SEAT = 200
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
        if source in SIDE_SOURCES and index == 0 and self.side:
            return self.side[-1], Cards(self.side[:-1], self.hand, self.holds)
        if source is Source.HAND and index in SLOTS and (card := self.hand[index]):
            return card, Cards(self.side, with_item(self.hand, index, None), self.holds)
        if source in HOLD_SOURCES and index in HOLDS and (hold := self.holds[index]):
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
    last_round: tuple[Turn, ...] = ()
    outcome: Outcome | None = None
    partners: bool = False

    @staticmethod
    def read_move(notation: str) -> Move:
        return read_move(notation)

    def __repr__(self) -> str:
        return f"<Spite & Malice, turn {self.turn}>"

    @classmethod
    def deal(cls, seed: bytes, size: int = DEFAULT_SIDE_SIZE, seats: int = 2, partners: bool = False) -> Self:
        if seats != 2 and seats not in GROUP_SEATS:
            raise ValueError("There must be 2 to 6 seats.")
        if partners and seats != PARTNER_SEATS:
            raise ValueError("Partners need four seats.")
        if size not in (GROUP_SIDE_SIZES if seats in GROUP_SEATS else SIDE_SIZES):
            raise ValueError("The side pile must be 10, 15 or 20 cards, or 5 in a game for three or more.")
        cards = shuffled(DECK * seats, seed, "deal")
        players = tuple(Cards(cards[seat * size : (seat + 1) * size]) for seat in range(seats))
        coin = shuffled(range(seats), seed, "coin")
        starter = max(coin, key=lambda seat: height(players[seat].side[-1]))
        position = cls(seed, players, cards[seats * size :], starter, partners=partners)
        for seat in range(seats):
            position = position._refill(seat)
        return position

    @property
    def seats(self) -> int:
        return len(self.players)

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
            last_round=self.last_round,
            outcome=self.outcome,
            partners=self.partners,
        )

    def legal_moves(self, seat: Seat) -> list[Move]:
        return self.observe(seat).legal_moves()

    def owes_move(self, seat: Seat) -> bool:
        return seat == self.to_move and not self.outcome

    def may_undo(self, seat: Seat) -> bool:
        if not (self.owes_move(seat) and self.this_turn):
            return False
        step = self.this_turn[-1]
        return step.source not in SIDE_SOURCES and not step.refilled

    def cards_behind(self, seat: Seat) -> int:
        rivals = [each for each in range(self.seats) if each not in self._team(seat)]
        return self._cards_left(seat) - min(map(self._cards_left, rivals))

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
        if move.source in PARTNER_SOURCES and not self.partners:
            raise IllegalMove(msg("There is no card there."))
        owner = self._team(seat)[-1] if move.source in PARTNER_SOURCES else seat
        card, cards = self.players[owner].take(move.source, move.index)
        players = with_item(self.players, owner, cards)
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
        won = not any(players[each].side for each in self._team(seat))
        refill = bool(draw) and not won and not any(players[seat].hand)
        hold = move.index if move.source in HOLD_SOURCES else None
        after = replace(
            self,
            players=players,
            centers=with_item(self.centers, move.center, center),
            draw=draw,
            completed=completed,
            this_turn=(*self.this_turn, Step(seat, card, move.source, hold, move.center, value, refill)),
        )
        if won:
            return after._ended(Ending.WENT_OUT)
        if refill:
            return after._refill(seat)
        return after if after._can_move(seat) else after._end_turn()

    def _team(self, seat: Seat) -> Team:
        return teams_of(self.seats, self.partners)[seat]

    def _cards_left(self, seat: Seat) -> int:
        return sum(len(self.players[each].side) for each in self._team(seat))

    def _refill(self, seat: Seat) -> Self:
        cards = self.players[seat]
        held = [card for card in cards.hand if card]
        kept = max(len(self.draw) - cards.hand.count(None), 0)
        hand = (*sorted((*held, *self.draw[kept:]), key=height), *EMPTY_HAND)[: len(SLOTS)]
        players = with_item(self.players, seat, Cards(cards.side, hand, cards.holds))
        return replace(self, players=players, draw=self.draw[:kept])

    def _can_move(self, seat: Seat) -> bool:
        """Whether the seat would have a move if it were its turn."""
        if self.draw or any(self.players[seat].hand):
            return True
        team = [self.players[each] for each in self._team(seat)]
        piles = [pile for cards in team for pile in (cards.side, *cards.holds)]
        return any(fits(top(pile), center) for pile in piles for center in self.centers)

    def _end_turn(self) -> Self:
        if not any(map(self._can_move, range(self.seats))):
            return self._ended(Ending.BLOCKED)
        if self.turn >= TURNS_PER_SEAT * self.seats:
            return self._ended(Ending.LIMIT)
        seat = (self.to_move + 1) % self.seats
        last_round = (*self.last_round, Turn(self.to_move, self.this_turn))[-self.seats :]
        after = replace(self, to_move=seat, turn=self.turn + 1, this_turn=(), last_round=last_round)
        return after._refill(seat) if after._can_move(seat) else after._end_turn()

    def _ended(self, ending: Ending) -> Self:
        cards_left = {team: self._cards_left(team[0]) for team in self.observe(None).teams}
        return replace(self, outcome=by_fewest_cards(ending, cards_left))
