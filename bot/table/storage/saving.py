"""Writes games, fenced by their owner's token."""

from collections.abc import Mapping, Sequence
from functools import cache
from typing import Any

from sqlalchemy import Connection, Executable, bindparam, delete, select, union_all, update

from bot.db.database import taking_turns, upsert
from bot.db.owner import Owner
from bot.db.schema import UNFINISHED, games
from bot.features.daily import tries
from bot.features.ratings import scoring
from bot.features.tournaments import queries as tournaments
from bot.table.records import GameRecord, Stage
from bot.table.storage import rows

FEW = 12
"""The largest batch worth a statement of its own. Beyond it, a transaction's round trips matter little."""

Saved = dict[str, GameRecord | None]

Known = Mapping[str, object]
"""By id, the unfinished games this process has stored, each with its `rows.setup` as last written."""

_OURS = (games.c.id == bindparam("game_id")) & (games.c.owner == bindparam("token")) & UNFINISHED
_UPDATE = update(games).where(_OURS)
_DELETE = delete(games).where(_OURS)
_AMONG = games.c.id.in_(bindparam("ids", expanding=True))
_OWNERS = select(games.c.id, games.c.owner, games.c.ending).where(_AMONG)


def save_moves(connection: Connection, owner: Owner, records: Sequence[GameRecord]) -> bool:
    """Writes the progress of up to `FEW` games in one statement. Returns whether all of them were ours."""
    parameters: dict[str, Any] = {"token": owner.token}
    for number, record in enumerate(records):
        parameters[f"id_{number}_"] = record.id
        parameters |= {f"{column}_{number}_": value for column, value in rows.progress(record).items()}
    return connection.execute(_moves(connection.dialect.name, len(records)), parameters).rowcount == len(
        records
    )


@cache
def _moves(dialect: str, count: int) -> Executable:
    columns = [games.c[name] for name in ("id", *rows.PROGRESS)]
    new = union_all(
        *(
            select(
                *(
                    bindparam(f"{column.name}_{number}_", type_=column.type).label(column.name)
                    for column in columns
                )
            )
            for number in range(count)
        )
    ).subquery()
    return (
        update(games)
        .where(games.c.id == new.c.id, games.c.owner == bindparam("token"), UNFINISHED, taking_turns(dialect))
        .values({name: new.c[name] for name in rows.PROGRESS})
    )


def save_all(connection: Connection, owner: Owner, records: Sequence[GameRecord], known: Known) -> Saved:
    """Writes distinct games in the caller's transaction.

    Games change hands only in transactions that run alone, so one found to be ours stays ours throughout.
    """
    # A known game without a row was deleted by `forget` or by its new owner, and must not come back.
    _insert(connection, owner, [r for r in records if r.id not in known and r.stage is not Stage.CANCELLED])
    found = {row.id: row for row in connection.execute(_OWNERS, {"ids": [r.id for r in records]})}
    saved: Saved = {}
    ours = []
    for record in records:
        row = found.get(record.id)
        if row is None:
            saved[record.id] = record if record.stage is Stage.CANCELLED else None
        elif row.ending is not None and row.owner is not None:
            saved[record.id] = rows.decode(connection.execute(select(games).filter_by(id=record.id)).one())
        elif row.owner == owner.token:
            saved[record.id] = record
            ours.append(record)
        else:
            saved[record.id] = None
    return saved | {record.id: record for record in _update(connection, owner, ours, known)}


def _insert(connection: Connection, owner: Owner, records: Sequence[GameRecord]) -> None:
    """Adds the rows that are missing, all as unfinished, so that every game is finished by `_update`."""
    if records and owner.is_current(connection) and (records := tries.admitted(connection, records)):
        marks = {"owner": owner.token, "shard_count": owner.shard_count}
        connection.execute(
            upsert(connection, games).on_conflict_do_nothing(),
            [rows.unfinished(r) | marks | {"id": r.id} for r in sorted(records, key=lambda r: r.id)],
        )


def _update(
    connection: Connection, owner: Owner, records: Sequence[GameRecord], known: Known
) -> list[GameRecord]:
    """Returns the games that it finished."""
    moved, changed, cancelled, played = [], [], [], []
    for record in records:
        if known.get(record.id) == rows.setup(record):
            moved.append(_key(owner, record) | rows.progress(record))
        elif record.stage is Stage.CANCELLED:
            cancelled.append(_key(owner, record))
        else:
            if record.stage is not Stage.OVER:
                changed.append(_key(owner, record) | rows.unfinished(record))
            if record.stage is not Stage.OPEN:
                played.append(record)
    finished = scoring.score(connection, played)
    tries.settle(connection, finished)
    tournaments.follow(connection, played)
    _each(connection, _UPDATE, moved)
    _each(connection, _UPDATE, changed)
    _each(connection, _UPDATE, [_key(owner, r) | rows.unfinished(r) | rows.result(r) for r in finished])
    _each(connection, _DELETE, cancelled)
    return finished


def _key(owner: Owner, record: GameRecord) -> dict[str, Any]:
    return {"game_id": record.id, "token": owner.token}


def _each(connection: Connection, statement: Executable, parameters: Sequence[dict[str, Any]]) -> None:
    if parameters:
        connection.execute(statement, parameters)
