"""The store behind a real PgBouncer."""

import asyncio
import os
import shutil
import socket
from contextlib import asynccontextmanager

import asyncpg
import pytest
from sqlalchemy import make_url

from bot.db.check import check
from bot.db.errors import AlreadyRunning, StoreError
from bot.db.store import Store
from tests.samples import ended, live, save, sql
from tests.stored import Stored

PGBOUNCER = shutil.which("pgbouncer") or shutil.which("pgbouncer", path="/usr/sbin")
pytestmark = pytest.mark.skipif(not PGBOUNCER, reason="needs pgbouncer")


@asynccontextmanager
async def pgbouncer(postgres_url, folder, settings):
    """The URL of the database through a pooler with these settings."""
    url = make_url(postgres_url)
    with socket.create_server(("127.0.0.1", 0)) as free:
        port = free.getsockname()[1]
    password = f"password={url.password}" if url.password else ""
    (folder / "pgbouncer.ini").write_text(f"""
[databases]
{url.database} = host={url.host} port={url.port or 5432} user={url.username} {password}
[pgbouncer]
listen_addr = 127.0.0.1
listen_port = {port}
unix_socket_dir =
auth_type = any
log_connections = 0
log_disconnections = 0
{"user = nobody" if os.geteuid() == 0 else ""}
{settings}
""")
    process = await asyncio.create_subprocess_exec(
        PGBOUNCER, folder / "pgbouncer.ini", stderr=asyncio.subprocess.PIPE
    )
    try:
        await asyncio.wait_for(process.stderr.readuntil(b"process up"), 10)
        yield url.set(host="127.0.0.1", port=port).render_as_string(hide_password=False)
    finally:
        process.kill()
        await process.wait()


async def fill_pool(url):
    """Leaves the pooler with several idle sessions, as other clients would."""
    clients = [await asyncpg.connect(url) for _ in range(3)]
    await asyncio.gather(*(client.execute("SELECT pg_sleep(0.1)") for client in clients))
    await asyncio.gather(*(client.close() for client in clients))


@pytest.mark.parametrize(
    "settings",
    ["pool_mode = transaction", "pool_mode = transaction\nserver_round_robin = 1", "pool_mode = statement"],
)
async def test_shared_sessions_are_refused_before_anything_is_written(postgres_url, tmp_path, settings):
    async with pgbouncer(postgres_url, tmp_path, settings) as url:
        for _ in range(2):
            for attempt in Store.open, check:
                with pytest.raises(StoreError, match=r"PgBouncer.*direct address.*pool_mode = session"):
                    await attempt(url)
            await fill_pool(url)
    assert await sql(postgres_url, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'") == []


async def test_session_mode_works_and_keeps_a_second_bot_out(postgres_url, tmp_path):
    async with pgbouncer(postgres_url, tmp_path, "pool_mode = session") as url:
        store = await Stored.open(url)
        try:
            assert (await save(store, ended(live()))).changes == ((1000, 1016), (1000, 984))
            assert "players: 2" in await check(url)
            with pytest.raises(AlreadyRunning):
                await Store.open(url)
        finally:
            await store.close()
