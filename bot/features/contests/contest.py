"""What a tournament and a game night have in common, as an immutable value.

A change that no longer applies returns the value as it is.
"""

import re
import secrets
from abc import ABC, abstractmethod
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Any, ClassVar, Self

from bot.chat.markup import message_link
from bot.table.lobby import Visitor
from bot.table.records import FORGOTTEN, GameRecord, Place, Player
from bot.table.storage.rows import storable
from engine.game import Seat

MOST_ENTRANTS = 32

BOARD_LINK = "board_link"
"""The key in a finished game's `details` of the link to its contest's board."""

Key = tuple[int, int]
"""A match's number, and the attempt at it."""


class Phase(StrEnum):
    SIGN_UP = "sign_up"
    RUNNING = "running"
    OVER = "over"
    CANCELLED = "cancelled"
    EXPIRED = "expired"
    """Its time passed before it could begin."""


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
    def key(self) -> Key:
        return self.match, self.attempt


@dataclass(frozen=True)
class Contest(ABC):
    """Stored as JSON, so the names of its fields, and of theirs, are part of the database's format."""

    KIND: ClassVar[str]
    """Stored with its games and its titles."""
    READY_TIME: ClassVar[int]
    """Seconds in which both players must tap Ready."""
    WAITS_FOR_RACES: ClassVar[bool]
    """Whether someone in the middle of another race gets longer."""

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
    """Of its board: the one message that shows the sign-up, and then how it stands."""
    phase: Phase = Phase.SIGN_UP
    entrants: tuple[Player, ...] = ()
    """From the start on, each keeps their index."""
    removed: frozenset[int] = frozenset()
    """The entrants whom a moderator has barred since the start."""
    fixtures: tuple[Fixture, ...] = ()
    """One for each open match."""
    version: int = 0
    """The store counts its changes."""

    @classmethod
    def opened_by(cls, visitor: Visitor, now: float, **fields: Any) -> Self:
        """A new one in the visitor's channel."""
        assert visitor.place.guild_id
        return cls(
            id=secrets.token_hex(8),
            guild_id=visitor.place.guild_id,
            channel_id=visitor.place.channel_id,
            parent_id=visitor.place.parent_id,
            organiser=as_stored(visitor.player),
            opened_at=now,
            **fields,
        )

    # The rules that differ

    @abstractmethod
    def sides(self, match: int) -> tuple[int, int]:
        """An open or played match's two entrants, by seat."""

    @abstractmethod
    def is_in(self, user_id: int) -> bool:
        """Whether the person has entered, and can still win."""

    @property
    @abstractmethod
    def title_winners(self) -> list[Player]:
        """Those who have earned a title. There are none before the end."""

    @abstractmethod
    def without(self, user_id: int) -> Self:
        """The person comes off the sign-up, or gives up their match and plays no more."""

    @abstractmethod
    def after_no_shows(self, key: Key) -> Self:
        """The time to tap Ready has run out."""

    @abstractmethod
    def after_game(self, fixture: Fixture, game: GameRecord) -> Self:
        """The fixture's game has ended."""

    @abstractmethod
    def after_no_result(self, key: Key) -> Self:
        """The fixture's game has decided nothing, or is lost."""

    @abstractmethod
    def details(self, game: GameRecord) -> dict[str, Any]:
        """What to store with a game that has just ended, so that its table always says what followed."""

    def successor(self, now: float) -> Self | None:
        """The contest that follows this one, which has ended."""
        return None

    # Queries

    @property
    def place(self) -> Place:
        return Place(self.guild_id, self.channel_id, parent_id=self.parent_id)

    @property
    def ended(self) -> bool:
        return self.phase not in (Phase.SIGN_UP, Phase.RUNNING)

    @property
    def held_at(self) -> float:
        """The date of its titles."""
        return self.opened_at

    def link_to(self, message_id: int | None) -> str:
        """The address of a message in its channel."""
        return message_link(self.guild_id, self.channel_id, message_id)

    def index_of(self, user_id: int) -> int | None:
        return next((index for index, each in enumerate(self.entrants) if each.user_id == user_id), None)

    def players(self, match: int) -> tuple[Player, Player]:
        first, second = self.sides(match)
        return self.entrants[first], self.entrants[second]

    def fixture(self, key: Key) -> Fixture | None:
        return next((each for each in self.fixtures if each.key == key), None)

    def fixture_of(self, user_id: int) -> Fixture | None:
        index = self.index_of(user_id)
        return next((each for each in self.fixtures if index in self.sides(each.match)), None)

    def opponent_of(self, user_id: int) -> Player | None:
        """In the person's open match, if they have one."""
        players = self.players(fixture.match) if (fixture := self.fixture_of(user_id)) else ()
        return next((each for each in players if each.user_id != user_id), None)

    def origin(self, fixture: Fixture) -> str:
        return f"{self.KIND}:{self.id}:{fixture.match}:{fixture.attempt}"

    @classmethod
    def read_origin(cls, origin: str | None) -> tuple[str, Key] | None:
        """The contest's id and the fixture's key in a game's origin; None unless it is of this kind."""
        found = re.fullmatch(rf"{cls.KIND}:([^:]+):(\d+):(\d+)", origin or "")
        return (found[1], (int(found[2]), int(found[3]))) if found else None

    def counts(self, key: Key, game: GameRecord) -> bool:
        """Whether the game is, or may become, the one that decides this fixture."""
        fixture = self.fixture(key)
        return fixture is not None and fixture.game_id in (None, game.id)

    # Changes

    def posted(self, message_id: int) -> Self:
        return replace(self, message_id=message_id)

    def signed_up(self, player: Player) -> Self:
        assert player.user_id
        full = len(self.entrants) >= MOST_ENTRANTS
        if self.phase is not Phase.SIGN_UP or full or self.index_of(player.user_id) is not None:
            return self
        return replace(self, entrants=(*self.entrants, as_stored(player)))

    def signed_off(self, user_id: int) -> Self:
        if self.phase is not Phase.SIGN_UP:
            return self
        return replace(self, entrants=tuple(each for each in self.entrants if each.user_id != user_id))

    def barring(self, user_id: int) -> Self:
        index = self.index_of(user_id)
        if self.phase is not Phase.RUNNING or index is None or not self.is_in(user_id):
            return self.signed_off(user_id)
        return replace(self.without(user_id), removed=self.removed | {index})

    def forgetting(self, user_id: int) -> Self:
        def anonymous(player: Player) -> Player:
            return FORGOTTEN if player.user_id == user_id else player

        left = self.without(user_id)
        return replace(
            left, organiser=anonymous(left.organiser), entrants=tuple(map(anonymous, left.entrants))
        )

    def cancelled(self) -> Self:
        return self if self.ended else replace(self, phase=Phase.CANCELLED, fixtures=())

    def expired(self) -> Self:
        return replace(self, phase=Phase.EXPIRED) if self.phase is Phase.SIGN_UP else self

    def called(self, key: Key, message_id: int, now: float) -> Self:
        fixture = self.fixture(key)
        return self._with(replace(fixture, message_id=message_id, called_at=now)) if fixture else self

    def readied(self, key: Key, seat: Seat) -> Self:
        fixture = self.fixture(key)
        return self._with(replace(fixture, ready=fixture.ready | {seat})) if fixture else self

    def following(self, key: Key, game: GameRecord) -> Self:
        """A fixture's game has begun or ended. Only the first game stored for it has any effect."""
        if not ((fixture := self.fixture(key)) and self.counts(key, game)):
            return self
        if game.outcome is None:
            return self._with(replace(fixture, game_id=game.id))
        return self.after_game(fixture, game)

    def _with(self, fixture: Fixture) -> Self:
        fixtures = (fixture if each.match == fixture.match else each for each in self.fixtures)
        return replace(self, fixtures=tuple(fixtures))


def as_stored(player: Player) -> Player:
    return replace(player, name=storable(player.name))
