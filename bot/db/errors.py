"""Turns the database drivers' errors into one sentence that holds no secret."""

import errno
import socket
import sqlite3
import ssl

import asyncpg  # type: ignore[import-untyped]
from sqlalchemy.exc import DBAPIError, SQLAlchemyError, StatementError

from engine.text import msg


class StoreError(Exception):
    """The database failed. The message names the cause, and is safe to log and to show to players."""


class NewerDatabase(StoreError):
    """The database was written by a newer release, and has been left untouched."""


class Damaged(StoreError):
    """A SQLite file failed its check. The message names files, and is for the operator."""


class AlreadyRunning(StoreError):
    """Another process plays these shards' games."""


DRIVER_ERRORS = (
    SQLAlchemyError,
    sqlite3.Error,
    asyncpg.PostgresError,
    asyncpg.InterfaceError,
    asyncpg.InternalClientError,
    OSError,
)

INSECURE = "No secure connection to the database server could be made; check sslmode and certificates."
POOLED = (
    "The database URL leads to a pooler in transaction mode, such as PgBouncer, where the bot can't hold its "
    "locks. Use the database's direct address, or set pool_mode = session."
)
_LOCKED = msg("The database is locked by another program.")
_FULL = msg("The database's disk is full.")
_DAMAGED = msg("The database is damaged; restore it from a backup.")
_READ_ONLY = msg("The database is read-only, or the bot lacks permission to write to it.")
_LOST = msg("The connection to the database server was lost.")
_SLOW = msg("The database server didn't answer in time.")

_BY_SQLITE_CODE = {
    sqlite3.SQLITE_BUSY: _LOCKED,
    sqlite3.SQLITE_LOCKED: _LOCKED,
    sqlite3.SQLITE_FULL: _FULL,
    sqlite3.SQLITE_CORRUPT: _DAMAGED,
    sqlite3.SQLITE_READONLY: _READ_ONLY,
    sqlite3.SQLITE_PERM: _READ_ONLY,
    sqlite3.SQLITE_NOTADB: msg("The database file is not a SQLite database."),
    sqlite3.SQLITE_CANTOPEN: msg("The database file can't be opened; check its path and permissions."),
    sqlite3.SQLITE_IOERR: msg("The database's disk may be full: it failed to read or write."),
}
_BY_SQLSTATE = {
    "08": _LOST,
    "25006": _READ_ONLY,
    "28P01": msg("The database server refused the user name or password."),
    "28": msg("The database server refused this user; check the user name and sslmode."),
    "3D000": msg("The database named in the URL doesn't exist on the server."),
    "42501": _READ_ONLY,
    "53100": _FULL,
    "53300": msg("The database server has too many connections."),
    "55P03": _LOCKED,
    "57014": _SLOW,
    "57P03": msg("The database server is starting up or shutting down."),
    "57": _LOST,
    "XX001": _DAMAGED,
}


def explain(error: BaseException) -> StoreError:
    """The `StoreError` for a driver's error. Raise it `from None`, as the original can quote a seed."""
    disconnected = isinstance(error, DBAPIError) and error.connection_invalidated
    if isinstance(error, StatementError) and error.orig:
        error = error.orig
    if isinstance(error.__cause__, DRIVER_ERRORS):  # SQLAlchemy wraps asyncpg's errors twice.
        error = error.__cause__
    sentence, code = None, type(error).__name__
    if isinstance(error, OSError):
        sentence = _system_trouble(error)
    elif isinstance(error, asyncpg.InterfaceError) and disconnected:
        sentence = _LOST
    elif number := getattr(error, "sqlite_errorcode", None):
        sentence = _BY_SQLITE_CODE.get(number & 0xFF)
        if number == sqlite3.SQLITE_ERROR:  # These messages name tables and columns, never values.
            code = str(error)
    elif state := getattr(error, "sqlstate", None):
        sentence = _BY_SQLSTATE.get(state) or _BY_SQLSTATE.get(state[:2])
    return StoreError(sentence or msg("The database refused a request ({code}).", code=code))


def _system_trouble(error: OSError) -> str:
    if isinstance(error, TimeoutError):
        return _SLOW
    if isinstance(error, socket.gaierror):
        return msg("The database server is unreachable: its host name wasn't found.")
    if isinstance(error, ssl.SSLError):
        return INSECURE
    if error.errno in (errno.ENOSPC, errno.EDQUOT):
        return _FULL
    if error.errno in (errno.EACCES, errno.EPERM, errno.EROFS):
        return _READ_ONLY
    if error.filename or isinstance(error, FileNotFoundError):
        return f"A file that the database URL points to can't be used: {error.strerror}."
    return msg("The database server is unreachable; check its host and port, and that it is running.")
