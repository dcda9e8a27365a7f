from types import SimpleNamespace

from sqlalchemy import event

from bot.table.records import Place, Player
from bot.table.storage import names
from tests.samples import ANN, BOB, EVEN, GUILD, ended, live, save, sql


async def test_each_server_keeps_its_own_name_and_others_get_the_accounts(store):
    await save(store, ended(live(ANN, BOB)))
    await save(store, live(Player("Nick", ANN.user_id), EVEN, place=Place(8, 5), started_at=150.0))
    store.names.see(ANN.user_id, 8, "Nicky", "Account")
    shown = [await store.name(guild_id, ANN.user_id) for guild_id in (GUILD, 8, 77, None)]
    assert shown == [ANN.name, "Nicky", "Account", "Account"]


async def test_an_unchanged_name_reaches_the_database_only_once_in_a_while(store):
    clock = SimpleNamespace(time=0, now=lambda: clock.time)
    seen = names.Names(store.database, clock)

    async def asks_the_database(now, name=ANN.name):
        clock.time = now
        statements.clear()
        seen.see(ANN.user_id, GUILD, name, "Account")
        await seen.flush()
        return bool(statements)

    await save(store, live())
    statements = []
    event.listen(store.database.engine, "before_cursor_execute", lambda *args: statements.append(args[2]))
    times = (0, 1, names.RECHECK_AFTER + 1, names.RECHECK_AFTER + 2)
    assert [await asks_the_database(now) for now in times] == [True, False, True, False]
    assert await asks_the_database(times[-1], "Renamed")


async def test_a_name_that_was_seen_is_stored_with_the_game_and_needs_no_flush(store, database_url):
    store.names.see(ANN.user_id, GUILD, ANN.name, "Account")
    await save(store, live(ANN, EVEN))
    assert sorted(await sql(database_url, "SELECT name FROM names")) == [("Account",), (ANN.name,)]


async def test_no_name_is_kept_of_an_onlooker_or_of_someone_forgotten(store, database_url):
    async def stored():
        store.names.see(ANN.user_id, GUILD, "Nick", "Account")
        await store.names.flush()
        return sorted(name for (name,) in await sql(database_url, "SELECT name FROM names"))

    for _ in range(2):
        assert await stored() == []
        await save(store, ended(live(ANN, EVEN)))
        assert await stored() == ["Account", "Nick"]
        await store.people.forget(ANN.user_id, 300)
