"""How a feature takes part in the transactions that store games and erase people."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from sqlalchemy import Connection

from bot.table.records import GameRecord


@dataclass(frozen=True, slots=True, kw_only=True)
class StorageCallbacks:
    """Each runs inside the transaction, so its changes are stored together with the cause, or not at all.

    A transaction is tried again if its connection drops, so a callback must change nothing but the database.
    """

    admit: Callable[[Connection, GameRecord], bool] = lambda *_: True
    """A game is about to be stored for the first time. False refuses it."""
    playing: Callable[[Connection, Sequence[GameRecord]], object] = lambda *_: None
    """These games have begun, moved to another place, or ended."""
    finished: Callable[[Connection, Sequence[GameRecord]], Sequence[GameRecord]] = lambda _, records: records
    """These games have ended, in this order. Returns them as they are to be stored, say with `details`."""
    void: Callable[[Connection, GameRecord], object] = lambda *_: None
    """The operator is voiding this game. Its `results` are still as they were."""
    erase: Callable[[Connection, int, float], object] = lambda *_: None
    """The person with this id is being erased, at this time. Their games and `results` still name them."""
    expire: Callable[[Connection, float], object] = lambda *_: None
    """Runs about hourly with the time, to delete what is kept only for a while."""
