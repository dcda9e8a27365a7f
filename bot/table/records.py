"""What is stored about a game and a person, as plain immutable values. Times are Unix seconds."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Any, NamedTuple

from engine.game import Outcome, Seat
from engine.text import msg

ALL_IDLE = "all_idle"
"""In a game's `details`, true if time ran out while everyone had a move to make and was making none."""

REMATCH_OF = "rematch_of"
"""In the `details` of a group's table that Rematch opened, the id of the game before."""


class Stage(StrEnum):
    OPEN = "open"
    """A challenge or an open seat."""
    LIVE = "live"
    OVER = "over"
    CANCELLED = "cancelled"
    """A challenge that never became a game. Saving it deletes it."""


class Attendance(StrEnum):
    """Whether a person in a group game is playing their own cards. The values are stored."""

    PRESENT = "present"
    LATE = "late"
    """Their time has run out, and the computer is finishing the turn."""
    WAS_LATE = "was_late"
    """The computer finished their last turn, and the next is theirs again."""
    AWAY = "away"
    """Two turns in a row ran out. The computer keeps the seat until they take it back."""
    LEFT = "left"
    """The computer keeps the seat for good."""


_COMPUTER_PLAYS = (Attendance.LATE, Attendance.AWAY, Attendance.LEFT)


@dataclass(frozen=True, slots=True)
class Player:
    """A person, a computer level, or with neither id nor level someone who asked to be forgotten."""

    name: str
    user_id: int | None = None
    level: str | None = None
    rating: int | None = None
    """A computer level's fixed rating."""
    attendance: Attendance = Attendance.PRESENT

    @property
    def is_kept(self) -> bool:
        """Whether the computer is playing this person's cards."""
        return self.attendance in _COMPUTER_PLAYS

    @property
    def is_away(self) -> bool:
        return self.attendance is Attendance.AWAY

    @property
    def has_left(self) -> bool:
        return self.attendance is Attendance.LEFT

    @property
    def is_erased(self) -> bool:
        return self.user_id is None and self.name == FORGOTTEN.name

    @property
    def erased(self) -> "Player":
        """The same seat, with nothing that says whose it was."""
        return replace(FORGOTTEN, attendance=self.attendance)

    @property
    def shown_name(self) -> str:
        """A person's name as they wrote it, or a `Text` for any other player."""
        if self.level:
            return msg("Computer")
        return msg("A former player") if self.is_erased else self.name


FORGOTTEN = Player("A former player")


@dataclass(frozen=True, slots=True)
class Place:
    """Where a game is played."""

    guild_id: int | None
    channel_id: int
    bot_present: bool = True
    """False where there are interaction tokens alone: in a user's own install, and for a private table."""
    parent_id: int | None = None
    """For a thread, the channel that it is in."""
    own_thread: bool = False
    """Whether the bot made this thread for a table. Its id is then that of its line in the parent."""

    def counts_as(self, channel_id: int) -> bool:
        """Whether this is that channel, or a thread that the bot made there for a table."""
        return channel_id == self.channel_id or (self.own_thread and channel_id == self.parent_id)


class RatingChange(NamedTuple):
    before: int
    after: int


@dataclass(frozen=True, slots=True)
class GameRecord:
    """All that is needed to go on with a game, or to replay it. Its tuples are indexed by seat."""

    id: str
    game: str
    stage: Stage
    seed: bytes = field(repr=False)
    size: int
    """The game's one option: Spit's move limit, or the side pile."""
    time_limit: int
    """Seconds on a full clock."""
    players: tuple[Player, ...]
    """An open seat has only the person who opened it. The second of a challenge has not accepted yet.

    A group's table has computers in its free seats.
    """
    place: Place
    shard: int
    """The shard whose process owns the game while it is unfinished."""
    started_at: float
    time_left: tuple[float, ...] = (0.0, 0.0)
    """Seconds on each clock as of `clock_at`. Until the game begins, the second clock is its expiry."""
    running: tuple[bool, ...] = (False, False)
    clock_at: float = 0.0
    log: str = field(default="", repr=False)
    message_id: int | None = None
    ping_id: int | None = None
    """The message that last called a player to the table, until it is deleted."""
    code: str | None = None
    """For `/join`, while a seat is open."""
    rated: bool = True
    hinted: bool = False
    """Whether the person in a game against the computer took a hint."""
    computer_pace: float | None = None
    """The computer's median reaction time in seconds."""
    outcome: Outcome | None = None
    ended_at: float | None = None
    changes: tuple[RatingChange | None, ...] = (None, None)
    """Set as the result of a rated game that counts is stored; None for the computer."""
    held: bool = False
    """Whether the clocks have stood still since `clock_at`, whatever `running` says."""
    stranded: bool = False
    """Whether the game's channel is gone or out of the bot's reach, and no player has been back since."""
    voided: bool = False
    """Whether the operator has struck the result."""
    origin: str | None = None
    """The event that the game belongs to, in that event's own words; None if its players started it."""
    language: str = "en"
    """The language of its public messages."""
    friendly: bool = False
    """Whether the game was asked for as unrated."""
    private: bool = False
    """Whether only its player may see anything of the game, because others will play the same cards."""
    partners: bool = False
    """Whether seats that are opposite each other play as a team."""
    details: Mapping[str, Any] = field(default_factory=dict, compare=False)
    """JSON that features store with the game, to show it later. A list in it is indexed by seat."""

    final_position: Any = field(default=None, compare=False, repr=False)
    """Where its moves led, if the last one ended it. It isn't stored, so only `finished` callbacks get it."""

    @property
    def short_id(self) -> str:
        """What a finished table shows, for people to name the game by."""
        return self.id[:8]

    @property
    def seats(self) -> range:
        return range(len(self.players))

    @property
    def is_group(self) -> bool:
        """Whether there are three or more seats. Such a game is unrated, and goes on if somebody leaves."""
        return len(self.players) > 2

    @property
    def level(self) -> str | None:
        """The key of the computer's level, if it has seats of its own."""
        return next((player.level for player in self.players if player.level), None)

    @property
    def shown_names(self) -> list[str]:
        """Each `Player.shown_name`. In a group, computers go by their seats' numbers."""
        return [
            msg("Computer {number}", number=seat + 1) if player.level and self.is_group else player.shown_name
            for seat, player in enumerate(self.players)
        ]

    @property
    def user_ids(self) -> list[int]:
        """Those of the seats that people have."""
        return [player.user_id for player in self.players if player.user_id is not None]

    def seat_of(self, user_id: int) -> Seat | None:
        return next((seat for seat, player in enumerate(self.players) if player.user_id == user_id), None)

    def is_seated(self, user_id: int) -> bool:
        """Whether the person is playing this game or waiting to. Someone who is only challenged isn't."""
        if (seat := self.seat_of(user_id)) is None or self.players[seat].has_left:
            return False
        return self.stage is Stage.LIVE or (self.stage is Stage.OPEN and (seat == 0 or self.is_group))


@dataclass(frozen=True, slots=True)
class Preferences:
    """A person's `/settings`."""

    pictures: bool = True
    four_colour: bool = False
    pings: bool = True
    lesson_offered: bool = False
    language: str | None = None
    """None to follow the language of their Discord."""
    challenge_pings: bool = True
