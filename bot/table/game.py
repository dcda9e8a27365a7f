"""What the bot needs to know to host a game."""

import unicodedata
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, Protocol

from typing_extensions import TypeVar

from bot.table.access import GameAccess
from bot.table.board import Board
from bot.table.pacing import Pacing
from bot.table.records import GameRecord, Player
from engine.game import IllegalMove, Position, Seat, Undo
from engine.match import Match
from engine.text import msg_plural

ViewT = TypeVar("ViewT", default=Any)
MoveT = TypeVar("MoveT", default=Any)
ViewT_contra = TypeVar("ViewT_contra", contravariant=True, default=Any)
MoveT_contra = TypeVar("MoveT_contra", contravariant=True, default=Any)

_SPELLED = str.maketrans(
    {"♣": "c", "♦": "d", "♥": "h", "♠": "s", "★": "joker"} | dict.fromkeys("(\ufe0e\ufe0f", "")
)


def folded(text: str) -> str:
    """In lower case and without accents."""
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))


class Misplay(IllegalMove):
    """A typed move that is illegal, but that the game's controls must judge, since trying it has a cost."""

    def __init__(self, reason: str, move: object) -> None:
        super().__init__(reason)
        self.move = move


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

    def make(self, seat: Seat, move: MoveT_contra | Undo) -> str:
        """Make a typed move by the same path as a tap, and say what happened. Raises `MoveError`."""

    def aside(self, button: str) -> str | None:
        """The private answer to a button that only informs, which anyone may tap; None for the others."""

    def owes_move(self, seat: Seat) -> bool:
        """Whether the table is waiting for this seat, so that its clock runs."""

    def shown(self, view: ViewT_contra) -> None:
        """A frame with this onlooker's view has reached Discord."""


class Choice(NamedTuple):
    """A move that autocomplete offers."""

    words: str
    typed: str

    def begun_by(self, text: str) -> bool:
        """Whether every word of `text` begins one of this move's words, with a letter standing for a suit."""
        own = folded(f"{self.words} {self.typed}").translate(_SPELLED).split()
        return all(
            any(word.startswith(part) for word in own) for part in folded(text).translate(_SPELLED).split()
        )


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
    read_typed: Callable[[str, ViewT, Seat], MoveT | Undo]
    """The move that text means in a seat's view. Raises `MoveError`."""
    choices: Callable[[ViewT, Seat], Sequence[Choice]]
    """What autocomplete offers a seat. It must give away nothing that the player is meant to spot."""
    guide: Guide
    look_back: LookBack[ViewT]
    warm_up: Callable[[], object]
    """Draws the game's cards ahead of their first use."""
    typed_words: Sequence[str] = ()
    """Words that `read_typed` knows, beyond those in `bot/play/typed_words.py`, for catalogs to translate."""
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

    def level(self, key: str) -> Level:
        return next(level for level in self.levels if level.key == key)

    def match(self, record: GameRecord) -> Match[Any]:
        """Replay a stored game. Raises `ValueError` if it is damaged."""
        return Match.replay(self.position.deal(record.seed, record.size), record.log)
