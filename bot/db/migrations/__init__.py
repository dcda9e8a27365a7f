"""Brings a database up to this release's format."""

from pathlib import Path

from sqlalchemy import Connection, column, inspect, select, table

from bot.db.database import Database
from bot.db.errors import NewerDatabase, StoreError
from bot.db.schema import VERSION

PATIENCE = 600
"""Seconds that one statement of a migration may take."""


async def stored_version(url: str) -> int:
    """The database's format, 0 if it has none yet. Writes nothing. Raises `NewerDatabase`."""
    database = Database(url, read_only=True)
    try:
        if database.file and not database.file.exists():
            return 0
        return await database.snapshot(_version)
    finally:
        await database.close()


async def migrate(url: str) -> None:
    """Applies all missing migrations or none. Of two processes that start at once, the second waits."""
    if await stored_version(url) == VERSION:
        return
    database = Database(url, patience=PATIENCE)
    try:
        await database.transact(_upgrade, alone=True)
    finally:
        await database.close()


def _version(connection: Connection) -> int:
    if not inspect(connection).has_table("alembic_version"):
        return 0
    revision = str(
        connection.scalar(select(column("version_num")).select_from(table("alembic_version"))) or 0
    )
    if not revision.isdecimal() or int(revision) > VERSION:
        raise NewerDatabase(
            f"The database has format {revision!r}, from a newer release than this one (format {VERSION}); "
            "upgrade the bot or restore a backup."
        )
    return int(revision)


def _upgrade(connection: Connection) -> None:
    # Most starts have nothing to migrate, and are spared the time and memory of these imports.
    from alembic import command
    from alembic.config import Config

    if not _version(connection) and inspect(connection).has_table("games"):
        raise StoreError("The database holds another program's tables; give the bot one of its own.")
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    command.upgrade(config, "head")
