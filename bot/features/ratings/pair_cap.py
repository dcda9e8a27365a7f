"""The daily cap on two people's rated games, which stays in force if one of them asks to be forgotten.

Their id is erased at once. For a day, each opponent's results against them carry a 16-bit tag instead,
which one account in 65,536 would match.
"""

import hashlib
from collections.abc import Sequence

from sqlalchemy import ColumnElement, Connection, and_, or_, select, union, update

from bot.core.app import App
from bot.db.schema import TAGGED, games, results, unfinished_of
from bot.table.game import Game
from bot.table.records import Player, Stage
from engine.rating import PAIR_WINDOW, RATED_PER_PAIR


async def is_under_cap(app: App, game: Game, players: Sequence[Player]) -> bool:
    first, second = (player.user_id or 0 for player in players)
    since = app.clock.now() - PAIR_WINDOW.total_seconds()
    rated = await app.database.read(lambda c: rated_between(c, first, second, game.name, since))
    rated |= {  # those that aren't stored yet
        table.id
        for table in app.lobby.tables_of(first)
        if table.game is game and table.rated and table.record.started_at >= since
        if table.seats(first) and table.seats(second)
    }
    return len(rated) < RATED_PER_PAIR


def rated_between(connection: Connection, a: int, b: int, game: str, since: float) -> set[str]:
    """The ids of two people's rated games, begun at `since` or later, that are live or have counted."""
    live = (
        select(games.c.id)
        .filter_by(game=game, stage=Stage.LIVE.value)
        .where(unfinished_of(a), unfinished_of(b), games.c.rated, games.c.started_at >= since)
    )
    counted = (
        select(results.c.game_id)
        .where(_results_between(a, b, game))
        .where(results.c.ended_at >= since, results.c.started_at >= since, results.c.change.is_not(None))
    )
    return set(connection.scalars(union(live, counted)))


def _results_between(a: int, b: int, game: str) -> ColumnElement[bool]:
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
