"""Tables with no database and no Discord, and a way to put a prepared position on any table."""

from bot.chat.clock import Moment
from bot.table.state import GameState
from bot.table.table import Table


def unstored_table(game, record, clock):
    """Every change counts as stored at once."""
    state = GameState.of(game, record, Moment.now(clock))
    return Table(state, clock, lambda table: table.was_stored(table.record, table.record))


def set_match(table, match):
    table._change(table.state.with_match(match, Moment.now(table.clock)))


def time_left(table):
    """The seconds on each seat's clock."""
    return table.state.clocks.left_at(table.steady_clock.now())
