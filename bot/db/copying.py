"""Copies every table to another database, such as from SQLite to PostgreSQL."""

from collections.abc import Callable, Iterator
from typing import Any

from sqlalchemy import Connection, Table, delete, func, insert, inspect, select, tuple_

from bot.db import damage, locks, migrations, schema
from bot.db.database import Database
from bot.db.errors import DRIVER_ERRORS, StoreError, explain
from bot.db.sqlite_files import create

BATCH = 2000
"""Rows that are in memory at once."""

PROGRESS_EVERY = 50 * BATCH

_WRITTEN_BY_A_START = (schema.shards, schema.commands, schema.hash_keys)
"""A target with rows only in these counts as empty: a bot has started on it, and nobody has used that bot."""


async def copy(source_url: str, target_url: str, say: Callable[[str], None]) -> None:
    """Copies all or nothing, and says how far it is. Raises `StoreError`."""
    async with (
        Database(source_url, statement_timeout=migrations.STATEMENT_TIMEOUT, read_only=True) as source,
        Database(target_url, statement_timeout=migrations.STATEMENT_TIMEOUT, threads=False) as target,
    ):
        if source.file:
            await damage.refuse_unusable(source.file, whatever_size=True)
        await migrations.require_version(source_url)
        async with locks.stopped(source_url), locks.stopped(target_url):
            if await migrations.stored_version(target_url):
                async with Database(target_url, read_only=True) as untouched:
                    await untouched.snapshot(_require_empty)
            await migrations.migrate(source_url)
            if target.file:
                create(target.file)

            def fill(writer: Connection) -> None:
                with source.engine.connect() as reader:
                    reader.exec_driver_sql(source.begin_snapshot)
                    try:
                        _copy_tables(reader, writer, say)
                    finally:
                        reader.invalidate()  # This ends its transaction.

            await target.transact(fill, alone=True, durable=True)


def _require_empty(connection: Connection) -> None:
    """The tables may be those of an earlier format."""
    present = inspect(connection).get_table_names()
    for name, table in schema.metadata.tables.items():
        if name in present and table not in _WRITTEN_BY_A_START and _count(connection, table):
            raise StoreError(f"The target isn't empty: its table {name} has rows.")


def _copy_tables(reader: Connection, writer: Connection, say: Callable[[str], None]) -> None:
    migrations.upgrade(writer)
    for table in _WRITTEN_BY_A_START:
        writer.execute(delete(table))
    for table in schema.metadata.sorted_tables:
        try:
            _copy_table(reader, writer, table, say)
        except DRIVER_ERRORS as error:
            raise StoreError(f"It failed at the table {table.name}. {explain(error)}") from None


def _copy_table(reader: Connection, writer: Connection, table: Table, say: Callable[[str], None]) -> None:
    total, done = _count(reader, table), 0
    for rows in _batches(reader, table):
        writer.execute(insert(table), rows)
        done += len(rows)
        if done % PROGRESS_EVERY == 0 and done < total:
            say(f"{table.name}: {done:,} of {total:,}...")
    if (arrived := _count(writer, table)) != total:
        raise StoreError(f"Only {arrived:,} of the {total:,} rows of {table.name} arrived.")
    if writer.dialect.name == "postgresql":
        _prepare_for_use(writer, table)
    say(f"{table.name}: {arrived:,} of {total:,}")


def _count(connection: Connection, table: Table) -> int:
    return connection.execute(select(func.count()).select_from(table)).scalar_one()


def _batches(reader: Connection, table: Table) -> Iterator[list[dict[str, Any]]]:
    key = table.primary_key.columns
    query = first = select(table).order_by(*key).limit(BATCH)
    while rows := [row._asdict() for row in reader.execute(query)]:
        yield rows
        query = first.where(tuple_(*key) > tuple(rows[-1][column.name] for column in key))


def _prepare_for_use(writer: Connection, table: Table) -> None:
    """Has PostgreSQL number new rows after the copied ones, and plan its queries for the table's size."""
    if (column := table.autoincrement_column) is not None:
        writer.execute(
            select(func.setval(func.pg_get_serial_sequence(table.name, column.name), func.max(column)))
        )
    writer.exec_driver_sql(f'ANALYZE "{table.name}"')
