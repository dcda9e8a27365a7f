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


def released_rows(file):
    """Every table's rows, by its name."""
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


def seats_as_released(row):
    seats = [seat for seat in (0, 1) if row[f"name_{seat}"] is not None]
    columns = "name", "user", "level", "fixed_rating", "time_left", "running", "after"
    return [tuple(row[f"{column}_{seat}"] for column in columns) for seat in seats]


def seats_now(record):
    return [
        (each.name, each.user_id, each.level, each.rating, left, running, change and change.after)
        for each, left, running, change in zip(
            record.players, record.time_left, record.running, record.changes, strict=False
        )
    ]


@pytest.mark.parametrize("version", [1, 2])
async def test_nothing_is_lost(database_url, tmp_path, version):
    before = released_rows(shutil.copy(Path(__file__).with_name(f"format-{version}.db"), tmp_path))
    async with Database(database_url) as database:
        await database.transact(lambda c: fill(c, version, before))
    await migrations.migrate(database_url)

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
