"""What one seat can see of a game of Spite & Malice, and the moves that follow from it."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from engine.cards import JOKER, Card, Pile, top
from engine.game import Outcome, Seat, Team
from engine.spite_malice.moves import (
    CENTERS,
    HOLDS,
    PARTNER_PLACES,
    PARTNER_SOURCES,
    PLACES,
    SIDE_SOURCES,
    SLOTS,
    Drop,
    Move,
    Play,
    Source,
)

Hand = tuple[Card | None, ...]
"""Five slots, sorted at each refill with Jokers last. A card that leaves the hand leaves its slot empty."""


class Step(NamedTuple):
    """A move as everybody saw it. It names no hand slot, since that would hint at the sorted hand."""

    seat: Seat
    card: Card
    source: Source
    hold: int | None = None
    """The hold pile the card came from, or was dropped on."""
    center: int | None = None
    """None for a drop."""
    value: int | None = None
    """The rank the card counted as on its center. A Queen's completed the pile."""
    refilled: bool = False
    """Whether the player then drew a new hand."""


class Turn(NamedTuple):
    """A finished turn. It has no steps if the player had no move and passed."""

    seat: Seat
    steps: tuple[Step, ...]


class Area(NamedTuple):
    """What lies open in front of one player."""

    side_top: Card | None
    side_size: int
    holds: tuple[Pile, ...]
    hand_size: int


def fits(card: Card | None, center: Pile) -> bool:
    return card is not None and card.rank in (JOKER, len(center) + 1)


@cache
def teams_of(seats: int, partners: bool) -> tuple[Team, ...]:
    """By seat, the team that it plays for, with the seat itself first. Partners sit opposite each other."""
    return tuple((seat, (seat + 2) % seats) if partners else (seat,) for seat in range(seats))


@dataclass(frozen=True, slots=True)
class SpiteView:
    """The table from one seat, or from an onlooker's place. `areas` are indexed by seat."""

    seat: Seat | None
    hand: Hand
    """Empty for an onlooker."""
    areas: tuple[Area, ...]
    centers: tuple[Pile, ...]
    """A center of n cards stands at rank n, whatever its top card, and needs n + 1."""
    draw_size: int
    to_move: Seat
    turn: int
    this_turn: tuple[Step, ...]
    last_round: tuple[Turn, ...]
    """The latest finished turn of each seat that has had one, oldest first."""
    outcome: Outcome | None
    partners: bool = False

    @property
    def seats(self) -> int:
        return len(self.areas)

    @property
    def next_seat(self) -> Seat:
        return (self.to_move + 1) % self.seats

    @property
    def teams(self) -> tuple[Team, ...]:
        """Each team once. Without partners, every seat is a team of its own."""
        return tuple(team for team in teams_of(self.seats, self.partners) if team[0] == min(team))

    def team(self, seat: Seat) -> Team:
        """The seat, and then its partner if it has one."""
        return teams_of(self.seats, self.partners)[seat]

    def seats_after(self, seat: Seat) -> list[Seat]:
        """All the other seats, in the order in which they play after this one."""
        return [(seat + step) % self.seats for step in range(1, self.seats)]

    def cards_left(self, seat: Seat) -> int:
        """How many side cards the seat's team has yet to play."""
        return sum([self.areas[each].side_size for each in self.team(seat)])

    @property
    def leaders(self) -> Team:
        """The seats nearest to winning, or none if more than half of all seats share the lead."""
        left = [self.cards_left(seat) for seat in range(self.seats)]
        leaders = tuple(seat for seat, cards in enumerate(left) if cards == min(left))
        return leaders if 2 * len(leaders) <= self.seats else ()

    @property
    def last_turn(self) -> tuple[Step, ...]:
        """Empty before the first turn ends, and after a turn that was passed without a play."""
        return self.last_round[-1].steps if self.last_round else ()

    @property
    def places(self) -> tuple[tuple[Source, int], ...]:
        """Everywhere a player can play a card from in this game."""
        return PLACES + PARTNER_PLACES if self.partners else PLACES

    def owner(self, player: Seat, source: Source) -> Seat:
        """Whose card it is when `player` plays from `source`."""
        return self.team(player)[-1] if source in PARTNER_SOURCES else player

    def card_at(self, source: Source, index: int) -> Card | None:
        """The card that the viewer could play from that place."""
        if self.seat is None or (source in PARTNER_SOURCES and not self.partners):
            return None
        if source is Source.HAND:
            return self.hand[index]
        area = self.areas[self.owner(self.seat, source)]
        return area.side_top if source in SIDE_SOURCES else top(area.holds[index])

    def centers_taking(self, card: Card | None) -> list[int]:
        return [center for center in CENTERS if fits(card, self.centers[center])]

    def legal_moves(self) -> list[Move]:
        """The viewer's moves: their side card first, then other plays, then drops."""
        if self.outcome or self.seat != self.to_move:
            return []
        plays = [
            Play(source, index, center)
            for source, index in self.places
            for center in self.centers_taking(self.card_at(source, index))
        ]
        return [*plays, *(Drop(slot, hold) for slot in SLOTS if self.hand[slot] for hold in HOLDS)]
