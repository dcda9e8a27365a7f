from sqlalchemy import event

from bot.table.records import Place, Player
from bot.table.storage import names
from tests.store.samples import ANN, BOB, EVEN, GUILD, ended, live, save, sql


async def test_each_server_keeps_its_own_name_and_others_get_the_accounts(store):
    await save(store, ended(live(ANN, BOB)))
    await save(store, live(Player("Nick", ANN.user_id), EVEN, place=Place(8, 5), started_at=150.0))
    store.names.see(ANN.user_id, 8, "Nicky", "Account", 200)
    shown = [await store.names.of(guild_id, [ANN.user_id, 9]) for guild_id in (GUILD, 8, 77, None)]
    assert shown == [{ANN.user_id: name} for name in (ANN.name, "Nicky", "Account", "Account")]


async def test_an_unchanged_name_is_read_once_in_a_while_and_never_written(store):
    async def cost(now, name=ANN.name):
        statements.clear()
        store.names.see(ANN.user_id, GUILD, name, "Account", now)
        await store.names.flush()
        return {each.split()[0] for each in statements} & {"SELECT", "INSERT"}

    await save(store, live())
    statements = []
    event.listen(
        store._database.engine.sync_engine, "before_cursor_execute", lambda *args: statements.append(args[2])
    )
    assert await cost(0) == {"SELECT", "INSERT"}
    assert await cost(1) == set()
    assert await cost(names.RECHECK_AFTER + 1) == {"SELECT"}
    assert await cost(names.RECHECK_AFTER + 2, "Renamed") == {"SELECT", "INSERT"}


async def test_no_name_is_kept_of_an_onlooker_or_of_someone_forgotten(store, database_url):
    async def stored():
        store.names.see(ANN.user_id, GUILD, "Nick", "Account", 0)
        await store.names.flush()
        return sorted(name for (name,) in await sql(database_url, "SELECT name FROM names"))

    for _ in range(2):
        assert await stored() == []
        await save(store, ended(live(ANN, EVEN)))
        assert await stored() == ["Account", "Nick"]
        await store.people.forget(ANN.user_id, 300)
