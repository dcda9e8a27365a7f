"""Writes games. A write names the process that owns the game, so no other process can overwrite it.

There are two ways, since `save_moves` costs as little as a third of `save_all`: see docs/benchmarks.md.
"""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from functools import cache
from typing import Any

import orjson
from sqlalchemy import Connection, Executable, bindparam, delete, insert, select, union_all, update

from bot.db.database import taking_turns, upsert
from bot.db.owner import Owner
from bot.db.schema import UNFINISHED, games, results, seated
from bot.table.records import GameRecord, Stage
from bot.table.storage import rows
from bot.table.storage.callbacks import StorageCallbacks
from bot.table.storage.names import note_players
from bot.table.verdicts import verdict_in

FEW = 12
"""The most games that `save_moves` takes. With more, the cost of a transaction is shared widely enough."""

Saved = dict[str, GameRecord | None]

Known = Mapping[str, object]
"""By id, the unfinished games this process has stored, each with its `rows.setup` as last written."""

_OURS = (games.c.id == bindparam("game_id")) & (games.c.owner == bindparam("token")) & UNFINISHED
_UPDATE = update(games).where(_OURS)
_DELETE = delete(games).where(_OURS)
_SEAT = insert(seated)
_UNSEAT = delete(seated).where(seated.c.game_id == bindparam("of_game"))
_ADD_RESULT = insert(results)
UPDATE_RESULT = update(results).where(
    results.c.user_id == bindparam("person"),
    results.c.game == bindparam("kind"),
    results.c.ended_at == bindparam("at"),
    results.c.game_id == bindparam("of_game"),
)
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


def save_all(
    connection: Connection,
    owner: Owner,
    records: Sequence[GameRecord],
    known: Known,
    callbacks: Sequence[StorageCallbacks],
) -> Saved:
    """Writes distinct games in the caller's transaction.

    Games change hands only in transactions that run alone, so one found to be ours stays ours throughout.
    """
    # A known game without a row was deleted by `forget` or by its new owner, and must not come back.
    new = [each for each in records if each.id not in known and each.stage is not Stage.CANCELLED]
    if new and owner.is_current(connection):
        _insert(connection, owner, [r for r in new if all(each.admit(connection, r) for each in callbacks)])
    found = {row.id: row for row in connection.execute(_OWNERS, {"ids": [r.id for r in records]})}
    saved: Saved = {}
    ours = []
    for record in records:
        row = found.get(record.id)
        if row is None:
            saved[record.id] = record if record.stage is Stage.CANCELLED else None
        elif row.ending is not None and row.owner is not None:
            stored = rows.readable(connection.execute(select(games).filter_by(id=record.id)))
            saved[record.id] = next(iter(stored), None)
        elif row.owner == owner.token:
            saved[record.id] = record
            ours.append(record)
        else:
            saved[record.id] = None
    return saved | {record.id: record for record in _update(connection, owner, ours, known, callbacks)}


def _insert(connection: Connection, owner: Owner, records: Sequence[GameRecord]) -> None:
    """Adds the rows that are missing, all as unfinished, so that every game is finished by `_update`."""
    if records:
        marks = {"owner": owner.token, "shard_count": owner.shard_count}
        connection.execute(
            upsert(connection, games).on_conflict_do_nothing(),
            [rows.unfinished(r) | marks | {"id": r.id} for r in sorted(records, key=lambda r: r.id)],
        )


def _update(
    connection: Connection,
    owner: Owner,
    records: Sequence[GameRecord],
    known: Known,
    callbacks: Sequence[StorageCallbacks],
) -> Sequence[GameRecord]:
    """Returns the games that it finished."""
    moved = [each for each in records if known.get(each.id) == rows.setup(each)]
    _each(connection, _UPDATE, [_key(owner, each) | rows.progress(each) for each in moved])
    changed = [each for each in records if known.get(each.id) != rows.setup(each)]
    cancelled, unfinished = (
        [each for each in changed if each.stage in stages]
        for stages in ((Stage.CANCELLED,), (Stage.OPEN, Stage.LIVE))
    )
    _each(connection, _DELETE, [_key(owner, each) for each in cancelled])
    _each(connection, _UPDATE, [_key(owner, each) | rows.unfinished(each) for each in unfinished])
    _each(connection, _UNSEAT, [{"of_game": each.id} for each in changed])
    _each(connection, _SEAT, [row for each in unfinished for row in _seated(each)])
    finished = settle(
        connection, [each for each in changed if each.stage in (Stage.LIVE, Stage.OVER)], callbacks
    )
    _each(connection, _UPDATE, [_key(owner, each) | rows.finished(each) for each in finished])
    return finished


def settle(
    connection: Connection, records: Sequence[GameRecord], callbacks: Sequence[StorageCallbacks]
) -> Sequence[GameRecord]:
    """Stores all that follows from these games having begun or ended. Every ending is stored through here.

    Returns those that have ended, as their rows are to be written. Call it only once for each ending.
    """
    if not records:
        return []
    note_players(connection, records)
    for each in callbacks:
        each.playing(connection, records)
    finished: Sequence[GameRecord] = sorted(
        (each for each in records if each.stage is Stage.OVER), key=lambda each: each.ended_at or 0
    )
    _each(connection, _ADD_RESULT, [row for each in finished for row in _results(each)])
    for each in callbacks if finished else ():
        finished = each.finished(connection, finished)
    return finished


def _seated(record: GameRecord) -> Iterator[dict[str, Any]]:
    for seat, player in enumerate(record.players):
        if player.user_id is not None:
            yield {"game_id": record.id, "seat": seat, "user_id": player.user_id}


def _results(record: GameRecord) -> Iterator[dict[str, Any]]:
    for seat, player in enumerate(record.players):
        if player.user_id is not None:
            opponent = None if record.is_group else record.players[1 - seat]
            yield {
                "user_id": player.user_id,
                "game": record.game,
                "game_id": record.id,
                "started_at": record.started_at,
                "ended_at": record.ended_at,
                "verdict": verdict_in(record, seat).value,
                "opponent_id": opponent and opponent.user_id,
                "level": opponent and opponent.level,
            }


def update_results(connection: Connection, changes: Iterable[tuple[GameRecord, int, dict[str, Any]]]) -> None:
    """Sets columns of `results`, each time given a finished game, a player's id and the same columns."""
    keyed = [
        {"person": user_id, "kind": record.game, "at": record.ended_at, "of_game": record.id} | values
        for record, user_id, values in changes
    ]
    _each(connection, UPDATE_RESULT, keyed)


def _key(owner: Owner, record: GameRecord) -> dict[str, Any]:
    return {"game_id": record.id, "token": owner.token}


def _each(connection: Connection, statement: Executable, parameters: Sequence[dict[str, Any]]) -> None:
    if parameters:
        connection.execute(statement, parameters)


def store_details(
    connection: Connection, game_id: str, change: Callable[[dict[str, Any]], dict[str, Any]]
) -> None:
    """Changes a finished game's `details`, in a transaction that runs alone."""
    details = orjson.loads(connection.scalar(select(games.c.details).filter_by(id=game_id)) or "{}")
    connection.execute(
        update(games).filter_by(id=game_id).values(details=orjson.dumps(change(details)).decode())
    )
