"""What the bot needs to know to host a game."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, NamedTuple, Protocol

from bot.play.board import Board
from bot.store.records import GameRecord, Player
from engine.game import Position, Seat
from engine.match import Match

if TYPE_CHECKING:
    from bot.play.table import Table


_SPELLED = str.maketrans(
    {"♣": "c", "♦": "d", "♥": "h", "♠": "s", "★": "joker"} | dict.fromkeys("(\ufe0e\ufe0f", "")
)


class Refusal(Exception):
    """A request that can't be granted. The message is a sentence for whoever made it."""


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


class Controls(Protocol):
    """One table's buttons: what is selected, what a tap means, and the board that results."""

    def board(self, viewer: Seat | None) -> Board:
        """The table as that seat sees it, or as onlookers do."""

    def tap(self, seat: Seat, button: str) -> None:
        """Act on a player's tap. A refused one becomes the board's note."""

    def make(self, seat: Seat, move: Any) -> str:
        """Make a typed move by the same path as a tap, and say what happened. Raises `MoveError`."""

    def aside(self, button: str) -> str | None:
        """The private answer to a button that only informs, which anyone may tap; None for the others."""

    def owes_move(self, seat: Seat) -> bool:
        """Whether the table is waiting for this seat, so that its clock runs."""

    def shown(self, view: Any) -> None:
        """A frame with this onlooker's view has reached Discord."""


class Choice(NamedTuple):
    """A legal move, for autocomplete."""

    words: str
    typed: str

    def begun_by(self, text: str) -> bool:
        """Whether every word of `text` begins one of this move's words, with a letter standing for a suit."""
        own = f"{self.words} {self.typed}".casefold().translate(_SPELLED).split()
        return all(
            any(word.startswith(part) for word in own) for part in text.casefold().translate(_SPELLED).split()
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


@dataclass(frozen=True, kw_only=True)
class Game:
    name: str
    """Stored, and part of button ids."""
    title: str
    command: Any
    """The slash command that starts it."""
    quick_start: str
    """That command as typed for a game against the computer."""
    position: type[Position[Any, Any]]
    default_size: int
    describe_size: Callable[[int], str]
    realtime: bool
    """A race. Otherwise a turn-based game, where a click on an outdated message plays nothing."""
    secret_hands: bool
    """Whether two people each need a private panel."""
    counted_cards: str
    """What `cards_behind` counts, in the singular."""
    computer_time_limit: int
    """Seconds on the clock against the computer."""
    levels: Sequence[Level]
    """Easiest first."""
    choose: Callable[[Any, Seat, str], Any | None]
    """The computer's move, if any, from its view, its seat and its level's key."""
    controls: Callable[["Table"], Controls]
    read_typed: Callable[[str, Any, Seat], Any]
    """The move that text means in a seat's view. Raises `MoveError`."""
    choices: Callable[[Any, Seat], Sequence[Choice]]
    rules: Page
    lesson: Sequence[LessonStep]
    lesson_summary: str
    figures: Callable[[Match[Any], Sequence[str]], str]
    """A line of figures from a finished match, given the players' names."""
    review: Callable[[Match[Any], Seat, bool], Sequence[Page]]
    """A finished match looked back on for one seat, in four colours or not."""
    replay: Callable[[Sequence[Any], bool], bytes]
    """An animated GIF of an onlooker's views, in four colours or not."""
    warm_up: Callable[[], object]

    def level(self, key: str) -> Level:
        return next(level for level in self.levels if level.key == key)

    def match(self, record: GameRecord) -> Match[Any]:
        """Replay a stored game. Raises `ValueError` if it is damaged."""
        return Match.replay(self.position.deal(record.seed, record.size), record.log)
