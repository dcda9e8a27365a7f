"""A turn in plain ranks, as far as its player can foresee it. This is what the computer searches."""

from functools import cache
from typing import NamedTuple

from engine.cards import JOKER, QUEEN, with_item
from engine.game import Seat
from engine.spite_malice.moves import HOLDS, Drop, Move, Play, Source
from engine.spite_malice.view import SpiteView

Ranks = tuple[int, ...]
Holds = tuple[Ranks, ...]


class Table(NamedTuple):
    """The centers and what one player can play. Sorting makes lines that differ only in order meet."""

    centers: Ranks
    """Their heights, sorted."""
    hand: Ranks
    """Sorted, so Jokers come first."""
    holds: Holds
    """The player's own four, and then their partner's."""
    side: int | None
    """None once the side card is played, since the next one can't be foreseen, or if there is none."""
    can_draw: bool
    partner_side: int | None = None

    @property
    def draws(self) -> bool:
        """Whether the hand is played out, so that new cards come and the turn goes on."""
        return self.can_draw and not self.hand

    @property
    def side_fits(self) -> bool:
        return self._fits(self.side) or self._fits(self.partner_side)

    def _fits(self, rank: int | None) -> bool:
        return rank is not None and (rank == JOKER or rank - 1 in self.centers)

    @property
    def jokers(self) -> int:
        return self.hand.count(JOKER) + sum(hold.count(JOKER) for hold in self.holds)


class Put(NamedTuple):
    """A play of `rank` on a center of that `height`. A hold card's pile is `Table.holds[hold]`."""

    source: Source
    rank: int
    height: int
    hold: int = 0

    def move(self, view: SpiteView) -> Move:
        index = _slot(view, self.rank) if self.source is Source.HAND else self.hold % len(HOLDS)
        return Play(self.source, index, [len(center) for center in view.centers].index(self.height))


class Discard(NamedTuple):
    """A drop of `rank` on a hold pile."""

    rank: int
    hold: int

    def move(self, view: SpiteView) -> Move:
        return Drop(_slot(view, self.rank), self.hold)


def _slot(view: SpiteView, rank: int) -> int:
    return next(slot for slot, card in enumerate(view.hand) if card and card.rank == rank)


def open_table(view: SpiteView, seat: Seat) -> Table:
    """What the seat could play from with only the cards that everybody sees."""
    areas = [view.areas[each] for each in view.team(seat)]
    sides = [area.side_top.rank if area.side_top else None for area in areas]
    return Table(
        centers=tuple(sorted(map(len, view.centers))),
        hand=(),
        holds=tuple([tuple([card.rank for card in hold]) for area in areas for hold in area.holds]),
        side=sides[0],
        can_draw=False,
        partner_side=sides[1] if view.partners else None,
    )


def own_table(view: SpiteView) -> Table:
    assert view.seat is not None
    hand = tuple(sorted(card.rank for card in view.hand if card))
    return open_table(view, view.seat)._replace(hand=hand, can_draw=view.draw_size > 0)


def their_table(view: SpiteView) -> Table:
    """The open table of whoever plays after the viewer."""
    assert view.seat is not None
    return open_table(view, view.seats_after(view.seat)[0])


def puts(table: Table) -> list[tuple[Put, Table]]:
    """Each play worth trying and the table it leaves.

    A side card that fits is the only choice. A Joker stays in the hand where the rank itself is ready,
    since it can stand in for that card later.
    """
    centers, hand, holds, side, can_draw, partner_side = table
    tops = [hold[-1] if hold else None for hold in holds]
    side_fits = table.side_fits
    options = []
    for height, raised in _raisings(centers):
        need = height + 1
        draw = can_draw or need == QUEEN
        if side_fits:
            if side is not None and side in (need, JOKER):
                after = Table(raised, hand, holds, None, draw, partner_side)
                options.append((Put(Source.SIDE, side, height), after))
            if partner_side is not None and partner_side in (need, JOKER):
                after = Table(raised, hand, holds, side, draw, None)
                options.append((Put(Source.PARTNER_SIDE, partner_side, height), after))
            continue
        rank = need if need in hand or need in tops else JOKER
        if rank in hand:
            slot = hand.index(rank)
            rest = hand[:slot] + hand[slot + 1 :]
            after = Table(raised, rest, holds, side, draw, partner_side)
            options.append((Put(Source.HAND, rank, height), after))
        for index, top in enumerate(tops):
            if top is not None and top in (need, JOKER):
                dug = with_item(holds, index, holds[index][:-1])
                source = Source.HOLD if index in HOLDS else Source.PARTNER_HOLD
                after = Table(raised, hand, dug, side, draw, partner_side)
                options.append((Put(source, top, height, index), after))
    return options


@cache
def _raisings(centers: Ranks) -> list[tuple[int, Ranks]]:
    """Each different height, and the centers after a card goes on it."""
    return [
        (height, tuple(sorted(with_item(centers, centers.index(height), (height + 1) % QUEEN))))
        for height in sorted(set(centers))
    ]


@cache
def cards_until(centers: Ranks) -> list[int]:
    """For each rank, how many cards the nearest center needs before it fits."""
    return [min((rank - 1 - height) % QUEEN for height in centers) for rank in range(QUEEN + 1)]


def lacking(height: int, target: int, holds: Holds, hand: Ranks = ()) -> list[int]:
    """The ranks missing from a run that makes a center of `height` ready for `target`, which is no Joker.

    It is a quick estimate: it digs into the hold piles only with the run itself, and keeps Jokers in hand.
    """
    depths = [len(hold) for hold in holds]
    tops = [hold[-1] if hold else None for hold in holds]
    missing = []
    for step in range((target - 1 - height) % QUEEN):
        rank = (height + step) % QUEEN + 1
        if rank in tops:
            index = tops.index(rank)
        elif rank in hand:
            continue
        elif JOKER in tops:
            index = tops.index(JOKER)
        else:
            missing.append(rank)
            continue
        depths[index] -= 1
        tops[index] = holds[index][depths[index] - 1] if depths[index] else None
    return missing
