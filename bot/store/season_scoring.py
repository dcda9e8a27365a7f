"""Keeps each season's standings equal to Elo run over its games, in the order their results were stored.

A result adds to the standings. Taking a game out replays the season, since every later game may change.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, Executable, bindparam, delete, func, insert, select, update

from bot.store.clubs import not_barred
from bot.store.database import upsert_in
from bot.store.records import GameRecord
from bot.store.schema import bars, games, results, standings
from bot.store.verdicts import SCORES, Verdict, verdict_of
from engine import rating
from engine.season import end_of, month_of, start_of


class Season(NamedTuple):
    """One game's list in one server and month."""

    month: int
    guild_id: int
    game: str

    @property
    def rows(self) -> ColumnElement[bool]:
        """Selects its standings."""
        here = (standings.c.month == self.month) & (standings.c.guild_id == self.guild_id)
        return here & (standings.c.game == self.game)


class _Scores:
    """A season's ratings and games played, by person."""

    def __init__(self) -> None:
        self.rating: defaultdict[int, int] = defaultdict(lambda: rating.START)
        self.games: defaultdict[int, int] = defaultdict(int)

    def add(self, user_id: int, points: int) -> None:
        self.rating[user_id] += points
        self.games[user_id] += 1

    def play(self, first: int, second: int, score: float) -> int:
        """Rates a game, and returns the points that `first` took from `second`."""
        points = rating.change(self.rating[first], self.rating[second], score)
        self.add(first, points)
        self.add(second, -points)
        return points

    def row(self, season: Season, user_id: int) -> dict[str, object]:
        values = {"user_id": user_id, "rating": self.rating[user_id], "games": self.games[user_id]}
        return season._asdict() | values


def _places() -> Executable:
    own = standings.alias("own")
    rivals = [standings.c[key] == own.c[key] for key in Season._fields]
    above = select(func.count()).where(*rivals, standings.c.rating > own.c.rating)
    theirs = select(standings.c.rating).where(*rivals, standings.c.user_id == bars.c.user_id)
    barred_above = select(func.count()).where(
        bars.c.guild_id == own.c.guild_id, theirs.correlate(own, bars).scalar_subquery() > own.c.rating
    )
    place = 1 + above.scalar_subquery() - barred_above.scalar_subquery()
    return (
        select(place)
        .where(
            *(own.c[key] == bindparam(key) for key in Season._fields),
            own.c.user_id.in_([bindparam("first"), bindparam("second")]),
            not_barred(own.c.guild_id, own.c.user_id),
        )
        .add_columns(own.c.user_id)
    )


_PLACES = _places()
_OF_PEOPLE = select(standings).where(standings.c.user_id.in_(bindparam("people", expanding=True)))


@cache
def _put(dialect: str) -> Executable:
    new = upsert_in(dialect, standings)
    changed = {"rating": new.excluded.rating, "games": new.excluded.games}
    return new.on_conflict_do_update(index_elements=standings.primary_key, set_=changed)


def season_of(record: GameRecord) -> Season | None:
    """The season that a game counts in, once it has its `changes`: rated, between people, and in a server."""
    if not (record.place.guild_id and all(record.changes) and record.ended_at is not None):
        return None
    return Season(month_of(record.ended_at), record.place.guild_id, record.game)


def add_games(connection: Connection, records: Sequence[GameRecord]) -> list[GameRecord]:
    """Adds just-rated games to their seasons, and returns them all with `season_places`.

    The caller holds the players' `people` rows, and stores the results in this order.
    """
    counted = [(record, season, *_people(record)) for record in records if (season := season_of(record))]
    if not counted:
        return list(records)
    scores: defaultdict[Season, _Scores] = defaultdict(_Scores)
    playing = sorted({(season, user_id) for _, season, *pair in counted for user_id in pair})
    for row in connection.execute(_OF_PEOPLE, {"people": [user_id for _, user_id in playing]}):
        stored = scores[Season(row.month, row.guild_id, row.game)]
        stored.rating[row.user_id], stored.games[row.user_id] = row.rating, row.games
    for record, season, first, second in counted:
        scores[season].play(first, second, SCORES[verdict_of(record.outcome, 0)])
    rows = [scores[season].row(season, user_id) for season, user_id in playing]
    connection.execute(_put(connection.dialect.name), rows)

    placed = {}
    for record, season, first, second in counted:
        found = connection.execute(_PLACES, season._asdict() | {"first": first, "second": second})
        places = {user_id: place for place, user_id in found}
        placed[record.id] = replace(record, season_places=(places.get(first), places.get(second)))
    return [placed.get(record.id, record) for record in records]


def season_with(connection: Connection, game_id: str) -> tuple[Season, ColumnElement[bool]] | None:
    """The open season that counts this game, if one does, and what selects the game's `results`."""
    game = connection.execute(select(games).where(games.c.id == game_id)).first()
    if game is None or game.guild_id is None or game.ended_at is None:
        return None
    season = Season(month_of(game.ended_at), game.guild_id, game.game)
    own = _results_in(season) & (results.c.ended_at == game.ended_at) & (results.c.game_id == game_id)
    counts = select(results.c.id).where(own, select(standings).where(season.rows).exists())
    return (season, own) if connection.execute(counts).first() else None


def remove_game(connection: Connection, game_id: str) -> bool:
    """Takes a game out of its season, if that is still open. The transaction must run alone."""
    if not (found := season_with(connection, game_id)):
        return False
    season, own = found
    connection.execute(update(results).where(own).values(season_guild=None, season_points=None))
    connection.execute(update(games).filter_by(id=game_id).values(season_place_0=None, season_place_1=None))
    scores, _ = _replay(connection, season)
    connection.execute(delete(standings).where(season.rows))
    if scores.games:
        connection.execute(insert(standings), [scores.row(season, user_id) for user_id in scores.games])
    return True


def forget(connection: Connection, user_id: int) -> None:
    """Removes a person from the open seasons. Call it before their id is erased from `results`.

    Their games can't be rated again without them, so each opponent's points from those games become fixed.
    """
    theirs = select(*(standings.c[key] for key in Season._fields)).where(standings.c.user_id == user_id)
    fix = update(results).where(
        results.c.user_id == bindparam("person"),
        results.c.game == bindparam("kind"),
        results.c.ended_at == bindparam("at"),
        results.c.game_id == bindparam("of_game"),
    )
    for season in connection.execute(theirs).all():
        if opponents := _replay(connection, Season(*season), user_id)[1]:
            connection.execute(fix, opponents)
    connection.execute(delete(standings).filter_by(user_id=user_id))


def _replay(
    connection: Connection, season: Season, against: int | None = None
) -> tuple[_Scores, list[dict[str, object]]]:
    """The standings worked out afresh, and the points of each game's opponent `against` one person."""
    columns = ("user_id", "opponent_id", "verdict", "season_points", "ended_at", "game_id")
    one_side = results.c.opponent_id.is_(None) | (results.c.user_id < results.c.opponent_id)
    played = select(*(results.c[name] for name in columns)).where(_results_in(season), one_side)
    scores, opponents = _Scores(), []
    for first, second, verdict, fixed, at, game_id in connection.execute(played.order_by(results.c.id)):
        if second is None:
            scores.add(first, fixed or 0)
            continue
        points = scores.play(first, second, SCORES[Verdict(verdict)])
        if against in (first, second):
            person, points = (second, -points) if against == first else (first, points)
            key = {"person": person, "kind": season.game, "at": at, "of_game": game_id}
            opponents.append(key | {"season_points": points})
    return scores, opponents


def _results_in(season: Season) -> ColumnElement[bool]:
    during = (results.c.ended_at >= start_of(season.month)) & (results.c.ended_at < end_of(season.month))
    return (results.c.season_guild == season.guild_id) & (results.c.game == season.game) & during


def _people(record: GameRecord) -> tuple[int, int]:
    first, second = (player.user_id for player in record.players)
    assert first is not None
    assert second is not None
    return first, second
