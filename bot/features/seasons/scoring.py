"""Keeps each season's standings equal to Elo run over its games, in the order their results were stored.

A result adds to the standings. Taking a game out replays the season, since every later game may change.
"""

from collections import defaultdict
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    bindparam,
    delete,
    insert,
    select,
    text,
    update,
)

from bot.db.schema import champions, results, standings
from bot.table.records import GameRecord
from bot.table.storage.saving import UPDATE_RESULT, store_details, update_results
from bot.table.verdicts import SCORES, Verdict, verdict_of
from engine import rating
from engine.game import SEATS
from engine.season import end_of, month_of, start_of

PLACES = "season_places"
"""The key in a game's `details` of each player's place in the season just after it."""

_OF = select(standings).where(standings.c.user_id.in_(bindparam("people", expanding=True)))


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


_OTHERS = """s.month = :month AND s.guild_id = :guild_id AND s.game = :game
    AND s.user_id NOT IN (:person_0, :person_1)"""
_OTHERS_AHEAD = """
    CASE WHEN NOT EXISTS (SELECT 1 FROM bars b WHERE b.guild_id = :guild_id AND b.user_id = :person_{seat})
    THEN (SELECT count(*) FROM standings s WHERE {others} AND s.rating > :rating_{seat})
        - (SELECT count(*) FROM bars b WHERE b.guild_id = :guild_id
            AND (SELECT s.rating FROM standings s WHERE {others} AND s.user_id = b.user_id) > :rating_{seat})
    END"""
# Written out because SQLAlchemy compiles an insert of several rows afresh each time.
_STORE = text(
    """
    INSERT INTO standings (month, guild_id, game, user_id, rating, games) VALUES
        (:month, :guild_id, :game, :person_0, :rating_0, :games_0),
        (:month, :guild_id, :game, :person_1, :rating_1, :games_1)
    ON CONFLICT (user_id, game, guild_id, month)
    DO UPDATE SET rating = excluded.rating, games = excluded.games
    RETURNING {}, {}""".format(*(_OTHERS_AHEAD.format(seat=seat, others=_OTHERS) for seat in SEATS))
)
"""Stores two players' standings. Returns for each how many others are ahead, or NULL for one barred."""


def season_of(record: GameRecord) -> Season | None:
    """The season that a game counts in, once it has its `changes`: rated, between people, and in a server."""
    if not (record.place.guild_id and all(record.changes) and record.ended_at is not None):
        return None
    return Season(month_of(record.ended_at), record.place.guild_id, record.game)


def add_games(connection: Connection, records: Sequence[GameRecord]) -> Sequence[GameRecord]:
    """Adds just-rated games to their seasons, and returns them all, those with their players' places."""
    counting = [(record, user_id) for record in records if season_of(record) for user_id in record.user_ids]
    if not counting:
        return records
    update_results(connection, [(*each, {"season_guild": each[0].place.guild_id}) for each in counting])
    scores: defaultdict[Season, _Scores] = defaultdict(_Scores)
    for row in connection.execute(_OF, {"people": [user_id for _, user_id in counting]}):
        stored = scores[Season(row.month, row.guild_id, row.game)]
        stored.rating[row.user_id], stored.games[row.user_id] = row.rating, row.games
    return [
        _add_game(connection, record, season, scores[season]) if (season := season_of(record)) else record
        for record in records
    ]


def _add_game(connection: Connection, record: GameRecord, season: Season, scores: _Scores) -> GameRecord:
    people = record.user_ids
    scores.play(people[0], people[1], SCORES[verdict_of(record.outcome, 0)])
    ratings, values = [scores.rating[user_id] for user_id in people], season._asdict()
    for seat, user_id in enumerate(people):
        values |= {
            f"person_{seat}": user_id,
            f"rating_{seat}": ratings[seat],
            f"games_{seat}": scores.games[user_id],
        }
    ahead = connection.execute(_STORE, values).all()[0]
    places = (
        None
        if ahead[seat] is None
        else 1 + ahead[seat] + (ahead[1 - seat] is not None and ratings[1 - seat] > ratings[seat])
        for seat in SEATS
    )
    return replace(record, details={**record.details, PLACES: list(places)})


def open_season_of(connection: Connection, record: GameRecord) -> Season | None:
    """The season that counts this finished game, if one does and it is still open."""
    if not (record.place.guild_id and record.ended_at):
        return None
    season = Season(month_of(record.ended_at), record.place.guild_id, record.game)
    counts = select(results.c.id).where(
        _results_of(season, record), select(standings).where(season.rows).exists()
    )
    return season if connection.execute(counts).first() else None


def _results_of(season: Season, record: GameRecord) -> ColumnElement[bool]:
    return _results_in(season) & (results.c.ended_at == record.ended_at) & (results.c.game_id == record.id)


def remove_game(connection: Connection, record: GameRecord) -> bool:
    """Takes a game out of its season, if that is still open. The transaction must run alone."""
    if not (season := open_season_of(connection, record)):
        return False
    connection.execute(
        update(results).where(_results_of(season, record)).values(season_guild=None, season_points=None)
    )
    store_details(connection, record.id, lambda details: details | {PLACES: None})
    scores, _ = _replay(connection, season)
    connection.execute(delete(standings).where(season.rows))
    if scores.games:
        connection.execute(insert(standings), [scores.row(season, user_id) for user_id in scores.games])
    return True


def erase(connection: Connection, user_id: int, _now: float) -> None:
    """Removes a person from the open seasons, and from the champions of the closed ones.

    Their games can't be rated again without them, so each opponent's points from those games become fixed.
    """
    theirs = select(*(standings.c[key] for key in Season._fields)).where(standings.c.user_id == user_id)
    for season in connection.execute(theirs).all():
        if opponents := _replay(connection, Season(*season), user_id)[1]:
            connection.execute(UPDATE_RESULT, opponents)
    for table in (standings, champions):
        connection.execute(delete(table).filter_by(user_id=user_id))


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
