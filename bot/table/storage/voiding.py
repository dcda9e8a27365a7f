"""Finding a finished game by its id, and taking back its result. Both are safe beside a running bot."""

import re
from collections.abc import Sequence

from sqlalchemy import Connection, select, update

from bot.db.schema import UNFINISHED, games
from bot.table.records import GameRecord
from bot.table.storage import rows
from bot.table.storage.callbacks import StorageCallbacks
from bot.table.storage.saving import update_results
from bot.table.verdicts import Verdict

MOST_MATCHES = 10


def id_in(pasted: str) -> str | None:
    """The one game id, whatever was copied along with it, such as the rest of the table's small print."""
    ids = set(re.findall(r"(?<![0-9a-z])[0-9a-f]{8,16}(?![0-9a-z])", pasted.lower()))
    return str(ids.pop()) if len(ids) == 1 else None


def find_games(connection: Connection, id_start: str) -> list[GameRecord]:
    """Up to `MOST_MATCHES` games whose ids begin with these lower-case hexadecimal digits."""
    # Unlike LIKE, a range uses the primary key on both databases.
    matching = select(games).where(games.c.id >= id_start, games.c.id < f"{id_start}g")
    return rows.readable(connection.execute(matching.order_by(games.c.id).limit(MOST_MATCHES)))


def void_game(connection: Connection, game_id: str, callbacks: Sequence[StorageCallbacks]) -> bool:
    """Voids a finished game in a transaction that runs alone. Returns False if it is unfinished or void."""
    marking = update(games).where(games.c.id == game_id, ~UNFINISHED, ~games.c.voided)
    if not (row := connection.execute(marking.values(voided=True, unshown=True).returning(games)).first()):
        return False
    record = rows.decode(row)
    for each in callbacks:
        each.void(connection, record)
    # The rows stay, since erasing a person finds their games through them.
    void = {"verdict": Verdict.VOID.value, "change": None}
    update_results(connection, [(record, user_id, void) for user_id in record.user_ids])
    return True
