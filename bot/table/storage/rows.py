"""A `GameRecord` as a row of `games`, and back."""

import logging
import re
from collections.abc import Iterable
from operator import attrgetter
from typing import Any

from sqlalchemy import Row

from bot.db.errors import StoreError
from bot.db.schema import games
from bot.table.records import GameRecord, Place, Player, RatingChange, Stage
from engine.game import SEATS, Ending, Outcome
from engine.text import msg

log = logging.getLogger(__name__)

_COLUMNS = tuple(games.c.keys())
_SEAT_COLUMNS = [
    tuple(f"{column}_{seat}" for column in ("name", "user", "level", "fixed_rating")) for seat in SEATS
]
_UNSTORABLE = re.compile("[\0\ud800-\udfff]")

PROGRESS = (
    *("log", "clock_at", "time_left_0", "time_left_1", "running_0", "running_1"),
    *("message_id", "ping_id", "hinted", "computer_pace", "held", "stranded"),
)

setup = attrgetter(
    "game", "stage", "seed", "size", "time_limit", "players", "place", "shard", "started_at", "code", "rated"
)
"""The fields that a move leaves alone. While they stay the same, `progress` is all there is to write."""


def storable(text: str) -> str:
    """The text with � for what a database would refuse: NUL, and halves of a surrogate pair."""
    return _UNSTORABLE.sub("\ufffd", text)


def progress(record: GameRecord) -> dict[str, Any]:
    values = (
        *(record.log, record.clock_at, *record.time_left, *record.running),
        *(
            record.message_id,
            record.ping_id,
            record.hinted,
            record.computer_pace,
            record.held,
            record.stranded,
        ),
    )
    return dict(zip(PROGRESS, values, strict=True))


def unfinished(record: GameRecord) -> dict[str, Any]:
    """Every column but the id, the owner and the result."""
    row = progress(record) | {
        "game": record.game,
        "stage": record.stage.value,
        "seed": record.seed,
        "size": record.size,
        "time_limit": record.time_limit,
        "guild_id": record.place.guild_id,
        "channel_id": record.place.channel_id,
        "bot_present": record.place.bot_present,
        "parent_id": record.place.parent_id,
        "own_thread": record.place.own_thread,
        "shard": record.shard,
        "started_at": record.started_at,
        "code": record.code,
        "rated": record.rated,
        "origin": record.origin,
        "language": record.language,
        "friendly": record.friendly,
    }
    row |= dict.fromkeys(_SEAT_COLUMNS[1])
    for columns, player in zip(_SEAT_COLUMNS, record.players, strict=False):
        values = (storable(player.name), player.user_id, player.level, player.rating)
        row.update(zip(columns, values, strict=True))
    return row


def result(record: GameRecord) -> dict[str, Any]:
    assert record.outcome
    row: dict[str, Any] = {
        "ended_at": record.ended_at,
        "ending": record.outcome.ending.value,
        "winner": record.outcome.winner,
        "counts": record.outcome.counts,
        "leaver": record.outcome.leaver,
        "thread_open": record.place.own_thread,
        "unshown": record.message_id is not None and record.place.bot_present,
    }
    for seat, change in enumerate(record.changes):
        row[f"before_{seat}"], row[f"after_{seat}"] = change or (None, None)
        row[f"season_place_{seat}"] = record.season_places[seat]
    return row


def decode(row: Row[Any]) -> GameRecord:
    """The record in a whole row of `games`. Raises `StoreError` if the row is damaged."""
    try:
        return _decode(dict(zip(_COLUMNS, row, strict=True)))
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
    # SQLite lets a column hold a value of any type, hence the checks and conversions.
    stage = Stage(row["stage"])
    players = tuple(
        Player(row[name], row[user], row[level], row[rating])
        for name, user, level, rating in _SEAT_COLUMNS
        if row[name] is not None
    )
    outcome = None
    if stage is Stage.OVER:
        outcome = Outcome(Ending(row["ending"]), row["winner"], row["counts"], row["leaver"])
    if not isinstance(row["seed"], bytes) or not isinstance(row["log"], str):
        raise TypeError
    if stage is Stage.CANCELLED or len(players) < (1 if stage is Stage.OPEN else 2):
        raise ValueError
    return GameRecord(
        id=row["id"],
        game=row["game"],
        stage=stage,
        seed=row["seed"],
        size=int(row["size"]),
        time_limit=int(row["time_limit"]),
        players=players,
        place=Place(
            row["guild_id"], int(row["channel_id"]), row["bot_present"], row["parent_id"], row["own_thread"]
        ),
        shard=row["shard"],
        started_at=float(row["started_at"]),
        time_left=(float(row["time_left_0"]), float(row["time_left_1"])),
        running=(row["running_0"], row["running_1"]),
        clock_at=float(row["clock_at"]),
        log=row["log"],
        message_id=row["message_id"],
        ping_id=row["ping_id"],
        code=row["code"],
        rated=row["rated"],
        hinted=row["hinted"],
        computer_pace=row["computer_pace"],
        outcome=outcome,
        ended_at=row["ended_at"],
        changes=(_change(row["before_0"], row["after_0"]), _change(row["before_1"], row["after_1"])),
        held=row["held"],
        stranded=row["stranded"],
        voided=row["voided"],
        season_places=(row["season_place_0"], row["season_place_1"]),
        origin=row["origin"],
        language=row["language"],
        friendly=row["friendly"],
    )


def _change(before: int | None, after: int | None) -> RatingChange | None:
    return None if before is None or after is None else RatingChange(before, after)
