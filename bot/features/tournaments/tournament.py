"""A tournament as an immutable value. A change that no longer applies returns it as it is."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Self

from bot.chat.markup import message_link
from bot.table.records import FORGOTTEN, GameRecord, Place, Player
from bot.table.storage.rows import storable
from engine.bracket import FEWEST, MOST, Bracket
from engine.game import SEATS, Outcome, Seat

_ORIGIN = "tournament"

LINK = "tournament_link"
"""The key in a finished game's `details` of the link to its tournament's message."""


class Phase(StrEnum):
    SIGN_UP = "sign_up"
    RUNNING = "running"
    OVER = "over"
    CANCELLED = "cancelled"
    EXPIRED = "expired"


@dataclass(frozen=True, slots=True)
class Fixture:
    """One try at deciding an open match: the call to its players, and then their game."""

    match: int
    attempt: int = 1
    """One more each time that the match has to be played again."""
    ready: frozenset[Seat] = frozenset()
    message_id: int | None = None
    """The message that calls the players, and becomes their table."""
    called_at: float = 0.0
    game_id: str | None = None
    """Set by the transaction that first stores the game."""

    @property
    def key(self) -> tuple[int, int]:
        return self.match, self.attempt


def read_origin(origin: str | None) -> tuple[str, tuple[int, int]] | None:
    """The tournament's id and the fixture's key in a game's origin; None for any other game."""
    found = re.fullmatch(rf"{_ORIGIN}:([^:]+):(\d\d?):(\d+)", origin or "")
    return (found[1], (int(found[2]), int(found[3]))) if found else None


def goes_through(outcome: Outcome) -> Seat | None:
    """Leaving or running out of time forfeits, whatever the score. None means playing again."""
    return outcome.winner if outcome.leaver is None else 1 - outcome.leaver


@dataclass(frozen=True, slots=True)
class Tournament:
    """Stored as JSON, so the names of its fields, and of theirs, are part of the database's format."""

    id: str
    game: str
    size: int
    time_limit: int
    live: bool
    """Whether a match waits for both players to say that they are ready."""
    guild_id: int
    channel_id: int
    organiser: Player
    opened_at: float
    parent_id: int | None = None
    """The channel above, if it is held in a thread."""
    language: str | None = None
    message_id: int | None = None
    phase: Phase = Phase.SIGN_UP
    entrants: tuple[Player, ...] = ()
    """In the order they joined, and from the start in the order of their seeds."""
    bracket: Bracket | None = None
    fixtures: tuple[Fixture, ...] = ()
    """One for each open match while the tournament is running."""
    version: int = 0
    """The store counts its changes."""

    # Queries

    @property
    def place(self) -> Place:
        return Place(self.guild_id, self.channel_id, parent_id=self.parent_id)

    def link_to(self, message_id: int | None) -> str:
        """The address of a message in its channel."""
        return message_link(self.guild_id, self.channel_id, message_id)

    @property
    def ended(self) -> bool:
        return self.phase not in (Phase.SIGN_UP, Phase.RUNNING)

    @property
    def champion(self) -> Player | None:
        seed = self.bracket.champion if self.bracket else None
        return None if seed is None else self.entrants[seed]

    def seed_of(self, user_id: int) -> int | None:
        return next((seed for seed, each in enumerate(self.entrants) if each.user_id == user_id), None)

    def next_match(self, user_id: int) -> int | None:
        """The match that the person is in or is waiting for; None unless they are still in the running."""
        seed = self.seed_of(user_id)
        running = self.bracket if self.phase is Phase.RUNNING else None
        return running.next_match(seed) if running and seed is not None else None

    def fixture(self, key: tuple[int, int]) -> Fixture | None:
        return next((each for each in self.fixtures if each.key == key), None)

    def fixture_of(self, user_id: int) -> Fixture | None:
        match = self.next_match(user_id)
        return next((each for each in self.fixtures if each.match == match), None)

    def players(self, match: int) -> tuple[Player, Player]:
        """An open or played match's two entrants, by seat."""
        first, second = self._sides(match)
        return self.entrants[first], self.entrants[second]

    def origin(self, fixture: Fixture) -> str:
        return f"{_ORIGIN}:{self.id}:{fixture.match}:{fixture.attempt}"

    def counts(self, key: tuple[int, int], game: GameRecord) -> bool:
        """Whether the game is, or may become, the one that decides this fixture."""
        fixture = self.fixture(key)
        return fixture is not None and fixture.game_id in (None, game.id)

    # Changes

    def posted(self, message_id: int) -> Self:
        return replace(self, message_id=message_id)

    def joined_by(self, player: Player) -> Self:
        assert player.user_id
        full = len(self.entrants) >= MOST
        if self.phase is not Phase.SIGN_UP or full or self.seed_of(player.user_id) is not None:
            return self
        return replace(self, entrants=(*self.entrants, replace(player, name=storable(player.name))))

    def signed_off(self, user_id: int) -> Self:
        """The person takes their name off the sign-up."""
        if self.phase is not Phase.SIGN_UP:
            return self
        return replace(self, entrants=tuple(each for each in self.entrants if each.user_id != user_id))

    def without(self, user_id: int) -> Self:
        """The person comes off the sign-up, or forfeits the match that they are in or waiting for."""
        seed = self.seed_of(user_id)
        if self.phase is Phase.RUNNING and self.bracket and seed is not None:
            return self._with_bracket(self.bracket.without(seed))
        return self.signed_off(user_id)

    def forgetting(self, user_id: int) -> Self:
        def anonymous(player: Player) -> Player:
            return FORGOTTEN if player.user_id == user_id else player

        left = self.without(user_id)
        return replace(
            left, organiser=anonymous(left.organiser), entrants=tuple(map(anonymous, left.entrants))
        )

    def started(self, ratings: Mapping[int, int]) -> Self:
        """Seeded by these ratings, by user id. Of equals, whoever joined first is higher."""
        if self.phase is not Phase.SIGN_UP or len(self.entrants) < FEWEST:
            return self
        seeded = tuple(sorted(self.entrants, key=lambda each: -ratings[each.user_id or 0]))
        return replace(self, entrants=seeded)._with_bracket(Bracket.seeded(len(seeded)))

    def cancelled(self) -> Self:
        return self if self.ended else replace(self, phase=Phase.CANCELLED, fixtures=())

    def expired(self) -> Self:
        return replace(self, phase=Phase.EXPIRED) if self.phase is Phase.SIGN_UP else self

    def called(self, key: tuple[int, int], message_id: int, now: float) -> Self:
        if not (fixture := self.fixture(key)):
            return self
        return self._with(replace(fixture, message_id=message_id, called_at=now))

    def readied(self, key: tuple[int, int], seat: Seat) -> Self:
        fixture = self.fixture(key)
        return self._with(replace(fixture, ready=fixture.ready | {seat})) if fixture else self

    def after_no_shows(self, key: tuple[int, int]) -> Self:
        """Whoever isn't ready forfeits."""
        if not (self.bracket and (fixture := self.fixture(key))) or fixture.game_id:
            return self
        absent = (self._sides(fixture.match)[seat] for seat in SEATS if seat not in fixture.ready)
        return self._with_bracket(self.bracket.without(*absent))

    def replaying(self, key: tuple[int, int]) -> Self:
        if not (fixture := self.fixture(key)):
            return self
        return self._with(Fixture(fixture.match, fixture.attempt + 1))

    def following(self, key: tuple[int, int], game: GameRecord) -> Self:
        """A fixture's game has begun or ended. Only the first game stored for it has any effect."""
        if not (self.bracket and (fixture := self.fixture(key))) or not self.counts(key, game):
            return self
        if game.outcome is None:
            return self._with(replace(fixture, game_id=game.id))
        if (seat := goes_through(game.outcome)) is None:
            return self.replaying(key)
        sides = self._sides(fixture.match)
        if game.outcome.leaver is not None:
            return self._with_bracket(self.bracket.without(sides[game.outcome.leaver]))
        return self._with_bracket(self.bracket.won_by(fixture.match, sides[seat]))

    def _sides(self, match: int) -> tuple[int, int]:
        assert self.bracket
        return self.bracket.sides(match)

    def _with(self, fixture: Fixture) -> Self:
        fixtures = (fixture if each.match == fixture.match else each for each in self.fixtures)
        return replace(self, fixtures=tuple(fixtures))

    def _with_bracket(self, bracket: Bracket) -> Self:
        known = {each.match: each for each in self.fixtures}
        fixtures = tuple(known.get(match) or Fixture(match) for match in bracket.open_matches)
        phase = Phase.OVER if bracket.over else Phase.RUNNING
        return replace(self, bracket=bracket, fixtures=fixtures, phase=phase)
