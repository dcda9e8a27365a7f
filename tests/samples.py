"""Records for the store's tests, and a way round the store to its tables."""

import itertools
from dataclasses import replace

from bot.db.database import Database
from bot.table.records import GameRecord, Place, Player, Stage
from engine.game import Ending, Outcome

GUILD = 700_000_000_000_000_001
ANN = Player("Ann Example", 111_111_111_111_111_111)
BOB = Player("Bob", 222_222_222_222_222_222)
CAT = Player("Cat", 333_333_333_333_333_333)
EVEN = Player("Even", level="even", rating=1000)
HARD = Player("Hard", level="hard", rating=1300)
SEED = b"a-very-secret-seed"
DAY = 24 * 3600

_ids = itertools.count()


def live(*players, **fields):
    record = GameRecord(
        id=f"g{next(_ids)}",
        game="snap",
        stage=Stage.LIVE,
        seed=SEED,
        size=15,
        time_limit=300,
        players=players or (ANN, BOB),
        place=Place(GUILD, 5),
        shard=0,
        started_at=100.0,
    )
    return replace(record, **fields)


def ended(record, winner=0, *, at=200.0, counts=True):
    outcome = Outcome(Ending.WENT_OUT, winner) if counts else Outcome(Ending.LEFT, None, False, leaver=0)
    return replace(record, stage=Stage.OVER, outcome=outcome, ended_at=at)


async def save(store, record):
    return (await store.games.save([record]))[record.id]


async def sql(url, statement):
    def run(connection):
        result = connection.exec_driver_sql(statement)
        return result.all() if result.returns_rows else None

    database = Database(url)
    try:
        return await database.write(run)
    finally:
        await database.close()


async def drop_connections(url):
    await sql(
        url,
        "SELECT pg_terminate_backend(pid) FROM pg_stat_activity"
        " WHERE datname = current_database() AND pid <> pg_backend_pid()",
    )
    others = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND pid <> pg_backend_pid()"
    while await sql(url, others):
        pass
