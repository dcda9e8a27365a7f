"""How a connection to each kind of database is set up."""

import ssl
from functools import partial
from pathlib import Path
from typing import Any

import asyncpg  # type: ignore[import-untyped]
from sqlalchemy import URL, Engine, create_engine, event
from sqlalchemy.ext.asyncio import create_async_engine

from bot.db.errors import INSECURE, StoreError
from bot.db.pooler import require_own_session
from bot.db.sqlite_files import BUSY_TIMEOUT, read_only_options
from bot.db.url import SQLITE, sqlite_file

CONNECTIONS = 4
CONNECT_TIMEOUT = 10.0


# `Database` begins and commits by itself, so that a lone statement costs no further round trip.
_OPTIONS: dict[str, Any] = {
    "isolation_level": "AUTOCOMMIT",
    "skip_autocommit_rollback": True,
    "hide_parameters": True,
    "pool_size": CONNECTIONS,
    "pool_use_lifo": True,  # The connection that wrote last still has SQLite's pages cached.
}

# Only macOS has fullfsync. Without it, a sync there stops at the disk's cache.
_PRAGMAS = ("journal_mode = WAL", "synchronous = NORMAL", "fullfsync = ON", "secure_delete = ON")


def create(url: URL, *, statement_timeout: float, read_only: bool) -> Engine:
    """An engine that has not connected yet. PostgreSQL's works only inside SQLAlchemy's `greenlet_spawn`."""
    file = sqlite_file(url)
    return _sqlite(file, read_only) if file else _postgres(url, statement_timeout, read_only)


def _sqlite(file: Path, read_only: bool) -> Engine:
    if not file.parent.is_dir():
        raise StoreError(f"The database's folder, {file.parent}, doesn't exist.")
    if file.is_dir():
        raise StoreError(f"The database's path, {file}, is a folder and not a file.")
    query = {"uri": "true"} | (read_only_options(file) if read_only else {"mode": "rwc"})
    url = URL.create(SQLITE, database=file.as_uri(), query=query)
    engine = create_engine(url, connect_args={"timeout": BUSY_TIMEOUT}, **_OPTIONS)

    @event.listens_for(engine, "connect")
    def prepare(connection: Any, _: object) -> None:
        # By default, one damaged string fails the whole query that meets it.
        connection.text_factory = lambda text: text.decode(errors="replace")
        if not read_only:
            cursor = connection.cursor()
            for pragma in _PRAGMAS:
                cursor.execute(f"PRAGMA {pragma}")
            cursor.close()

    return engine


def _postgres(url: URL, statement_timeout: float, read_only: bool) -> Engine:
    settings = {
        "statement_timeout": round(statement_timeout * 1000),
        "lock_timeout": round(statement_timeout * 500),
        "idle_in_transaction_session_timeout": round(statement_timeout * 1000),
        # The server frees the claim of a machine that vanished after about half a minute.
        "tcp_keepalives_idle": 15,
        "tcp_keepalives_interval": 5,
        "tcp_keepalives_count": 3,
    }
    if read_only:
        settings["default_transaction_read_only"] = True
    open_connection = partial(_connect_asyncpg, url, statement_timeout)
    pooler_checked = False

    async def connect() -> Any:
        nonlocal pooler_checked
        connection = await open_connection()
        try:
            if not pooler_checked:  # Before any SET, which would stay behind in a shared session.
                await require_own_session(connection, open_connection)
                pooler_checked = True
            await connection.execute("".join(f"SET {name} = {value};" for name, value in settings.items()))
        except BaseException:
            connection.terminate()
            raise
        return connection

    return create_async_engine(f"{url.drivername}://", async_creator=connect, **_OPTIONS).sync_engine


async def _connect_asyncpg(url: URL, statement_timeout: float) -> Any:
    """A new asyncpg connection."""
    dsn = url.set(drivername="postgresql").render_as_string(hide_password=False)
    mode, certificate = url.query.get("sslmode"), url.query.get("sslrootcert")
    verified = mode in ("verify-ca", "verify-full")
    # libpq's word for the machine's own certificates, which asyncpg would take for a file name.
    tls = ssl.create_default_context() if certificate == "system" else None
    try:
        return await asyncpg.connect(
            dsn, ssl=tls, timeout=CONNECT_TIMEOUT, command_timeout=statement_timeout + 2
        )
    except ssl.SSLError:  # A rejected certificate is a ValueError too.
        raise
    except ValueError:
        if verified and not certificate:
            raise StoreError(
                "The database URL's sslmode needs sslrootcert=FILE or sslrootcert=system."
            ) from None
        raise StoreError("The database URL has a host, port or option that can't be used.") from None
    except ConnectionError as error:
        # A server that declines TLS is asyncpg's own error, and so has no number from the system.
        if error.errno is None and (tls or verified or mode == "require"):
            raise StoreError(INSECURE) from None
        raise
