"""Ranking pages and stats with 100,000 players and 1,000,000 games, and with a tenth of each.

Runs on SQLite, and on PostgreSQL too if TEST_POSTGRES_URL is set. All games are of one kind and fall in ten
weeks. Half of the players share one server, and one player is in every fiftieth game.
"""

import statistics
import time
from collections.abc import Awaitable, Callable
from functools import partial

from sqlalchemy import Connection
from tqdm import tqdm

from benchmarks.databases import KINDS, on_new_database, settle
from benchmarks.report import heading, row
from bot.db.database import Database
from bot.db.schema import EVERYONE, results
from bot.features.ratings.ranking import WEEK
from tests.stored import Stored

PLAYERS = 100_000
GAMES_PER_PLAYER = 10
GOAL_MS = 50
REPEATS = 15

GAME = "spit"
BIG_SERVER = 700_000_000_000_000_000
BUSIEST = 100_000_000_000_000_000
"""The first user id; the others follow it."""
NOW = 10 * WEEK


def numbers(count: int) -> str:
    return (
        "WITH RECURSIVE numbers(n) AS"
        f" (SELECT CAST(0 AS bigint) UNION ALL SELECT n + 1 FROM numbers WHERE n + 1 < {count}) "
    )


def filling(players: int) -> list[str]:
    """Bulk inserts for both databases. Remainders by primes stand in for chance."""
    games = players * GAMES_PER_PLAYER
    rating = "600 + n * 7919 % 271 + n * 104729 % 269 + n * 1299709 % 263"  # a bell from 600 to 1400
    first = f"{BUSIEST} + CASE WHEN n % 50 = 0 THEN 0 ELSE n * 7919 % {players} END"
    second = f"{BUSIEST + 1} + (n * 104729 + n / {players} + 1) % {players - 1}"
    by_people, at = "n % 3 > 0", f"n * {NOW / games}"
    return [
        numbers(players) + f"INSERT INTO people SELECT {BUSIEST} + n, 'Player ' || n, 0 FROM numbers",
        *(
            numbers(players)
            + f"INSERT INTO ratings SELECT {BUSIEST} + n, '{GAME}', {guild}, {rating}, 17 FROM numbers"
            for guild in (EVERYONE, f"{BIG_SERVER} + n % 2 * (n % 1000)")
        ),
        "CREATE TEMPORARY TABLE played AS " + numbers(games) + f"""
        SELECT 'g' || n AS id, {at} AS at, n * 7919 % 101 % 2 AS winner, {first} AS user_0,
            CASE WHEN {by_people} THEN {second} END AS user_1,
            CASE WHEN NOT {by_people} THEN 'level' || (n % 9) END AS level_1
        FROM numbers""",
        f"""
        INSERT INTO games (
            id, game, stage, owner, shard, shard_count, channel_id, bot_present, size, time_limit, rated,
            hinted, started_at, clock_at, clocks, changes, seats, ended_at, ending, winner, counts, seed, log)
        SELECT
            id, '{GAME}', 'over', 1, 0, 1, 1, TRUE, 1500, 180, TRUE,
            FALSE, at, 0, '[[0, 0], [false, false]]', '[null, null]',
            '[{{"name": "First", "user_id": ' || user_0 || '}}, {{"name": "Second", '
                || coalesce('"user_id": ' || user_1, '"level": "' || level_1 || '"') || '}}]',
            at, 'went_out', winner, TRUE, '', ''
        FROM played""",
        f"""
        INSERT INTO results (
            user_id, game, game_id, started_at, ended_at, verdict, opponent_id, level, change)
        SELECT
            CASE seat WHEN 0 THEN user_0 ELSE user_1 END, '{GAME}', id, at, at,
            CASE winner WHEN seat THEN 'win' ELSE 'loss' END, CASE seat WHEN 0 THEN user_1 ELSE user_0 END,
            level_1, CASE winner WHEN seat THEN 16 ELSE -16 END
        FROM played CROSS JOIN (SELECT 0 AS seat UNION ALL SELECT 1) AS seats
        WHERE seat = 0 OR user_1 IS NOT NULL""",
    ]  # fmt: skip


def fill(connection: Connection, players: int) -> None:
    for index in results.indexes:
        index.drop(connection)
    for statement in filling(players):
        connection.exec_driver_sql(statement)
    for index in results.indexes:
        index.create(connection)


async def median_ms(ask: Callable[[], Awaitable[object]]) -> float:
    times = []
    for _ in range(REPEATS):
        start = time.perf_counter()
        await ask()
        times.append(time.perf_counter() - start)
    return statistics.median(times) * 1000


async def measure(url: str, players: int) -> dict[str, float]:
    store = await Stored.open(url)
    database = Database(url, statement_timeout=600)
    try:
        await database.transact(lambda c: fill(c, players))
        await settle(database)

        figures = {}
        for scope, guild_id, size in (("everyone", None, players), ("big server", BIG_SERVER, players // 2)):
            ask = partial(store.ranking, GAME, guild_id, user_id=BUSIEST, now=NOW)
            last = await ask(players)
            assert (last.total, len(last.rows), bool(last.own)) == (size, 10, True)
            for name, page in (("first", 0), ("middle", last.page // 2), ("last", last.page)):
                figures[f"{scope}, {name} page"] = await median_ms(partial(ask, page))
        for name, user_id in (("ordinary", BUSIEST + 7), ("busiest", BUSIEST)):
            stats = partial(store.stats, user_id, GAME, BUSIEST + 1)
            assert (await stats()).history
            figures[f"stats, {name} player"] = await median_ms(stats)
        return figures
    finally:
        await database.close()
        await store.close()


def main() -> None:
    runs = [(kind, players) for kind in KINDS for players in (PLAYERS // 10, PLAYERS)]
    figures = {run: on_new_database(measure, *run) for run in tqdm(runs, desc="ranking", unit="database")}
    print(heading(f"Median of {REPEATS}", "A tenth", "Full size", f"In {GOAL_MS} ms", "Growth", "Linear"))
    for kind in KINDS:
        for name, full in figures[kind, PLAYERS].items():
            tenth = figures[kind, PLAYERS // 10][name]
            times, growth = (f"{tenth:.1f} ms", f"{full:.1f} ms"), full / tenth
            print(row(f"{kind}: {name}", *times, full <= GOAL_MS, f"{growth:.1f}×", growth <= 10))


if __name__ == "__main__":
    main()
