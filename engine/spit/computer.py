"""The computer's choice of move in Spit. The levels share it, and differ only in how long they wait."""

from engine.game import Seat
from engine.spit.moves import Move, Slap
from engine.spit.view import Phase, SpitView


def choose(view: SpitView, seat: Seat) -> Move | None:
    """Slap the smaller pile; else play from the deepest pile that fits; else fill a gap. Never Spit!."""
    if view.phase is Phase.SLAP:
        return Slap(view.smaller_center)
    stock = view.stocks[seat]
    if plays := view.plays(seat):
        return max(plays, key=lambda play: stock[play.pile].size)
    return max(view.fills(seat), key=lambda fill: stock[fill.pile].size, default=None)
