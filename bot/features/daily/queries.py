"""Each day's deal, people's tries at it, and every server's standings."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import NamedTuple

from sqlalchemy import Connection, case, func, select

from bot.db.database import upsert
from bot.db.schema import UNFINISHED, deal_lists, deals, games, tries
from bot.features.announcements import add_announcement
from bot.features.club import not_barred
from bot.features.daily.deal import Deal, Score
from bot.table.storage.names import name_in

LIST_LENGTH = 10
TOPIC = "deal"


class Try(NamedTuple):
    day: int
    game_id: str
    live: bool
    score: Score | None
    """None unless it was played to its end."""
    streak: int


class Placing(NamedTuple):
    place: int
    """Equal scores share one."""
    user_id: int
    name: str
    score: Score


class Standings(NamedTuple):
    best: Sequence[Placing] = ()
    """Up to `LIST_LENGTH`."""
    own: Placing | None = None
    players: int = 0


class Report(NamedTuple):
    """What a try's result says. The result's transaction stores it in the game's `details`."""

    score: Score | None
    streak: int
    place: int | None
    """In the server's list, if the try is on one."""
    players: int
    expert_turns: int


def deal_of(connection: Connection, day: int) -> Deal | None:
    row = connection.execute(select(deals).filter_by(day=day)).first()
    return Deal(*row) if row else None


def store_deal(connection: Connection, deal: Deal) -> Deal:
    """Gives the day's deal: this one, unless another process stored its own first."""
    connection.execute(upsert(connection, deals).values(asdict(deal)).on_conflict_do_nothing())
    return deal_of(connection, deal.day) or deal


def try_of(connection: Connection, user_id: int, day: int) -> Try | None:
    query = select(tries, UNFINISHED.label("live")).join(games, games.c.id == tries.c.game_id)
    if not (row := connection.execute(query.where(tries.c.day == day, tries.c.user_id == user_id)).first()):
        return None
    score = None if row.won is None else Score(row.won, row.turns, row.cards_left)
    return Try(day, row.game_id, bool(row.live), score, row.streak or 0)


def add_to_server_list(connection: Connection, day: int, guild_id: int, user_id: int) -> None:
    """Puts the person's try, once it is finished, on that server's list."""
    if connection.execute(select(tries).filter_by(day=day, user_id=user_id)).first():
        entry = upsert(connection, deal_lists).values(day=day, guild_id=guild_id, user_id=user_id)
        connection.execute(entry.on_conflict_do_nothing())


def read_standings(connection: Connection, day: int, guild_id: int | None, user_id: int = 0) -> Standings:
    """Wins by fewest turns, then the rest by fewest cards left, without the server's barred members."""
    if guild_id is None:
        return Standings()
    merit = (tries.c.won.desc(), case((tries.c.won, tries.c.turns), else_=tries.c.cards_left))
    same_try = (deal_lists.c.day == tries.c.day) & (deal_lists.c.user_id == tries.c.user_id)
    ranked = (
        select(
            func.rank().over(order_by=merit).label("place"),
            func.row_number().over(order_by=(*merit, tries.c.user_id)).label("line"),
            func.count().over().label("players"),
            *(tries.c.user_id, tries.c.won, tries.c.turns, tries.c.cards_left),
        )
        .join_from(deal_lists, tries, same_try)
        .where(deal_lists.c.day == day, deal_lists.c.guild_id == guild_id, tries.c.won.is_not(None))
        .where(not_barred(guild_id, tries.c.user_id))
        .subquery()
    )
    wanted = (ranked.c.line <= LIST_LENGTH) | (ranked.c.user_id == user_id)
    query = select(ranked, name_in(guild_id, ranked.c.user_id).label("name")).where(wanted)
    rows = connection.execute(query.order_by(ranked.c.line)).all()
    found = [
        Placing(row.place, row.user_id, row.name, Score(row.won, row.turns, row.cards_left)) for row in rows
    ]
    own = next((each for each in found if each.user_id == user_id), None)
    return Standings(found[:LIST_LENGTH], own, rows[0].players if rows else 0)


def read_report(connection: Connection, attempt: Try, standings: Standings) -> Report | None:
    """None if the deal is no longer kept."""
    if not (deal := deal_of(connection, attempt.day)):
        return None
    place = standings.own.place if standings.own else None
    return Report(attempt.score, attempt.streak, place, standings.players, deal.expert_turns)


def add_announcements(connection: Connection, up_to_day: int) -> None:
    """Adds one for each deal up to that day, in every server where somebody tried it."""
    day, guild_id = deal_lists.c.day, deal_lists.c.guild_id
    played = select(guild_id, day).where(day <= up_to_day).distinct().order_by(guild_id, day)
    for row in connection.execute(played).all():
        add_announcement(connection, row.guild_id, TOPIC, row.day)
