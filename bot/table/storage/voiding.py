"""Finding a finished game by its id, and taking back its result. Both are safe beside a running bot."""

import re

from sqlalchemy import Connection, select, update

from bot.db.schema import UNFINISHED, games, ratings, results
from bot.features.daily import tries
from bot.features.ratings.scoring import Verdict
from bot.features.seasons import scoring as season_scoring
from bot.table.records import GameRecord
from bot.table.storage import rows

MOST_MATCHES = 10


def id_in(pasted: str) -> str | None:
    """The one game id, whatever was copied along with it, such as the rest of the table's small print."""
    ids = set(re.findall(r"(?<![0-9a-z])[0-9a-f]{8,16}(?![0-9a-z])", pasted.lower()))
    return str(ids.pop()) if len(ids) == 1 else None


def find_games(connection: Connection, id_start: str) -> list[GameRecord]:
    """Up to `MOST_MATCHES` games whose ids begin with these lower-case hexadecimal digits."""
    # Unlike LIKE, a range uses the primary key on both databases.
    matching = select(games).where(games.c.id >= id_start, games.c.id < f"{id_start}g")
    return [rows.decode(row) for row in connection.execute(matching.order_by(games.c.id).limit(MOST_MATCHES))]


def void_game(connection: Connection, game_id: str) -> bool:
    """Voids a finished game in a transaction that runs alone. Returns False if it is unfinished or void.

    Each player's rating moves back by what this game changed it; their later games stay as they were rated.
    Someone who has been forgotten since has no result, so a new rating of theirs is left alone.
    The game leaves its season too, unless that has been closed.
    """
    game = connection.execute(select(games).where(games.c.id == game_id, ~UNFINISHED)).first()
    if game is None:
        return False
    players = [user_id for user_id in (game.user_0, game.user_1) if user_id is not None]
    marking = update(games).where(games.c.id == game_id, ~games.c.voided).values(voided=True)
    if not connection.execute(marking).rowcount:
        return False

    season_scoring.remove_game(connection, game_id)
    own = results.c.user_id.in_(players) & (results.c.game == game.game) & (results.c.game_id == game_id)
    rated = select(results.c.user_id, results.c.change).where(own, results.c.change.is_not(None))
    for user_id, change in connection.execute(rated).all():
        connection.execute(
            update(ratings)
            .filter_by(user_id=user_id, game=game.game)
            .values(rating=ratings.c.rating - change, games=ratings.c.games - 1)
        )
    tries.strike(connection, game_id)
    # The rows stay, since `People.forget` finds a person's games through them.
    connection.execute(update(results).where(own).values(verdict=Verdict.VOID.value, change=None))
    return True
