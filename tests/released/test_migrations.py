"""Both released formats keep every row through the migrations, on SQLite and on PostgreSQL."""

import shutil
from pathlib import Path

import pytest
from alembic import command
from alembic.config import Config
from sqlalchemy import MetaData, create_engine, func, insert, select

from bot.db import migrations
from bot.db.database import Database
from bot.db.schema import games, metadata
from bot.table.storage import rows
from tests.samples import sql

DAY = 24 * 3600
TODAY = 20485
"""The day of format-2.db's deal, and of its last heartbeat."""


def released_rows(version, folder):
    """Every table's rows, by its name."""
    file = shutil.copy(Path(__file__).with_name(f"format-{version}.db"), folder)
    engine, tables = create_engine(f"sqlite:///{file}"), MetaData()
    with engine.connect() as connection:
        tables.reflect(connection)
        found = {
            name: [row._asdict() for row in connection.execute(select(table))]
            for name, table in tables.tables.items()
        }
    engine.dispose()
    del found["alembic_version"]
    return found


def fill(connection, version, contents):
    config, tables = Config(attributes={"connection": connection}), MetaData()
    config.set_main_option("script_location", str(Path(migrations.__file__).parent))
    command.upgrade(config, f"{version:04}")
    tables.reflect(connection)
    for name, table in tables.tables.items():
        if contents.get(name):
            connection.execute(table.delete())
            connection.execute(insert(table), contents[name])


async def upgrade(url, version, contents):
    async with Database(url) as database:
        await database.transact(lambda c: fill(c, version, contents))
    await migrations.migrate(url)


def seats_as_released(row):
    seats = [seat for seat in (0, 1) if row[f"name_{seat}"] is not None]
    columns = "name", "user", "level", "fixed_rating", "time_left", "running", "before", "after"
    return [tuple(row[f"{column}_{seat}"] for column in columns) for seat in seats]


def seats_now(record):
    return [
        (each.name, each.user_id, each.level, each.rating, left, running, *(change or (None, None)))
        for each, left, running, change in zip(
            record.players, record.time_left, record.running, record.changes, strict=False
        )
    ]


@pytest.mark.parametrize("version", [1, 2])
async def test_nothing_is_lost(database_url, tmp_path, version):
    before = released_rows(version, tmp_path)
    await upgrade(database_url, version, before)

    async with Database(database_url) as database:
        for name, old in before.items():
            count = select(func.count()).select_from(metadata.tables[name])
            assert await database.read(lambda c, count=count: c.scalar(count)) == len(old), name
        records = {
            row.id: rows.decode(row) for row in await database.read(lambda c: c.execute(select(games)).all())
        }
    for row in before["games"]:
        record = records[row["id"]]
        assert (record.seed, record.log, record.message_id) == (row["seed"], row["log"], row["message_id"])
        for now, then in zip(seats_now(record), seats_as_released(row), strict=True):
            assert now == pytest.approx(then)
        places = [row.get(f"season_place_{seat}") for seat in (0, 1)]
        assert record.details == ({"season_places": places} if any(places) else {})
        assert (record.private, record.partners) == (row.get("origin") == f"deal {TODAY}", False)
    assert set(await sql(database_url, "SELECT game_id, seat, user_id FROM seated")) == {
        (row["id"], seat, row[f"user_{seat}"])
        for row in before["games"]
        for seat in (0, 1)
        if row["ending"] is None and row[f"user_{seat}"]
    }


async def test_what_format_3_works_out_from_format_2(database_url, tmp_path):
    before = released_rows(2, tmp_path)
    in_thread, unshown = before["games"][:2]
    in_thread["thread_open"] = unshown["unshown"] = True
    [daily] = [row for row in before["results"] if row["level"] == "clever"]
    before["results"][0]["level"] = "clever"  # an ordinary game at the daily deal's level
    match = next(row for row in before["games"] if (row["origin"] or "").startswith("tournament:"))
    before["titles"] = [
        {"user_id": match["user_0"], "tournament_id": each, "game": "spite"}
        for each in (match["origin"].split(":")[1], "one with no games")
    ]
    # Nobody has asked for a deal in three days. A shard from another count has an older heartbeat.
    before["deals"][0]["day"] = TODAY - 3
    before["shards"].append({"shard_count": 2, "shard": 0, "owner": None, "alive_at": 1.0})
    await upgrade(database_url, 2, before)

    async def found(query):
        return [tuple(row) for row in await sql(database_url, query)]

    assert await found("SELECT game_id, level FROM results WHERE level IS NOT NULL ORDER BY id") == [
        (before["results"][0]["game_id"], "clever"),
        (daily["game_id"], "private"),
    ]
    assert await found("SELECT id FROM games WHERE unshown ORDER BY id") == [
        (in_thread["id"],),
        (unshown["id"],),
    ]
    assert await found("SELECT kind, guild_id, held_at FROM titles ORDER BY tournament_id") == [
        ("tournament", match["guild_id"], match["started_at"]),
        ("tournament", None, None),
    ]
    assert await found("SELECT day, shard, seconds FROM uptime ORDER BY day") == [
        (day, 0, DAY) for day in range(TODAY - 3, TODAY)
    ]
    for empty in "trouble FROM shards", "time_zone FROM clubs", "places FROM games", "max(id) FROM nights":
        assert await found(f"SELECT DISTINCT {empty}") == [(None,)]
