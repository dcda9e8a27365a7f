"""Makes a database, or brings one up to this release's format."""

import logging
import time
from pathlib import Path

from sqlalchemy import Connection, column, inspect, select, table

from bot.db import damage
from bot.db.backup import Backups
from bot.db.database import Database
from bot.db.errors import Damaged, NewerDatabase, StoreError
from bot.db.schema import VERSION
from bot.db.sqlite_files import create

log = logging.getLogger(__name__)

STATEMENT_TIMEOUT = 600
"""Seconds that one statement of a migration may take."""


async def stored_version(url: str) -> int:
    """The database's format, 0 if it has none yet. Writes nothing. Raises `NewerDatabase`."""
    async with Database(url, read_only=True) as database:
        if database.file and not database.file.exists():
            return 0
        return await database.snapshot(_version)


async def require_version(url: str) -> int:
    """Like `stored_version`, but raises `StoreError` if the database has no tables yet."""
    if version := await stored_version(url):
        return version
    raise StoreError("The bot has never run on this database. Check the current folder and DATABASE_URL.")


async def migrate(url: str) -> None:
    """Applies all missing migrations or none. Of two processes that start at once, the second waits.

    A SQLite file is checked for damage first, and is migrated only once it has been backed up.
    """
    async with Database(url, statement_timeout=STATEMENT_TIMEOUT) as database:
        if database.file:
            await damage.refuse_unusable(database.file)
        version = await stored_version(url)
        if version == VERSION:
            return
        if database.file and version:
            await _back_up(database.file, version)
        elif database.file:
            create(database.file)
        await database.transact(upgrade, alone=True, durable=True)
        if version:
            log.info("Upgraded the database from format %d to %d.", version, VERSION)
        else:
            log.warning("Made a new, empty database: %s", database.name)


def upgrade(connection: Connection) -> None:
    """Applies the missing migrations in the caller's transaction."""
    # Most starts have nothing to migrate, and are spared the time and memory of these imports.
    from alembic import command
    from alembic.config import Config

    if not _version(connection) and inspect(connection).has_table("games"):
        raise StoreError("The database holds another program's tables; give the bot one of its own.")
    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(Path(__file__).parent).replace("%", "%%"))
    command.upgrade(config, "head")


async def _back_up(file: Path, version: int) -> None:
    log.info("Backing up the database, before upgrading it.")
    try:
        log.info("Backed up to %s", await Backups(file).make_before_migration(time.time(), version))
    except Damaged as error:
        raise damage.remember(file, error) from None
    except StoreError as error:
        raise StoreError(f"The database wasn't upgraded, because its backup failed. {error}") from None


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
