"""Detects a connection pooler, such as PgBouncer in transaction mode, that shares out server sessions.

A shard's lock belongs to a session, so behind such a pooler it would pass to other clients.
"""

import io
from collections.abc import Awaitable, Callable
from typing import Any

from bot.db.errors import POOLED, StoreError

ROUNDS = 3
"""Other clients' traffic can make one round look like two separate sessions."""


async def require_own_session(connection: Any, connect: Callable[[], Awaitable[Any]]) -> None:
    """Raises `StoreError` unless the asyncpg connection has one server session to itself."""
    session = await _session(connection)
    if session == connection.get_server_pid():  # A pooler makes up the number that it greets a client with.
        return
    other = await connect()
    try:
        for _ in range(ROUNDS):
            if await _session(connection) != session or await _session(other) == session:
                raise StoreError(POOLED)
    finally:
        other.terminate()


async def _session(connection: Any) -> int:
    """The server's process id. Unlike `fetchval`, this leaves no prepared statement in a shared session."""
    answer = io.BytesIO()
    await connection.copy_from_query("SELECT pg_backend_pid()", output=answer)
    return int(answer.getvalue())
