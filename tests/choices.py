"""What the choices in `/play`'s autocomplete lead to."""

from contextlib import suppress

from bot.table.game import Misplay
from engine.game import AmbiguousMove


def moves_of(game, choices, view, seat):
    """Each choice that is one legal move, with that move. A race lists cards whether they fit or not."""
    moves = {}
    for choice in choices:
        with suppress(Misplay, AmbiguousMove):
            moves[choice] = game.read_typed(choice.typed, view, seat)
    return moves
