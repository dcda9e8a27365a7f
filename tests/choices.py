"""What typed moves, and the choices in `/play`'s autocomplete, lead to."""

from bot.chat import languages
from bot.table.typed_moves import WhichMove, listed_moves, meant_move
from engine.game import MoveError


def outcome(game, text, view, *codes, seat=0):
    """The move made, or the set of moves asked about, or the refusal. Moves are in their stored notation."""
    try:
        return str(meant_move(game, text, view, seat, [languages.catalog(code) for code in codes]))
    except WhichMove as question:
        return {str(choice.move) for choice in question.choices}
    except MoveError as refusal:
        return refusal


def rows(view, table):
    """A row for each of the texts, which `|` separates, under each result."""
    return [(view, text.strip(), result) for result, texts in table.items() for text in texts.split("|")]


def legal_choices(game, view, seat):
    """The listed choices that are legal moves. A race lists cards whether they fit or not."""
    legal = view.legal_moves(seat) if game.pacing.computer_races else view.legal_moves()
    return [choice for choice in listed_moves(game, "", view, seat) if choice.move in legal]
