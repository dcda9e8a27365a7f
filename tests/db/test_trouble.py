import asyncio
import logging
import socket
import sqlite3
import traceback
from contextlib import closing
from dataclasses import replace

import pytest
from sqlalchemy import event, make_url

from bot.db.check import check
from bot.db.database import Database
from bot.db.errors import StoreError
from bot.table.storage import saving
from tests.samples import SEED, ended, live, save, sql
from tests.stored import Stored


async def refusal(url):
    """The sentence with which both `Stored.open` and `check` turn the URL down."""
    with pytest.raises(StoreError) as opening:
        await Stored.open(url)
    with pytest.raises(StoreError) as checking:
        await check(url)
    assert str(opening.value) == str(checking.value)
    assert "hunter2" not in "".join(traceback.format_exception(opening.value))
    return str(opening.value)


async def test_files_that_cannot_be_used(sqlite_url, file):
    assert "must look like" in await refusal("games.db")
    assert "doesn't exist" in await refusal(f"sqlite:///{file.parent}/missing/games.db")
    assert "is a folder" in await refusal(f"sqlite:///{file.parent}")
    file.write_text("a shopping list\n" * 20)
    assert "not a SQLite database" in await refusal(sqlite_url)
    assert file.read_text() == "a shopping list\n" * 20


async def test_a_server_that_is_down():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        url = f"postgres://bot:hunter2@127.0.0.1:{reserved.getsockname()[1]}/games"
        assert "unreachable" in await refusal(url)


async def test_a_wrong_password():
    async def refuse(reader, writer):
        await reader.read(1024)
        fields = b"SFATAL\0C28P01\0Mpassword authentication failed\0\0"
        writer.write(b"E" + (len(fields) + 4).to_bytes(4, "big") + fields)
        writer.close()

    async with await asyncio.start_server(refuse, "127.0.0.1", 0) as server:
        url = f"postgres://bot:hunter2@127.0.0.1:{server.sockets[0].getsockname()[1]}/games?sslmode=disable"
        assert "refused the user name or password" in await refusal(url)


@pytest.mark.parametrize(
    ("option", "cause"),
    [
        ("", "needs sslrootcert"),
        ("&sslrootcert=missing.pem", "A file that"),
        ("&sslrootcert=system", "No secure connection"),
    ],
)
async def test_certificate_trouble(option, cause, tmp_path, monkeypatch):
    async def decline_tls(reader, writer):
        await reader.read(8)
        writer.write(b"N")
        writer.close()

    monkeypatch.setenv("HOME", str(tmp_path))
    async with await asyncio.start_server(decline_tls, "127.0.0.1", 0) as server:
        port = server.sockets[0].getsockname()[1]
        assert cause in await refusal(f"postgres://bot@127.0.0.1:{port}/games?sslmode=verify-full{option}")


async def test_a_hosts_url_works_and_a_missing_database_is_named(postgres_url):
    url = make_url(postgres_url).set(drivername="postgres")
    hosted = url.update_query_string("sslmode=prefer&channel_binding=require&application_name=cards")
    assert await sql(hosted.render_as_string(False), "SHOW application_name") == [("cards",)]
    assert "doesn't exist" in await refusal(url.set(database=f"{url.database}_not").render_as_string(False))


async def test_a_slow_statement_is_cut_short(postgres_url):
    database = Database(postgres_url, statement_timeout=0.2)
    with pytest.raises(StoreError, match="in time"):
        await database.read(lambda c: c.exec_driver_sql("SELECT pg_sleep(5)"))
    await database.close()


async def test_a_locked_file_refuses_writes_but_not_reads_and_recovers(sqlite_url, file, open_store):
    store = await open_store(sqlite_url)
    game = live()
    await save(store, game)
    with closing(sqlite3.connect(file)) as other:
        other.execute("BEGIN IMMEDIATE")
        with pytest.raises(StoreError, match="locked"):
            await save(store, ended(game))
        assert await store.games.load(game.id) == game
    assert (await save(store, ended(game))).changes == ((1000, 1016), (1000, 984))


async def test_a_full_disk_loses_nothing_and_recovers(sqlite_url, open_store):
    def stop_growing(connection):
        connection.exec_driver_sql("PRAGMA max_page_count = 1")

    store = await open_store(sqlite_url)
    game = live()
    await save(store, game)
    longer = replace(game, log="0a " * 10_000)
    engine = store.database.engine
    event.listen(engine, "engine_connect", stop_growing)
    for attempt in (longer, ended(longer)):
        with pytest.raises(StoreError, match="disk is full"):
            await save(store, attempt)
    assert await store.games.load(game.id) == game
    event.remove(engine, "engine_connect", stop_growing)
    engine.dispose()
    assert (await save(store, ended(longer))).changes == ((1000, 1016), (1000, 984))


async def test_a_cancelled_save_leaves_no_transaction_behind(store, monkeypatch):
    game, save_all, loop = ended(live()), saving.save_all, asyncio.get_running_loop()

    def save_and_cancel(connection, *args):
        saved = save_all(connection, *args)
        loop.call_soon_threadsafe(task.cancel)
        return saved

    with monkeypatch.context() as patch:
        patch.setattr(saving, "save_all", save_and_cancel)
        task = asyncio.create_task(save(store, game))
        with pytest.raises(asyncio.CancelledError):
            await task
    assert (await save(store, game)).changes == ((1000, 1016), (1000, 984))
    assert [row.games for row in (await store.ranking("snap", None, 0, 1, 300)).rows] == [1, 1]


async def test_no_seed_reaches_a_log_or_a_traceback(store, caplog):
    caplog.set_level(logging.DEBUG)
    await save(store, live())
    with pytest.raises(StoreError) as raised:
        await save(store, live(size=None))  # PostgreSQL's own message quotes the failing row
    written = caplog.text + "".join(traceback.format_exception(raised.value))
    assert SEED.decode() not in written
    assert SEED.hex()[:20] not in written


async def test_closing_finishes_work_in_progress_and_refuses_more(store):
    game = live()
    saving_it = asyncio.create_task(save(store, game))
    await asyncio.sleep(0)
    await store.close()
    assert await saving_it == game
    with pytest.raises(StoreError, match="closed"):
        await store.games.load(game.id)
