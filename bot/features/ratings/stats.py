"""One person's record in one game. Void games are left out, and private ones such as the daily deal."""

from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from sqlalchemy import ColumnElement, Connection, func, select, tuple_

from bot.db.schema import EVERYONE, LISTED, ratings, results, unfinished_of
from bot.db.schema import games as games_table
from bot.table.records import GameRecord, Stage
from bot.table.storage import rows
from bot.table.storage.saving import update_results
from bot.table.verdicts import SCORES, Verdict
from engine.game import Seat

HISTORY = 500
RECENT_GAMES = 20

PRIVATE_LEVEL = "private"
"""The `level` of a private game's result, which lets one index leave it out of a record."""

_NEWEST_FIRST = (results.c.ended_at.desc(), results.c.id.desc())


@dataclass(frozen=True, slots=True)
class Tally:
    wins: int = 0
    losses: int = 0
    ties: int = 0


@dataclass(frozen=True, slots=True)
class Stats:
    rating: int | None
    """None, like `place`, until the first rated game."""
    games: int
    """Rated games played. The other counts take in unrated games too."""
    place: int | None
    wins: int
    losses: int
    ties: int
    unfinished: int
    in_groups: Tally
    """Games of three or more, which count in nothing else. Whatever wasn't won is a loss."""
    streak: int
    """+n for wins in a row, −n for losses. A tie ends a streak; an unfinished game doesn't."""
    by_level: Mapping[str, Tally]
    """Only the computer levels with a game that counted."""
    against_other: Tally
    history: Sequence[tuple[float, int]]
    """(time, rating) after each of the last `HISTORY` rated games, led by the rating before those."""


class RecentPlay(NamedTuple):
    """What a person has been playing of one game."""

    in_progress: int
    logs: Sequence[tuple[str, Seat]]
    """The move log of each of their last `RECENT_GAMES` ended games, void ones too, and their seat in it."""


def mark_private(connection: Connection, records: Sequence[GameRecord]) -> None:
    private = [(record, user_id) for record in records if record.private for user_id in record.user_ids]
    update_results(connection, [(record, user_id, {"level": PRIVATE_LEVEL}) for record, user_id in private])


def read_recent_play(connection: Connection, user_id: int, game: str) -> RecentPlay:
    g = games_table.c
    live = select(func.count()).where(unfinished_of(user_id), g.game == game, g.stage == Stage.LIVE.value)
    last = select(results.c.game_id).filter_by(user_id=user_id, game=game).order_by(*_NEWEST_FIRST)
    played = rows.readable(connection.execute(select(games_table).where(g.id.in_(last.limit(RECENT_GAMES)))))
    logs = [(record.log, record.seat_of(user_id) or 0) for record in played]
    return RecentPlay(connection.execute(live).scalar_one(), logs)


def read_stats(connection: Connection, user_id: int, game: str, other_id: int | None) -> Stats:
    own = (results.c.user_id == user_id) & (results.c.game == game)
    own &= (results.c.verdict != Verdict.VOID.value) & results.c.level.is_distinct_from(PRIVATE_LEVEL)
    overall: Counter[str] = Counter()
    against_other: Counter[str] = Counter()
    by_level: defaultdict[str, Counter[str]] = defaultdict(Counter)
    kinds = (results.c.level, results.c.verdict)
    tallies = select(*kinds, func.count(), func.count().filter(results.c.opponent_id == other_id))
    for level, verdict, count, with_other in connection.execute(tallies.where(own).group_by(*kinds)):
        overall[verdict] += count
        if other_id is not None:
            against_other[verdict] += with_other
        if level is not None and verdict != Verdict.UNFINISHED:
            by_level[level][verdict] = count

    everyone = (ratings.c.guild_id == EVERYONE) & (ratings.c.game == game)
    standing = select(ratings.c.rating, ratings.c.games).where(everyone, ratings.c.user_id == user_id)
    rating, games = connection.execute(standing).first() or (0, 0)
    place = select(func.count() + 1).where(LISTED, everyone, ratings.c.rating > rating)
    return Stats(
        rating=rating if games else None,
        games=games,
        place=connection.scalar(place) if games else None,
        wins=overall[Verdict.WIN],
        losses=overall[Verdict.LOSS],
        ties=overall[Verdict.TIE],
        unfinished=overall[Verdict.UNFINISHED],
        in_groups=Tally(overall[Verdict.GROUP_WIN], overall[Verdict.GROUP_LOSS]),
        streak=_streak(connection, own),
        by_level={level: _tally(counts) for level, counts in by_level.items()},
        against_other=_tally(against_other),
        history=_history(connection, own, rating),
    )


def _tally(counts: Counter[str]) -> Tally:
    return Tally(counts[Verdict.WIN], counts[Verdict.LOSS], counts[Verdict.TIE])


def _streak(connection: Connection, own: ColumnElement[bool]) -> int:
    counted = own & results.c.verdict.in_([verdict.value for verdict in SCORES])
    last = connection.scalar(select(results.c.verdict).where(counted).order_by(*_NEWEST_FIRST).limit(1))
    if last not in (Verdict.WIN, Verdict.LOSS):
        return 0
    when = (results.c.ended_at, results.c.id)
    unlike = select(*when).where(counted, results.c.verdict != last).order_by(*_NEWEST_FIRST).limit(1)
    run = select(func.count()).where(counted)
    if broken := connection.execute(unlike).first():
        run = run.where(tuple_(*when) > tuple(broken))
    length: int = connection.execute(run).scalar_one()
    return length if last == Verdict.WIN else -length


def _history(connection: Connection, own: ColumnElement[bool], rating: int) -> list[tuple[float, int]]:
    """Worked back from the present rating, so it ends there even if games were saved out of order."""
    rated = connection.execute(
        select(results.c.started_at, results.c.ended_at, results.c.change)
        .where(own, results.c.change.is_not(None))
        .order_by(*_NEWEST_FIRST)
        .limit(HISTORY)
    ).all()
    points = []
    for _, ended_at, change in rated:
        points.append((ended_at, rating))
        rating -= change
    if rated:
        points.append((rated[-1].started_at, rating))
    return points[::-1]


def last_played(connection: Connection, user_id: int, kinds: Sequence[str]) -> str | None:
    """Which of these games the person finished last, if any."""
    latest = select(func.max(results.c.ended_at)).filter_by(user_id=user_id)
    ended = {kind: at for kind in kinds if (at := connection.scalar(latest.where(results.c.game == kind)))}
    return max(ended, key=ended.__getitem__, default=None)
