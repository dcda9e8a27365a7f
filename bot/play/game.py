"""What the bot needs to know to host a game."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import Any, Generic, NamedTuple, Protocol

from typing_extensions import TypeVar

from bot.play.access import GameAccess
from bot.play.board import Board
from bot.play.pacing import RACE, TURNS, Pacing
from bot.play.typed_words import TypedText
from bot.store.records import GameRecord, Player
from engine.game import Position, Seat, Undo
from engine.match import Match
from engine.text import msg_plural

ViewT = TypeVar("ViewT", default=Any)
MoveT = TypeVar("MoveT", default=Any)
ViewT_contra = TypeVar("ViewT_contra", contravariant=True, default=Any)
MoveT_contra = TypeVar("MoveT_contra", contravariant=True, default=Any)


class Refusal(Exception):
    """A request that can't be granted. The message is a sentence for whoever made it."""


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


@dataclass(frozen=True, kw_only=True, slots=True)
class DailyDeal:
    """The terms of a game's deal of the day. The player has seat 0, and `choose` must not use chance."""

    size: int
    opponent: str
    """The key of the level that everyone plays."""
    expert: str
    """The key of the level that must win from the player's seat, within `ordinary_turns`."""
    ordinary_turns: range
    turns: Callable[[Any], int]
    """How many turns have led to a position."""
    cards_left: Callable[[Any], int]
    """How many cards the player still has to get rid of in a position."""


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
    realtime: bool
    """A race, or else a game of turns. `Pacing` says what follows from that."""
    secret_hands: bool
    """Whether two people each need a private panel."""
    counted_cards: str
    """What `cards_behind` counts, in the singular."""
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
    rules: Page
    lesson: Sequence[LessonStep]
    lesson_summary: str
    figures: Callable[[Match[Any], Sequence[str]], str]
    """A line of figures from a finished match, given the players' names."""
    review: Callable[[Match[Any], Seat, bool], Sequence[Page]]
    """A finished match looked back on for one seat, in four colours or not."""
    replay: Callable[[Sequence[ViewT], bool], bytes]
    """An animated GIF of an onlooker's views, in four colours or not."""
    warm_up: Callable[[], object]
    turn_of: Callable[[Any], int] | None = None
    """A position's turn number, in a game where one player can have two turns in a row."""
    reaction_times: Callable[[str, Seat], Sequence[float]] | None = None
    """The seconds that a seat took over each card in a move log, in a game where speed counts."""
    recap: Callable[[ViewT, Seat], str] | None = None
    """The centers and a seat's own cards, with which the answer to a typed move ends."""
    house_rules: str = ""
    """The points that this bot settles its own way, behind a button under the rules."""
    review_with_names: Callable[[Match[Any], Seat, bool, Sequence[str]], Sequence[Page]] | None = None
    """Used in place of `review` if given. It also gets the players' display names, for its pictures."""
    replay_with_names: Callable[[Sequence[ViewT], bool, Sequence[str]], bytes] | None = None
    """Likewise for `replay`."""
    describe_cards: Callable[[int], str] = lambda count: msg_plural("{count} card", "{count} cards", count)
    """A number of the cards that decide the game, in words."""
    leaving_note: Callable[[ViewT], str] = lambda _: ""
    """Why someone who leaves now would be further behind than the table shows, if they would."""
    paces: Mapping[str, int] = field(default_factory=dict)
    """Seconds on the clock between people, for "live" and for "daily" if the game can be played so."""
    sizes: Sequence[int] = ()
    """Those that a tournament may choose from, smallest first; without any, only `default_size`."""
    tournament_size: int | None = None
    """A tournament's default, if `default_size` would make the night too long."""
    daily: DailyDeal | None = None
    """Offers the game for `/today`."""

    @property
    def pacing(self) -> Pacing:
        return RACE if self.realtime else TURNS

    def level(self, key: str) -> Level:
        return next(level for level in self.levels if level.key == key)

    def review_pages(
        self, match: Match[Any], seat: Seat, four_colour: bool, names: Sequence[str]
    ) -> Sequence[Page]:
        if self.review_with_names:
            return self.review_with_names(match, seat, four_colour, names)
        return self.review(match, seat, four_colour)

    def animation(self, views: Sequence[ViewT], four_colour: bool, names: Sequence[str]) -> bytes:
        if self.replay_with_names:
            return self.replay_with_names(views, four_colour, names)
        return self.replay(views, four_colour)

    def match(self, record: GameRecord) -> Match[Any]:
        """Replay a stored game. Raises `ValueError` if it is damaged."""
        return Match.replay(self.position.deal(record.seed, record.size), record.log)
