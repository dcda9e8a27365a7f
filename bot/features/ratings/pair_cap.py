"""Keeps the daily cap on two people's rated games in force when one of them asks to be forgotten.

Their id is erased at once. For a day, each opponent's results against them carry a 16-bit tag instead,
which one account in 65,536 would match.
"""

import hashlib

from sqlalchemy import ColumnElement, Connection, and_, or_, select, update

from bot.db.schema import TAGGED, results
from engine.rating import PAIR_WINDOW


def results_between(a: int, b: int, game: str) -> ColumnElement[bool]:
    """Selects the results of two people's games, from whichever side still has them."""
    return or_(
        *(
            and_(
                results.c.user_id == own,
                results.c.game == game,
                (results.c.opponent_id == other) | (results.c.opponent_tag == _tag(own, other)),
            )
            for own, other in ((a, b), (b, a))
        )
    )


def tag_opponents(connection: Connection, user_id: int, now: float) -> None:
    """Tags the last day's rated results against a person. Call it before their id is erased."""
    recent = (results.c.ended_at >= now - PAIR_WINDOW.total_seconds()) & results.c.change.is_not(None)
    opponents = select(results.c.opponent_id).distinct().filter_by(user_id=user_id).where(recent)
    for opponent in filter(None, connection.scalars(opponents).all()):
        connection.execute(
            update(results)
            .filter_by(user_id=opponent, opponent_id=user_id)
            .where(recent)
            .values(opponent_tag=_tag(opponent, user_id))
        )


def drop_old_tags(connection: Connection, now: float) -> None:
    old = results.c.ended_at < now - PAIR_WINDOW.total_seconds()
    connection.execute(update(results).where(TAGGED, old).values(opponent_tag=None))


def _tag(opponent: int, forgotten: int) -> int:
    return int.from_bytes(hashlib.blake2b(f"{opponent} {forgotten}".encode(), digest_size=2).digest())
