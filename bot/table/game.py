"""What the bot needs to know to host a game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, Protocol

from typing_extensions import TypeVar

from bot.table.access import GameAccess
from bot.table.board import Board
from bot.table.pacing import Pacing
from bot.table.records import GameRecord, Player
from bot.table.typed_words import TypedText
from engine.game import Position, Seat, Undo
from engine.match import Match
from engine.text import msg_plural

ViewT = TypeVar("ViewT", default=Any)
MoveT = TypeVar("MoveT", default=Any)
ViewT_contra = TypeVar("ViewT_contra", contravariant=True, default=Any)
MoveT_contra = TypeVar("MoveT_contra", contravariant=True, default=Any)


@dataclass(frozen=True)
class Hint:
    """A typed request for a hint."""


@dataclass(frozen=True, slots=True)
class Level:
    """A computer opponent."""

    key: str
    title: str
    rating: int | None
    """None for a level whose games are unrated."""
    pace: float
    """Its median reaction time in seconds."""
    adapt: Callable[[GameRecord], float] | None = None
    """Gives the pace for the next game, from a person's last one against this level."""

    @property
    def player(self) -> Player:
        return Player("Computer", level=self.key, rating=self.rating)


class Controls(Protocol[ViewT_contra, MoveT_contra]):
    """One table's buttons: what is selected, what a tap means, and the board that results."""

    def board(self, viewer: Seat | None) -> Board:
        """The table as that seat sees it, or as onlookers do."""

    def tap(self, seat: Seat, button: str) -> None:
        """Act on a player's tap. A refused one becomes the board's note.

        Raises `Refusal` for a button that the board doesn't have.
        """

    def make(self, seat: Seat, move: MoveT_contra | Undo | Hint) -> str:
        """Make a typed move by the same path as a tap, and say what happened. Raises `MoveError`."""

    def aside(self, button: str) -> str | None:
        """The private answer to a button that only informs, which anyone may tap; None for the others."""

    def owes_move(self, seat: Seat) -> bool:
        """Whether the table is waiting for this seat, so that its clock runs."""

    def shown(self, view: ViewT_contra) -> None:
        """A frame with this onlooker's view has reached Discord."""


@dataclass(frozen=True, slots=True)
class Choice(Generic[MoveT]):
    """A move that typed text may mean, as autocomplete lists it and a question offers it."""

    words: str
    """Without suit symbols, since Discord's dark theme hides ♣ and ♠ in a list."""
    typed: str
    """English text that means this move and no other."""
    move: MoveT | Undo | Hint
    sure: bool = True
    """False if the player must confirm it, even as the only choice."""
    follow_up: Sequence["Choice[MoveT]"] = ()
    """What the player must choose between once they have sent this. Autocomplete never shows it."""


class Page(NamedTuple):
    """A passage of text, with a picture if `draw` is given."""

    text: str
    draw: Callable[[], bytes] | None = None
    alt: str = ""


class LessonStep(NamedTuple):
    """The learner sits in seat 0, and goes on by making one of the `moves`."""

    text: str
    moves: Sequence[Any]
    position: Position[Any, Any] | None = None
    """A prepared position; without one the step goes on from the last."""
    mistake: str = ""
    """Why another move is worse, where that is the point of the step."""
    optional: bool = False
    """Whether its move may also be made sooner, or be left out by making the next step's."""


class Guide(NamedTuple):
    """What teaches a game."""

    rules: Page
    lesson: Sequence[LessonStep]
    lesson_summary: str
    house_rules: str = ""
    """The points that this bot settles its own way."""


class LookBack(NamedTuple, Generic[ViewT]):
    """What can be said of a game that is over. Each sequence of strings is the players' names."""

    figures: Callable[[Match[Any], Sequence[str]], str]
    """A line for the result's small print."""
    review: Callable[[Match[Any], Seat, bool, Sequence[str]], Sequence[Page]]
    """The match from one seat, in four colours or not."""
    replay: Callable[[Sequence[ViewT], bool, Sequence[str]], bytes]
    """An animated GIF of an onlooker's views, in four colours or not."""
    reaction_times: Callable[[str, Seat], Sequence[float]] | None = None
    """The seconds that a seat took over each card in a move log, in a game where speed counts."""


class GroupPlay(NamedTuple):
    """How three or more play a game. The first four are a table's defaults."""

    seats: int
    size: int
    time_limit: int
    level: str
    """The key of the level that fills free seats. It also plays for anyone who is late or has left."""
    computer_pace: float
    """Seconds between the computers' moves."""
    rules: str
    """What differs from a game for two."""


@dataclass(frozen=True, kw_only=True)
class Game(Generic[ViewT, MoveT]):
    """One game, with the types of its views and moves, so that its parts are checked against each other."""

    name: str
    """Stored, and part of button ids."""
    title: str
    command: Any
    """The slash command that starts it."""
    quick_start: str
    """That command as typed for a game against the computer."""
    position: type[Position[MoveT, ViewT]]
    default_size: int
    describe_size: Callable[[int], str]
    pacing: Pacing
    """`RACE` or `TURNS`."""
    secret_hands: bool
    """Whether two people each need a private panel."""
    computer_time_limit: int
    """Seconds on the clock against the computer."""
    levels: Sequence[Level]
    """Easiest first."""
    choose: Callable[[ViewT, Seat, str], MoveT | None]
    """The computer's move, if any, from its view, its seat and its level's key."""
    controls: Callable[[GameAccess[ViewT, MoveT]], Controls[ViewT, MoveT]]
    read_typed: Callable[[TypedText, ViewT, Seat], Sequence[Choice[MoveT]]]
    """The seat's moves that agree with the text, or all if it is blank. With none it raises `MoveError`.

    Autocomplete lists them, so they must give away nothing that the player is meant to spot.
    """
    guide: Guide
    look_back: LookBack[ViewT]
    warm_up: Callable[[], object]
    """Draws the game's cards ahead of their first use."""
    turn_of: Callable[[Any], int] | None = None
    """A position's turn number, in a game where one player can have two turns in a row."""
    recap: Callable[[ViewT, Seat], str] | None = None
    """The centers and a seat's own cards, with which the answer to a typed move ends."""
    describe_cards: Callable[[int], str] = lambda count: msg_plural("{count} card", "{count} cards", count)
    """A number of the cards that decide the game, in words."""
    leaving_note: Callable[[ViewT], str] = lambda _: ""
    """Why someone who leaves now would be further behind than the table shows, if they would."""
    paces: Mapping[str, int] = field(default_factory=dict)
    """Seconds on the clock between people, for "live" and for "daily" if the game can be played so."""
    sizes: Sequence[int] = ()
    """Those that an event may choose from, smallest first; without any, only `default_size`."""
    event_size: int | None = None
    """An event's default, if `default_size` would make it too long."""
    group: GroupPlay | None = None
    """None for a game that only two can play."""

    def level(self, key: str) -> Level:
        return next(level for level in self.levels if level.key == key)

    def match(self, record: GameRecord) -> Match[Any]:
        """Replay a stored game. Raises `ValueError` if it is damaged."""
        opening = self.position.deal(record.seed, record.size, len(record.time_left), record.partners)
        return Match.replay(opening, record.log)
