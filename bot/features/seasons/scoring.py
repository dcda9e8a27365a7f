"""Keeps each season's standings equal to Elo run over its games, in the order their results were stored.

A result adds to the standings. Taking a game out replays the season, since every later game may change.
"""

from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

from sqlalchemy import (
    ColumnElement,
    Connection,
    Row,
    bindparam,
    delete,
    insert,
    select,
    text,
    update,
)

from bot.db.schema import games, results, standings
from bot.table.records import GameRecord
from bot.table.verdicts import SCORES, Verdict, verdict_of
from engine import rating
from engine.game import SEATS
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


def add_games(
    connection: Connection, records: Sequence[GameRecord], held: Iterable[Row[Any]]
) -> list[GameRecord]:
    """Adds just-rated games to their seasons, and returns them all with `season_places`.

    `held` are the players' rows of `standings`. The caller guards them, and stores the results in this order.
    """
    scores: defaultdict[Season, _Scores] = defaultdict(_Scores)
    for row in held:
        stored = scores[Season(row.month, row.guild_id, row.game)]
        stored.rating[row.user_id], stored.games[row.user_id] = row.rating, row.games
    return [
        _add_game(connection, record, season, scores[season]) if (season := season_of(record)) else record
        for record in records
    ]


def _add_game(connection: Connection, record: GameRecord, season: Season, scores: _Scores) -> GameRecord:
    people = _people(record)
    scores.play(*people, SCORES[verdict_of(record.outcome, 0)])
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
    return replace(record, season_places=tuple(places))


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
