"""A `GameRecord` as a row of `games`, and back."""

import logging
import re
from collections.abc import Iterable
from dataclasses import asdict, fields, replace
from operator import attrgetter
from typing import Any

import orjson
from pydantic import TypeAdapter
from sqlalchemy import Row

from bot.db.errors import StoreError
from bot.table.records import GameRecord, Place, Player, RatingChange, Stage
from engine.game import Ending, Outcome
from engine.text import msg

log = logging.getLogger(__name__)

_UNSTORABLE = re.compile("[\0\ud800-\udfff]")

_RECORD = TypeAdapter(GameRecord)
_PLAYERS = TypeAdapter(tuple[Player, ...])
_CLOCKS = TypeAdapter(tuple[tuple[float, ...], tuple[bool, ...]])
_CHANGES = TypeAdapter(tuple[RatingChange | None, ...])
_PLACES = TypeAdapter(tuple[int, ...])
_DETAILS = TypeAdapter(dict[str, Any])

_PLAIN_PROGRESS = ("log", "clock_at", "message_id", "ping_id", "hinted", "computer_pace", "held", "stranded")
PROGRESS = (*_PLAIN_PROGRESS, "clocks")
"""The columns that a move can change."""

_PLAIN_SETUP = (
    *("game", "seed", "size", "time_limit", "shard", "started_at", "code", "rated"),
    *("origin", "language", "friendly", "private", "partners"),
)
_PLACE = tuple(each.name for each in fields(Place))

setup = attrgetter(*_PLAIN_SETUP, "stage", "players", "place", "details")
"""The fields that a move leaves alone. While they stay the same, `progress` is all there is to write."""


def storable(text: str) -> str:
    """The text with � for what a database would refuse: NUL, and halves of a surrogate pair."""
    return _UNSTORABLE.sub("\ufffd", text)


def progress(record: GameRecord) -> dict[str, Any]:
    row = {name: getattr(record, name) for name in _PLAIN_PROGRESS}
    row["clocks"] = orjson.dumps([record.time_left, record.running]).decode()
    return row


def seats(record: GameRecord) -> dict[str, Any]:
    """The columns that say something about the players."""
    players = tuple(replace(player, name=storable(player.name)) for player in record.players)
    return {
        "seats": _PLAYERS.dump_json(players, exclude_defaults=True).decode(),
        "changes": _CHANGES.dump_json(record.changes).decode(),
        "details": orjson.dumps(record.details).decode() if record.details else None,
    }


def unfinished(record: GameRecord) -> dict[str, Any]:
    """Every column but the id, the owner and the result."""
    row = {name: getattr(record, name) for name in _PLAIN_SETUP}
    return row | asdict(record.place) | progress(record) | seats(record) | {"stage": record.stage.value}


def finished(record: GameRecord) -> dict[str, Any]:
    """Every column but the id and the owner."""
    assert record.outcome
    return unfinished(record) | {
        "ended_at": record.ended_at,
        "ending": record.outcome.ending.value,
        "winner": record.outcome.winner,
        "counts": record.outcome.counts,
        "leaver": record.outcome.leaver,
        "places": orjson.dumps(record.outcome.places).decode() if record.outcome.places else None,
        "unshown": record.message_id is not None and record.place.bot_present,
    }


def decode(row: Row[Any]) -> GameRecord:
    """The record in a whole row of `games`. Raises `StoreError` if the row is damaged."""
    try:
        return _decode(row._asdict())
    except (TypeError, ValueError):
        raise StoreError(msg("The stored game {id} is damaged.", id=repr(row.id))) from None


def readable(found: Iterable[Row[Any]]) -> list[GameRecord]:
    """The rows as records. A damaged one is logged and left out."""
    records = []
    for row in found:
        try:
            records.append(decode(row))
        except StoreError as error:
            log.error("%s It is skipped.", error)
    return records


def _decode(row: dict[str, Any]) -> GameRecord:
    # SQLite lets a column hold a value of any type, so every field is validated.
    row["time_left"], row["running"] = _CLOCKS.validate_json(row["clocks"])
    row["players"] = _PLAYERS.validate_json(row["seats"])
    row["changes"] = _CHANGES.validate_json(row["changes"])
    row["details"] = _DETAILS.validate_json(row["details"] or "{}")
    row["place"] = {name: row[name] for name in _PLACE}
    if row["stage"] == Stage.OVER:
        places = _PLACES.validate_json(row["places"] or "[]")
        row["outcome"] = Outcome(Ending(row["ending"]), row["winner"], row["counts"], row["leaver"], places)
    record = _RECORD.validate_python(row)
    seats = len(record.players) + (record.stage is Stage.OPEN and len(record.players) == 1)
    if (
        record.stage is Stage.CANCELLED
        or seats < 2
        or {len(record.time_left), len(record.running)} != {seats}
    ):
        raise ValueError
    if record.outcome and (
        record.ended_at is None
        or not {row["winner"], row["leaver"]} <= {None, *record.seats}
        or len(record.outcome.places) != (seats if record.is_group and record.outcome.counts else 0)
    ):
        raise ValueError
    return record
