"""A tournament as an immutable value. A change that no longer applies returns it as it is."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, Self

from bot.features.contests import Contest, Fixture, Key, Phase, forfeiters, match_winner, never_moved
from bot.table.records import GameRecord, Player
from engine.bracket import FEWEST, Bracket
from engine.game import SEATS

SIGN_UP_TIME = 24 * 3600
"""Seconds after which a sign-up that nobody has started expires."""

WAS_LAST = "ended_tournament"
"""In a finished game's `details`, whether the tournament ended with it."""


@dataclass(frozen=True)
class Tournament(Contest):
    """Its entrants are in the order they joined, and from the start in the order of their seeds."""

    KIND = "tournament"
    READY_TIME = 5 * 60
    WAITS_FOR_RACES = True

    bracket: Bracket | None = None
    yet_to_win: frozenset[int] = frozenset()
    """The seeds who haven't won a game in which both sides moved, and so would get no title."""

    @property
    def expires_at(self) -> float:
        return self.opened_at + SIGN_UP_TIME

    @property
    def champion(self) -> Player | None:
        seed = self.bracket.champion if self.bracket else None
        return None if seed is None else self.entrants[seed]

    @property
    def title_winners(self) -> list[Player]:
        seed = self.bracket.champion if self.bracket else None
        return [] if seed is None or seed in self.yet_to_win else [self.entrants[seed]]

    def sides(self, match: int) -> tuple[int, int]:
        assert self.bracket
        return self.bracket.sides(match)

    def next_match(self, user_id: int) -> int | None:
        """The match that the person is in or is waiting for; None unless they are still in the running."""
        seed = self.index_of(user_id)
        running = self.bracket if self.phase is Phase.RUNNING else None
        return running.next_match(seed) if running and seed is not None else None

    def is_in(self, user_id: int) -> bool:
        signed_up = self.phase is Phase.SIGN_UP and self.index_of(user_id) is not None
        return signed_up or self.next_match(user_id) is not None

    def details(self, game: GameRecord) -> dict[str, Any]:
        return {WAS_LAST: self.ended}

    def started(self, ratings: Mapping[int, int]) -> Self:
        """Seeded by these ratings, by user id. Of equals, whoever joined first is higher."""
        if self.phase is not Phase.SIGN_UP or len(self.entrants) < FEWEST:
            return self
        seeded = tuple(sorted(self.entrants, key=lambda each: -ratings[each.user_id or 0]))
        started = replace(self, entrants=seeded, yet_to_win=frozenset(range(len(seeded))))
        return started._with_bracket(Bracket.seeded(len(seeded)))

    def without(self, user_id: int) -> Self:
        seed = self.index_of(user_id)
        if self.phase is Phase.RUNNING and self.bracket and seed is not None:
            return self._with_bracket(self.bracket.without(seed))
        return self.signed_off(user_id)

    def after_no_shows(self, key: Key) -> Self:
        """Whoever isn't ready forfeits."""
        if not (self.bracket and (fixture := self.fixture(key))) or fixture.game_id:
            return self
        absent = (self.sides(fixture.match)[seat] for seat in SEATS if seat not in fixture.ready)
        return self._with_bracket(self.bracket.without(*absent))

    def after_no_result(self, key: Key) -> Self:
        """The match is played again."""
        fixture = self.fixture(key)
        return self._with(Fixture(fixture.match, fixture.attempt + 1)) if fixture else self

    def after_game(self, fixture: Fixture, game: GameRecord) -> Self:
        assert self.bracket
        sides, winner = self.sides(fixture.match), match_winner(game)
        if out := forfeiters(game):
            bracket = self.bracket.without(*(sides[seat] for seat in out))
        elif winner is not None:
            bracket = self.bracket.won_by(fixture.match, sides[winner])
        else:
            return self.after_no_result(fixture.key)
        earned = set() if winner is None or never_moved(game) else {sides[winner]}
        return replace(self, yet_to_win=self.yet_to_win - earned)._with_bracket(bracket)

    def _with_bracket(self, bracket: Bracket) -> Self:
        known = {each.match: each for each in self.fixtures}
        fixtures = tuple(known.get(match) or Fixture(match) for match in bracket.open_matches)
        phase = Phase.OVER if bracket.over else Phase.RUNNING
        return replace(self, bracket=bracket, fixtures=fixtures, phase=phase)
