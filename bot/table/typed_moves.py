"""What a text given to `/play` comes to in any game: a move, a question, or a list for autocomplete."""

from collections.abc import Sequence
from contextlib import suppress
from typing import Any

from bot.table.game import Choice, Game
from bot.table.typed_words import TypedText
from engine.game import MoveError, Seat
from engine.text import Catalog, msg, translated


class WhichMove(MoveError):
    """A question, and the moves that answer it."""

    def __init__(self, question: str, choices: Sequence[Choice]) -> None:
        super().__init__(question)
        self.choices = choices


def meant_move(game: Game, text: str, view: Any, seat: Seat, catalogs: Sequence[Catalog] = ()) -> Any:
    """The one move that the text surely means. Raises `WhichMove`, or another `MoveError` with a reason."""
    # A client sends a choice's words instead of its value if the text box was touched after picking it.
    for choice in listed_moves(game, "", view, seat):
        if text in (choice.words, *(translated(choice.words, catalog) for catalog in catalogs)):
            text = choice.typed
    typed, choices = _read(game, text, view, seat, catalogs)
    if len(choices) == 1 and choices[0].follow_up and choices[0].sure and typed.understood:
        raise WhichMove(msg("It fits both centers. Which one?"), choices[0].follow_up)
    if not typed.understood:
        raise WhichMove(msg("I don't know all of those words. Tap a move if it is what you mean."), choices)
    if len(choices) > 1:
        raise WhichMove(msg("That could mean more than one move. Which one?"), choices)
    if not choices[0].sure:
        raise WhichMove(msg("Do you mean this?"), choices)
    return choices[0].move


def listed_moves(
    game: Game, text: str, view: Any, seat: Seat, catalogs: Sequence[Catalog] = ()
) -> Sequence[Choice]:
    """The readings of a text that is still being typed. It has none while one of its words is unknown."""
    with suppress(MoveError):
        typed, choices = _read(game, text, view, seat, catalogs, unfinished=True)
        if typed.understood:
            return choices
    return []


def _read(
    game: Game, text: str, view: Any, seat: Seat, catalogs: Sequence[Catalog], unfinished: bool = False
) -> tuple[TypedText, Sequence[Choice]]:
    """English is read first, but for a word that is a rank in the language, such as the Spanish `as`."""
    english, typed = TypedText(text), TypedText(text, catalogs, unfinished=unfinished)
    card = english.named_as("card")
    if english.understood and (card == typed.named_as("card") or (card and not card.suit)):
        typed = english
    return typed, game.read_typed(typed, view, seat)
