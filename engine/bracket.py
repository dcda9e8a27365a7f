"""A knockout as an immutable value. Entrants are numbered by seed, from 0 for the highest.

Matches are numbered as in a heap: 1 is the final, and match `m` is between the winners of `2m` and `2m + 1`.
"""

from dataclasses import dataclass, replace
from typing import Self

from engine.cards import with_item

FEWEST, MOST = 3, 32
FINAL = 1

UNDECIDED = -1
NOBODY = -2
"""The other side of a bye, or the winner of a match that both sides forfeited."""


def round_size(match: int) -> int:
    """How many places the match's round has: 2 for the final, 4 for a semi-final, and so on."""
    return 1 << match.bit_length()


def round_of(size: int) -> range:
    """The matches of the round with that many places."""
    return range(size // 2, size)


@dataclass(frozen=True, slots=True)
class Bracket:
    """Byes and walkovers are settled as soon as they arise, so every open match needs playing."""

    winners: tuple[int, ...]
    """By match number, and then the first round's places. Item 0 is unused."""
    withdrawn: frozenset[int] = frozenset()

    @classmethod
    def seeded(cls, entrants: int) -> Self:
        """The highest seeds get the byes, and meet as late as they can."""
        if not FEWEST <= entrants <= MOST:
            raise ValueError(f"A knockout takes {FEWEST} to {MOST} entrants, not {entrants}.")
        order = [0]
        while len(order) < entrants:
            order = [each for seed in order for each in (seed, 2 * len(order) - 1 - seed)]
        places = (seed if seed < entrants else NOBODY for seed in order)
        return cls((*[UNDECIDED] * len(order), *places))._settled()

    @property
    def size(self) -> int:
        """The places in the first round, byes included."""
        return len(self.winners) // 2

    @property
    def over(self) -> bool:
        return self.winners[FINAL] != UNDECIDED

    @property
    def champion(self) -> int | None:
        """None until the end, and for good if all who were left forfeited."""
        return self.winners[FINAL] if self.winners[FINAL] >= 0 else None

    @property
    def open_matches(self) -> list[int]:
        """The undecided matches whose two entrants are known, earliest round first."""
        matches = sorted(range(FINAL, self.size), key=round_size, reverse=True)
        return [each for each in matches if self.winners[each] == UNDECIDED and min(self.sides(each)) >= 0]

    def sides(self, match: int) -> tuple[int, int]:
        """Each is an entrant, `UNDECIDED` or `NOBODY`."""
        return self.winners[2 * match], self.winners[2 * match + 1]

    def is_bye(self, match: int) -> bool:
        return round_size(match) == self.size and NOBODY in self.sides(match)

    def forfeited(self, entrant: int, match: int) -> bool:
        """Whether this is the match at which the entrant gave up."""
        return entrant in self.withdrawn and self.winners.index(entrant) // 2 == match

    def next_match(self, entrant: int) -> int | None:
        """The match that the entrant is in or is waiting for; None once they are out, or champion."""
        match = self.winners.index(entrant) // 2
        still_in = match >= FINAL and self.winners[match] == UNDECIDED and entrant not in self.withdrawn
        return match if still_in else None

    def won_by(self, match: int, entrant: int) -> Self:
        if match not in self.open_matches or entrant not in self.sides(match):
            raise ValueError(f"Entrant {entrant} isn't playing match {match}.")
        return replace(self, winners=with_item(self.winners, match, entrant))._settled()

    def without(self, *entrants: int) -> Self:
        """These entrants forfeit, all at one moment. Any who are out already stay as they are."""
        leaving = {each for each in entrants if self.next_match(each)}
        return replace(self, withdrawn=self.withdrawn | leaving)._settled()

    def _settled(self) -> Self:
        winners = list(self.winners)
        for match in reversed(range(FINAL, self.size)):
            sides = winners[2 * match : 2 * match + 2]
            present = [each for each in sides if each != NOBODY and each not in self.withdrawn]
            if winners[match] == UNDECIDED and UNDECIDED not in sides and len(present) < 2:
                winners[match] = present[0] if present else NOBODY
        return replace(self, winners=tuple(winners))
