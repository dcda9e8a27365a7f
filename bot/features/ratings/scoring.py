"""What a game does to its players' ratings."""

from collections.abc import Collection, Sequence
from dataclasses import replace

from sqlalchemy import BigInteger, Connection, bindparam, delete, insert, select, update

from bot.db.schema import EVERYONE, ratings
from bot.features.ratings.pair_cap import tag_opponents
from bot.table.records import GameRecord, RatingChange
from bot.table.storage.saving import update_results
from bot.table.verdicts import SCORES, verdict_of
from engine import rating

Rating = tuple[int, int]
"""The points, and the number of rated games."""

_OF = select(ratings).where(ratings.c.user_id.in_(bindparam("people", type_=BigInteger, expanding=True)))
_SET = update(ratings).where(ratings.c.user_id == bindparam("person"), ratings.c.game == bindparam("kind"))


def enrol(connection: Connection, records: Sequence[GameRecord]) -> None:
    """Gives each player a rating in the game, and a copy of it on the list of the game's server."""
    wanted = {
        (user_id, record.game, guild_id)
        for record in records
        for user_id in record.user_ids
        for guild_id in (EVERYONE, record.place.guild_id or EVERYONE)
    }
    stored = _read(connection, records)
    if missing := wanted - stored.keys():
        rows = [(*key, *stored.get((*key[:2], EVERYONE), (rating.START, 0))) for key in missing]
        connection.execute(insert(ratings), [dict(zip(ratings.c.keys(), row, strict=True)) for row in rows])


def rate(connection: Connection, records: Sequence[GameRecord]) -> Sequence[GameRecord]:
    """Moves the ratings, game by game, and returns the games with their `changes`."""
    if not any(map(_counts, records)):
        return records
    before = {key[:2]: each for key, each in _read(connection, records).items()}
    after = dict(before)
    records = [replace(each, changes=_changes(each, after)) if _counts(each) else each for each in records]
    if moved := after.items() - before.items():
        names = ("person", "kind", "rating", "games")
        connection.execute(_SET, [dict(zip(names, key + each, strict=True)) for key, each in moved])
    update_results(
        connection,
        [
            (record, player.user_id, {"change": change.after - change.before})
            for record in records
            for player, change in zip(record.players, record.changes, strict=True)
            if change and player.user_id
        ],
    )
    return records


def take_back(connection: Connection, record: GameRecord) -> None:
    """Moves each rating back by what a voided game changed it. Later games stay as they were rated."""
    for player, change in zip(record.players, record.changes, strict=True):
        if change:
            connection.execute(
                update(ratings)
                .filter_by(user_id=player.user_id, game=record.game)
                .values(rating=ratings.c.rating - (change.after - change.before), games=ratings.c.games - 1)
            )


def ratings_of(connection: Connection, game: str, user_ids: Collection[int]) -> dict[int, int]:
    query = select(ratings.c.user_id, ratings.c.rating).where(ratings.c.user_id.in_(user_ids))
    rated = connection.execute(query.filter_by(game=game, guild_id=EVERYONE))
    return dict.fromkeys(user_ids, rating.START) | {row.user_id: row.rating for row in rated}


def erase(connection: Connection, user_id: int, now: float) -> None:
    tag_opponents(connection, user_id, now)
    connection.execute(delete(ratings).filter_by(user_id=user_id))


def _read(connection: Connection, records: Sequence[GameRecord]) -> dict[tuple[int, str, int], Rating]:
    found = connection.execute(_OF, {"people": [each for record in records for each in record.user_ids]})
    return {(row.user_id, row.game, row.guild_id): (row.rating, row.games) for row in found}


def _counts(record: GameRecord) -> bool:
    all_have_ratings = all(each.user_id or each.rating for each in record.players)
    return bool(record.rated and record.outcome and record.outcome.counts and all_have_ratings)


def _changes(record: GameRecord, current: dict[tuple[int, str], Rating]) -> tuple[RatingChange | None, ...]:
    """The game's changes, which are also made to `current`."""
    points = [each.rating or current[each.user_id or 0, record.game][0] for each in record.players]
    changes: list[RatingChange | None] = [None, None]
    for seat, player in enumerate(record.players):
        if player.user_id:
            own, other, key = points[seat], points[1 - seat], (player.user_id, record.game)
            score = SCORES[verdict_of(record.outcome, seat)]
            changes[seat] = change = RatingChange(
                own, own + rating.change(own, other, score, hinted=record.hinted)
            )
            current[key] = (change.after, current[key][1] + 1)
    return tuple(changes)
