"""Database URLs, read as people and hosts write them."""

from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

SQLITE = "sqlite"
POSTGRES = "postgresql+asyncpg"

_POSTGRES_SCHEMES = {"postgres", "postgresql", "postgres+asyncpg", POSTGRES}
_SSL_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")
_PASSED_ON = {
    "application_name", "dbname", "gsslib", "host", "krbsrvname", "options", "passfile", "password", "port",
    "ssl_max_protocol_version", "ssl_min_protocol_version", "sslcert", "sslcrl", "sslkey", "sslmode",
    "sslnegotiation", "sslpassword", "sslrootcert", "target_session_attrs", "user",
}  # fmt: skip
# Hosts add these for other clients. asyncpg would send them on as settings, which the server refuses.
_DROPPED = {
    "channel_binding", "client_encoding", "connect_timeout", "connection_limit", "fallback_application_name",
    "gssencmode", "keepalives", "keepalives_count", "keepalives_idle", "keepalives_interval",
    "load_balance_hosts", "pool_timeout", "schema", "sslcompression", "sslsni", "supa", "tcp_user_timeout",
}  # fmt: skip
_FORMS = "sqlite:///path/to/file.db or postgres://user:password@host/database"


def parse(text: str) -> URL:
    """The URL with our driver. Raises `ValueError` with one line that never repeats a password."""
    try:
        url = make_url(text.strip())
    except (ArgumentError, ValueError):
        raise ValueError(f"The database URL must look like {_FORMS}.") from None
    scheme = url.drivername.lower()
    if scheme in (SQLITE, "sqlite+aiosqlite"):
        return _sqlite(url)
    if scheme in _POSTGRES_SCHEMES:
        return _postgres(url)
    raise ValueError(f"The database URL starts with {scheme}://, but must look like {_FORMS}.")


def sqlite_file(url: URL) -> Path | None:
    """The file behind a parsed URL, with links followed; None for PostgreSQL."""
    return Path(str(url.database)).expanduser().resolve() if url.drivername == SQLITE else None


def sqlite_url(file: Path) -> str:
    return URL.create("sqlite", database=str(file)).render_as_string()


def _sqlite(url: URL) -> URL:
    if url.host or url.username or url.port:
        raise ValueError("A SQLite URL needs three slashes, as in sqlite:///games.db, or four for /a/path.")
    if not url.database or url.database == ":memory:" or "\0" in url.database:
        raise ValueError("A SQLite URL must name a file, as in sqlite:///games.db.")
    if url.query:
        raise ValueError("A SQLite URL takes no options after a question mark.")
    return url.set(drivername=SQLITE)


def _postgres(url: URL) -> URL:
    # An unescaped @ in a password spills the rest of it into parts that messages may show.
    if "@" in f"{url.host}{url.database}{url.difference_update_query(_PASSED_ON).query}":
        raise ValueError("The database URL has more than one @; write an @ in the password as %40.")
    if url.port is not None and not 0 < url.port < 2**16:
        raise ValueError("The database URL's port must be from 1 to 65535.")
    query = {key: values[-1] for key, values in url.normalized_query.items() if key not in _DROPPED}
    if ssl := query.pop("ssl", None):
        query.setdefault("sslmode", {"true": "require", "false": "disable"}.get(ssl, ssl))
    if unknown := sorted(query.keys() - _PASSED_ON):
        raise ValueError(f"The database URL has an option that isn't supported: {unknown[0]!r}.")
    if query.get("sslmode", "prefer") not in _SSL_MODES:
        raise ValueError(f"The database URL's sslmode must be one of {', '.join(_SSL_MODES)}.")
    if not url.host and "host" not in query and not url.database:
        raise ValueError("A PostgreSQL URL must look like postgres://user:password@host/database.")
    return url.set(drivername=POSTGRES, query=query)
