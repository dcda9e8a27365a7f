"""A game night as an immutable value: who is paired with whom, what a game scores, and who wins."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, replace
from datetime import datetime, time, timedelta
from typing import Any, Self
from zoneinfo import ZoneInfo

from bot.features.contests import (
    MOST_ENTRANTS,
    Contest,
    Fixture,
    Key,
    Phase,
    as_stored,
    forfeiters,
    match_winner,
    never_moved,
)
from bot.table.records import GameRecord, Player
from engine.cards import with_item
from engine.game import SEATS, Seat

WIN, TIE = 2, 1

REMATCH_AFTER = 60
"""Seconds for which two who have just played each other wait for somebody else to come free."""

SHORTEST = 10 * 60
"""Seconds that must remain for a night to begin late."""

LAST_CALL = 2 * 60
"""Seconds after the end by which a game must have begun. Only an outage makes a call last that long."""

PLAYERS_FOR_A_TITLE = 3
MOST_EMPTY = 3
"""Nights in a row with no game, after which a series stops."""

SITTING_OUT = "sitting_out"
"""In a finished game's `details`, for each seat whether its player was sitting out afterwards."""


@dataclass(frozen=True, slots=True)
class Weekly:
    """The local time is kept apart from any one start, since a clock change can skip it for a night."""

    zone: str
    at: time
    empty: int = 0
    """How many nights in a row, up to the last one, had no game."""

    def week_after(self, start: float) -> float:
        zone = ZoneInfo(self.zone)
        day = datetime.fromtimestamp(start, zone).date() + timedelta(weeks=1)
        return datetime.combine(day, self.at, zone).timestamp()


@dataclass(frozen=True, slots=True)
class Score:
    waiting_since: float | None
    """When they joined, or their last game ended. None if they sit out, or will after their game."""
    points: int = 0
    games: int = 0
    last_opponent: int | None = None


def points_of(game: GameRecord) -> list[int] | None:
    """By seat. None if one side never moved, or the game ended through nobody's fault."""
    assert game.outcome
    forfeited = forfeiters(game)
    if never_moved(game) or not (forfeited or game.outcome.counts):
        return None
    if (winner := match_winner(game)) is None:
        return [0, 0] if forfeited else [TIE, TIE]
    return [WIN if seat == winner else 0 for seat in SEATS]


def _idlers(game: GameRecord) -> list[Seat]:
    """Who must sit out for not moving. If neither moved, only whoever held the other up."""
    assert game.outcome
    idle, forfeited = never_moved(game), forfeiters(game)
    if len(idle) == len(SEATS) or not (forfeited or game.outcome.counts):
        return forfeited
    return idle


@dataclass(frozen=True, kw_only=True)
class Night(Contest):
    """Its entrants are in the order they joined. They are named by their index."""

    KIND = "night"
    READY_TIME = 60
    WAITS_FOR_RACES = False

    starts_at: float
    minutes: int
    weekly: Weekly | None = None
    reminded: bool = False
    closed: bool = False
    """Whether its end has passed, so that it only waits for the last games."""
    scores: tuple[Score, ...] = ()
    """One for each entrant, from the start on."""
    pairings: tuple[tuple[int, int], ...] = ()
    """The two entrants of each match so far."""

    # Queries

    @property
    def ends_at(self) -> float:
        return self.starts_at + 60 * self.minutes

    @property
    def held_at(self) -> float:
        return self.starts_at

    @property
    def present(self) -> list[int]:
        """The entrants who have been neither barred nor forgotten."""
        return [
            index for index, each in enumerate(self.entrants) if each.user_id and index not in self.removed
        ]

    @property
    def waiting(self) -> dict[int, float]:
        """Since when each has waited who is free to be paired, the longest wait first."""
        busy = {index for each in self.fixtures for index in self.sides(each.match)}
        since = {index: each.waiting_since for index, each in enumerate(self.scores) if index not in busy}
        return dict(
            sorted(((index, at) for index, at in since.items() if at is not None), key=lambda it: it[1])
        )

    @property
    def standings(self) -> list[tuple[int, int]]:
        """Places and their entrants: by most points, and then by fewest games. Equals share a place."""
        rank = {index: self._rank(index) for index in self.present if self.scores}
        return sorted((1 + sum(other < own for other in rank.values()), index) for index, own in rank.items())

    @property
    def winners(self) -> list[Player]:
        first = [index for place, index in self.standings if place == 1 and self.scores[index].points]
        return [self.entrants[index] for index in first] if self.phase is Phase.OVER else []

    @property
    def is_for_a_title(self) -> bool:
        return sum(each.games > 0 for each in self.scores) >= PLAYERS_FOR_A_TITLE

    @property
    def title_winners(self) -> list[Player]:
        return self.winners if self.is_for_a_title else []

    @property
    def empty_in_a_row(self) -> int:
        """Of a series, once this night has ended. One that was skipped or cancelled doesn't count."""
        before = self.weekly.empty if self.weekly else 0
        return 0 if any(each.games for each in self.scores) else before + (self.phase is Phase.OVER)

    def sides(self, match: int) -> tuple[int, int]:
        return self.pairings[match]

    def is_in(self, user_id: int) -> bool:
        return not self.ended and self.index_of(user_id) in self.present

    def wants_games(self, user_id: int) -> bool:
        """Whether the person has joined, and isn't sitting out."""
        index = self.index_of(user_id)
        return index is not None and (not self.scores or self.scores[index].waiting_since is not None)

    def details(self, game: GameRecord) -> dict[str, Any]:
        if self.closed:
            return {}
        return {SITTING_OUT: [not self.wants_games(each.user_id or 0) for each in game.players]}

    def next_due(self, now: float) -> float | None:
        """When time alone will next change it."""
        rematches = [since + REMATCH_AFTER for since in self.waiting.values()]
        times = [self.starts_at, self.ends_at, self.ends_at + LAST_CALL, *rematches]
        return None if self.ended else min((each for each in times if each > now), default=None)

    def successor(self, now: float) -> Self | None:
        """The night that follows this ended one in its series. Weeks that were missed are left out."""
        if not self.weekly or self.empty_in_a_row >= MOST_EMPTY:
            return None
        start = self.weekly.week_after(self.starts_at)
        while start + 60 * self.minutes - now < SHORTEST:
            start = self.weekly.week_after(start)
        return type(self)(
            id=secrets.token_hex(8),
            game=self.game,
            size=self.size,
            time_limit=self.time_limit,
            live=self.live,
            guild_id=self.guild_id,
            channel_id=self.channel_id,
            organiser=self.organiser,
            opened_at=now,
            parent_id=self.parent_id,
            language=self.language,
            starts_at=start,
            minutes=self.minutes,
            weekly=replace(self.weekly, empty=self.empty_in_a_row),
        )

    def _rank(self, index: int) -> tuple[int, bool, int]:
        """Lowest is best. Someone who hasn't played comes after those who have lost."""
        score = self.scores[index]
        return -score.points, not score.games, score.games

    # What people do

    def joined_by(self, player: Player, now: float) -> Self:
        """The person joins, or comes back from sitting out."""
        assert player.user_id
        if self.phase is not Phase.RUNNING:
            return self.signed_up(player)
        index = self.index_of(player.user_id)
        full = len(self.present) >= MOST_ENTRANTS and index not in self.present
        if self.closed or full or self.wants_games(player.user_id):
            return self
        if index is None:
            return replace(
                self, entrants=(*self.entrants, as_stored(player)), scores=(*self.scores, Score(now))
            )
        return replace(self, removed=self.removed - {index})._with_score(index, waiting_since=now)

    def sitting_out(self, user_id: int) -> Self:
        """A game that they are playing goes on, and counts."""
        fixture, index = self.fixture_of(user_id), self.index_of(user_id)
        if fixture and fixture.game_id and index is not None:
            return self._with_score(index, waiting_since=None)
        return self.without(user_id)

    def without(self, user_id: int) -> Self:
        index, fixture = self.index_of(user_id), self.fixture_of(user_id)
        if self.phase is not Phase.RUNNING or index is None:
            return self.signed_off(user_id)
        return self._with_score(index, waiting_since=None)._dropping([fixture] if fixture else [])

    def cancelled(self) -> Self:
        """With its whole series."""
        return self if self.ended else replace(super().cancelled(), weekly=None)

    def cancelled_once(self) -> Self:
        return super().cancelled()

    # What time and games do

    def at(self, now: float) -> Self:
        """As it must be at this time: begun or skipped, with everyone paired who can be, closed, or over."""
        if self.phase is Phase.SIGN_UP and now >= self.starts_at:
            if self.ends_at - now < SHORTEST:
                return self.expired()
            return replace(self, phase=Phase.RUNNING, scores=(Score(now),) * len(self.entrants)).at(now)
        if self.phase is not Phase.RUNNING:
            return self
        if now < self.ends_at and not self.closed:
            return self._paired(now)
        late = [each for each in self.fixtures if not each.game_id and now >= self.ends_at + LAST_CALL]
        left = self._dropping(late)
        return replace(left, closed=True, phase=Phase.RUNNING if left.fixtures else Phase.OVER)

    def after_no_shows(self, key: Key) -> Self:
        """Whoever isn't ready sits out. Their opponent keeps their place in the queue."""
        if not (fixture := self.fixture(key)) or fixture.game_id:
            return self
        night = self._dropping([fixture])
        for seat in set(SEATS) - fixture.ready:
            night = night._with_score(self.sides(fixture.match)[seat], waiting_since=None)
        return night

    def after_no_result(self, key: Key) -> Self:
        return self._dropping(each for each in self.fixtures if each.key == key)

    def after_game(self, fixture: Fixture, game: GameRecord) -> Self:
        night, sides, points = self._dropping([fixture]), self.sides(fixture.match), points_of(game)
        for seat, index in enumerate(sides):
            score = self.scores[index]
            out = score.waiting_since is None or seat in _idlers(game)
            night = night._with_score(
                index,
                waiting_since=None if out else game.ended_at,
                points=score.points + (points[seat] if points else 0),
                games=score.games + bool(points),
                last_opponent=sides[1 - seat],
            )
        return night

    def _paired(self, now: float) -> Self:
        """Whoever has waited longest goes first, with the waiting player nearest in points."""
        waiting, scores = self.waiting, self.scores

        def just_met(first: int, second: int) -> bool:
            return scores[first].last_opponent == second or scores[second].last_opponent == first

        for first in waiting:
            others = [each for each in waiting if each != first]
            fresh = [each for each in others if not just_met(first, each)]
            again = [each for each in others if now >= max(waiting[first], waiting[each]) + REMATCH_AFTER]
            if candidates := fresh or again:
                _, _, second = min(
                    (abs(scores[each].points - scores[first].points), waiting[each], each)
                    for each in candidates
                )
                fixtures = (*self.fixtures, Fixture(len(self.pairings)))
                return replace(self, fixtures=fixtures, pairings=(*self.pairings, (first, second)))._paired(
                    now
                )
        return self

    def _dropping(self, fixtures: Iterable[Fixture]) -> Self:
        gone = set(fixtures)
        return replace(self, fixtures=tuple(each for each in self.fixtures if each not in gone))

    def _with_score(self, index: int, **changes: Any) -> Self:
        return replace(self, scores=with_item(self.scores, index, replace(self.scores[index], **changes)))
