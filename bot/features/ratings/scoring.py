"""What a game does to its players' rows: their names, servers, ratings, seasons and results."""

from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from sqlalchemy import (
    BigInteger,
    Connection,
    Executable,
    Row,
    bindparam,
    insert,
    null,
    select,
    union_all,
    update,
)

from bot.db import schema
from bot.db.database import upsert_in
from bot.db.schema import EVERYONE, people, ratings, results
from bot.features.seasons import scoring as season_scoring
from bot.table.records import GameRecord, RatingChange, Stage
from bot.table.storage import names
from bot.table.storage.rows import storable
from bot.table.verdicts import SCORES, Verdict, verdict_of
from engine import rating
from engine.game import SEATS

__all__ = ["Verdict", "add_results", "score"]

_PEOPLE = bindparam("people", type_=BigInteger, expanding=True)
_HELD = union_all(
    select(ratings, null().label("month")).where(ratings.c.user_id.in_(_PEOPLE)),
    select(*(schema.standings.c[each.name] for each in ratings.c), schema.standings.c.month).where(
        schema.standings.c.user_id.in_(_PEOPLE)
    ),
)
"""These people's rows of `ratings` and, with a month, of `standings`. One query saves a round trip."""
_ADD_RESULTS = insert(results)
_RATE = update(ratings).where(ratings.c.user_id == bindparam("person"), ratings.c.game == bindparam("kind"))


def score(connection: Connection, records: Sequence[GameRecord]) -> list[GameRecord]:
    """Notes who plays in these games, and settles those that are over, which it returns with `changes`.

    Call it once in a transaction, and only once for each game that is over.
    """
    if not _lock_and_name(connection, records):
        return [replace(record, changes=(None, None)) for record in records if record.stage is Stage.OVER]
    players = {player.user_id for record in records for player in record.players} - {None}
    held = connection.execute(_HELD, {"people": list(players)}).all()
    standings = _enrol(connection, records, [row for row in held if not row.month])
    over = sorted(
        (record for record in records if record.stage is Stage.OVER), key=lambda record: record.ended_at or 0
    )
    before = dict(standings)
    settled = [replace(record, changes=_rate(record, standings)) for record in over]
    if moved := [
        {"person": user_id, "kind": game, "rating": points, "games": played}
        for (user_id, game), (points, played) in standings.items()
        if (points, played) != before[user_id, game]
    ]:
        connection.execute(_RATE, moved)
    settled = season_scoring.add_games(connection, settled, [row for row in held if row.month])
    add_results(connection, settled)
    return settled


def add_results(connection: Connection, records: Sequence[GameRecord]) -> None:
    rows = [
        {
            "user_id": player.user_id,
            "game": record.game,
            "game_id": record.id,
            "started_at": record.started_at,
            "ended_at": record.ended_at,
            "verdict": verdict_of(record.outcome, seat).value,
            "opponent_id": record.players[1 - seat].user_id,
            "level": record.players[1 - seat].level,
            "change": change.after - change.before if change else None,
            "season_guild": record.place.guild_id if season_scoring.season_of(record) else None,
        }
        for record in records
        for seat, player, change in zip(SEATS, record.players, record.changes, strict=True)
        if player.user_id is not None
    ]
    if rows:
        connection.execute(_ADD_RESULTS, rows)


def _lock_and_name(connection: Connection, records: Sequence[GameRecord]) -> bool:
    """Keeps each person's name from the game they began last. Returns whether there is anyone.

    On PostgreSQL this also locks their `people` rows, which guard their ratings, until the commit. Every
    process locks in order of id, so none can deadlock.
    """
    latest = {
        player.user_id: {
            "user_id": player.user_id,
            "name": storable(player.name),
            "named_at": record.started_at,
        }
        for record in sorted(records, key=lambda record: record.started_at)
        for player in record.players
        if player.user_id is not None
    }
    if latest:
        connection.execute(_naming(connection.dialect.name), [latest[user_id] for user_id in sorted(latest)])
    return bool(latest)


@cache
def _naming(dialect: str) -> Executable:
    statement = upsert_in(dialect, people)
    new = statement.excluded
    return statement.on_conflict_do_update(
        index_elements=people.primary_key,
        set_={"name": new.name, "named_at": new.named_at},
        where=new.named_at >= people.c.named_at,
    )


def _enrol(
    connection: Connection, records: Sequence[GameRecord], held: Sequence[Row[Any]]
) -> dict[tuple[int, str], tuple[int, int]]:
    """Adds missing rows to `ratings` and `names`. Returns (rating, rated games) by (person, game)."""
    wanted = {
        (player.user_id, record.game, guild_id)
        for record in records
        for player in record.players
        if player.user_id is not None
        for guild_id in (EVERYONE, record.place.guild_id or EVERYONE)
    }
    standings = {(user_id, game): (rating.START, 0) for user_id, game, _ in wanted}
    for row in held:
        standings[row.user_id, row.game] = (row.rating, row.games)
        wanted.discard((row.user_id, row.game, row.guild_id))
    if wanted:
        rows = [dict(zip(ratings.c.keys(), (*key, *standings[key[:2]]), strict=True)) for key in wanted]
        connection.execute(insert(ratings), rows)
        played_as = {
            (player.user_id, record.place.guild_id or EVERYONE): player.name
            for record in records
            for player in record.players
            if player.user_id is not None
        }
        names.add_missing(connection, played_as)
    return standings


def _rate(
    record: GameRecord, standings: dict[tuple[int, str], tuple[int, int]]
) -> tuple[RatingChange | None, ...]:
    """The game's changes, which are also made to `standings`."""
    assert record.outcome
    first, second = (
        player.rating if player.user_id is None else standings[player.user_id, record.game][0]
        for player in record.players
    )
    if not (record.rated and record.outcome.counts) or first is None or second is None:
        return (None, None)
    changes: list[RatingChange | None] = [None, None]
    for seat, (own, other) in enumerate([(first, second), (second, first)]):
        if (user_id := record.players[seat].user_id) is not None:
            after = own + rating.change(
                own, other, SCORES[verdict_of(record.outcome, seat)], hinted=record.hinted
            )
            changes[seat] = RatingChange(own, after)
            standings[user_id, record.game] = (after, standings[user_id, record.game][1] + 1)
    return tuple(changes)
