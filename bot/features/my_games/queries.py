"""One person's games in every server and DM, for `/games`."""

from collections.abc import Sequence
from dataclasses import dataclass

from sqlalchemy import Connection, select, union_all

from bot.db.schema import games, results, unfinished_of
from bot.table.records import GameRecord
from bot.table.storage import rows
from bot.table.verdicts import Verdict

MOST_UNFINISHED = 200
"""Ten servers' worth. With more, the newest are listed."""

MOST_FINISHED = 600
"""How far back finished games can be paged."""


@dataclass(frozen=True, slots=True)
class Listing:
    unfinished: Sequence[GameRecord]
    """Live games and challenges, by or to the person, newest first."""
    finished: Sequence[GameRecord]
    """Newest first, without void games."""
    more_finished: bool


def read_listing(
    connection: Connection, user_id: int, kinds: Sequence[str], skip: int, count: int
) -> Listing:
    """With `count` finished games after the newest `skip`. No query reads more rows than it may show."""
    theirs = select(games).where(unfinished_of(user_id))
    unfinished = connection.execute(theirs.order_by(games.c.started_at.desc()).limit(MOST_UNFINISHED)).all()
    end = min(skip + count + 1, MOST_FINISHED)
    newest_of_each = (
        select(results.c.id, results.c.ended_at)
        .filter_by(user_id=user_id, game=kind)
        .where(results.c.verdict != Verdict.VOID.value)
        .order_by(results.c.ended_at.desc(), results.c.id.desc())
        .limit(end)
        .subquery()
        for kind in kinds
    )
    newest = union_all(*map(select, newest_of_each)).subquery()
    page = select(newest.c.id).order_by(newest.c.ended_at.desc(), newest.c.id.desc()).limit(end)
    ids = connection.scalars(page).all()[skip:]
    finished = connection.execute(
        select(games)
        .join(results, results.c.game_id == games.c.id)
        .where(results.c.id.in_(ids[:count]))
        .order_by(results.c.ended_at.desc(), results.c.id.desc())
    ).all()
    return Listing(
        [record for record in rows.readable(unfinished) if record.game in kinds],
        rows.readable(finished),
        len(ids) > count,
    )
