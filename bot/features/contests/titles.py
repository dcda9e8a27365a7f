"""The titles that outlast a tournament or a game night."""

from typing import NamedTuple

from sqlalchemy import Connection, delete, func, insert, select

from bot.db.schema import titles
from bot.features.club import not_barred
from bot.features.contests.contest import Contest
from bot.table.storage.names import name_in


class Title(NamedTuple):
    held_at: float
    contest_id: str
    kind: str
    name: str


def award_titles(connection: Connection, contest: Contest) -> None:
    title = {
        "tournament_id": contest.id,
        "kind": contest.KIND,
        "game": contest.game,
        "guild_id": contest.guild_id,
        "held_at": contest.held_at,
    }
    for winner in contest.title_winners:
        connection.execute(insert(titles).values(user_id=winner.user_id, **title))


def titles_won(connection: Connection, user_id: int, game: str, kind: str) -> int:
    query = select(func.count()).select_from(titles).filter_by(user_id=user_id, game=game, kind=kind)
    return connection.execute(query).scalar_one()


def titles_in(connection: Connection, guild_id: int, game: str) -> list[Title]:
    """Oldest first, without those of barred people."""
    c = titles.c
    query = select(c.held_at, c.tournament_id, c.kind, name_in(guild_id, c.user_id))
    query = query.where(c.guild_id == guild_id, c.game == game, not_barred(guild_id, c.user_id))
    return [Title(*row) for row in connection.execute(query.order_by(c.held_at, c.tournament_id, c.user_id))]


def erase(connection: Connection, user_id: int, _now: float) -> None:
    connection.execute(delete(titles).filter_by(user_id=user_id))
