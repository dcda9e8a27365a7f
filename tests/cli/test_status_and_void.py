"""`status` and `void`, beside a store that is open as a running bot's is."""

import io
import time

import pytest

from bot.table.records import Player, Stage
from tests.command_line import DATABASE, one_line
from tests.samples import ANN, BOB, CAT, DAY, HARD, ended, live, save
from tests.stored import Stored

ID = "0a1b2c3d4e5f6071"


@pytest.fixture
async def store(command, tmp_path, migrated_database):
    (tmp_path / "spit-and-spite.db").write_bytes(migrated_database)
    store = await Stored.open(DATABASE)
    yield store
    await store.close()


async def test_status_counts_games_and_people(command, discord, database_url, monkeypatch):
    monkeypatch.setenv("DATABASE_URL", database_url)
    store, now = await Stored.open(database_url), time.time()
    try:
        await store.heartbeat(now, [0])
        await store.games.save(
            [
                live(),
                live(CAT, stage=Stage.OPEN),
                ended(live(ANN, HARD), at=now - 60),
                ended(live(BOB, ANN), at=now - DAY / 2),
                ended(live(ANN, CAT), at=now - 2 * DAY),
                ended(live(), at=now - 8 * DAY),
                ended(live(CAT, BOB, id=ID), at=now - 60),
            ]
        )
        assert (await command("void", ID, "--yes"))[0] == 0
        status, output = await command("status")
    finally:
        await store.close()
    verdict, version, *counts = output.splitlines()
    assert (status, verdict[:3], version[:9], discord.requests) == (0, "Up:", "Version: ", [])
    assert counts == ["Live games: 1", "Last 24 hours: games 2, players 2", "Last 7 days: games 3, players 3"]


async def test_status_fails_without_a_recent_heartbeat(command, store):
    assert (await command("status"))[0] == 1
    await store.heartbeat(time.time() - 300, [0])
    status, output = await command("status")
    assert (status, output.splitlines()[0]) == (1, "Down: the last heartbeat was 5 min ago.")

    await store.heartbeat(time.time(), [0])
    assert (await command("status"))[0] == 0
    await store.sign_off()
    status, output = await command("status")
    assert (status, "has stopped" in output) == (1, True)


async def test_status_judges_the_shards_in_the_settings_or_else_all(command, monkeypatch):
    store = await Stored.open(DATABASE, (0, 1, 2), 3)
    await store.heartbeat(time.time(), [0, 2])
    status, output = await command("status")
    assert (status, output.splitlines()[0]) == (1, "Down: these shards have no recent heartbeat: 1.")
    monkeypatch.setenv("SHARD_COUNT", "3")
    monkeypatch.setenv("SHARD_IDS", "0,2")
    assert (await command("status"))[0] == 0
    await store.close()


async def test_in_the_wrong_folder_no_database_is_made(command, tmp_path):
    for arguments in ["status"], ["void", ID, "--yes"]:
        assert one_line(await command(*arguments), 1, "never run on this database")
    assert list(tmp_path.iterdir()) == []


async def test_void_shows_the_game_and_needs_a_yes(command, store, monkeypatch):
    await save(store, ended(live(ANN, Player("Bob\x1b[2J", BOB.user_id), id=ID, game="spit")))

    async def answering(text):
        monkeypatch.setattr("sys.stdin", io.StringIO(text))
        status, output = await command("void", ID[:8])
        return status, output, (await store.stats(ANN.user_id, "spit", None)).rating

    for text, said in ("\n", "Nothing was changed"), ("no\n", "Nothing was changed"), ("", "--yes"):
        status, output, rating = await answering(text)
        assert (status, said in output, rating) == (1, True, 1016)
    status, output, rating = await answering(" Yes\r\n")
    assert (status, rating) == (0, None)
    assert output.splitlines()[:3] == [
        f"Game {ID}: Spit, ended 1970-01-01 00:03 UTC",
        f"  Ann Example ({ANN.user_id}), won, rating 1000 to 1016",
        f"  Bob[2J ({BOB.user_id}), lost, rating 1000 to 984",
    ]
    status, output, _ = await answering("")
    assert (status, "already void" in output) == (0, True)


async def test_void_takes_an_id_as_it_is_pasted(command, store):
    await save(store, ended(live(id=ID)))
    for pasted in ID, "0A1B2C3D", "`0a1b2c3d`", "#0a1b2c3d.", "Spit · Easy · 120 moves · game 0a1b2c3d\u200b":
        status, output = await command("void", "--yes", *pasted.split())
        assert (status, output.startswith(f"Game {ID}")) == (0, True)


async def test_void_never_guesses(command, store):
    twin = f"{ID[:8]}ffffffff"
    await store.games.save([ended(live(id=ID)), live(id=twin)])
    for pasted, said in [
        ("0a1b", "Give one game's id"),
        (f"{ID} {twin}", "Give one game's id"),
        ("12345678", "No game has the id 12345678"),
        (ID[:8], "Give the whole id"),
        (twin, "isn't finished"),
    ]:
        status, output = await command("void", pasted, "--yes")
        assert (status, said in output) == (1, True)
    assert not (await store.games.load(ID)).voided
