import pytest
from sqlalchemy import literal, select

from bot.chat.refusal import Refusal
from bot.db.schema import bars, club_log
from bot.features.club import queries as clubs
from bot.features.club.cache import ClubSettings
from bot.features.club.queries import Action, ActionKind, not_barred

SERVER, OTHER, MODERATOR, TROLL = 2**60, 2**60 + 1, 2**61, 2**61 + 1


async def listed(store, guild_id, user_id):
    query = select(not_barred(guild_id, literal(user_id, bars.c.user_id.type)))
    return await store.database.read(lambda c: c.scalar(query))


async def test_a_change_touches_only_its_own_setting_and_server(store):
    await store.clubs.change(SERVER, MODERATOR, 1, game_channels=(2**62, 5))
    await store.clubs.change(SERVER, MODERATOR, 2, language="pt_BR", threads=False)
    assert store.clubs.settings(SERVER) == ClubSettings((2**62, 5), language="pt_BR")
    assert store.clubs.settings(OTHER) == store.clubs.settings(None) == ClubSettings()
    assert [action.subject for action in await store.clubs.log(SERVER)] == [
        "language=pt_BR",
        f"game_channels={2**62} 5",
    ]


async def test_a_bar_outlasts_forgetting_without_the_id(store):
    assert await store.clubs.bar(SERVER, TROLL, MODERATOR, 1)
    assert not await store.clubs.bar(SERVER, TROLL, MODERATOR, 2)
    assert not await listed(store, SERVER, TROLL)
    assert await listed(store, OTHER, TROLL)

    await store.people.forget(TROLL, 3)
    for table in (bars, club_log):
        (row,) = await store.database.read(lambda c, table=table: c.execute(select(table)).all())
        assert TROLL not in row
    assert store.clubs.is_barred(SERVER, TROLL)
    assert not store.clubs.is_barred(OTHER, TROLL)
    assert not store.clubs.is_barred(SERVER, MODERATOR)

    assert await store.clubs.unbar(SERVER, TROLL, MODERATOR, 4)
    assert not await store.clubs.unbar(SERVER, TROLL, MODERATOR, 5)
    assert not store.clubs.is_barred(SERVER, TROLL)


async def test_the_log_and_the_bars_are_bounded(store, monkeypatch):
    monkeypatch.setattr(clubs, "LOG_LENGTH", 3)
    monkeypatch.setattr(clubs, "MOST_BARS", 4)
    await store.clubs.note(OTHER, kept := Action(0, MODERATOR, ActionKind.VOID, subject="abcd1234"))
    for user_id in range(1, 5):
        await store.clubs.bar(SERVER, user_id, MODERATOR, user_id)
    with pytest.raises(Refusal, match="at most"):
        await store.clubs.bar(SERVER, 5, MODERATOR, 5)
    assert [action.member_id for action in await store.clubs.log(SERVER)] == [4, 3, 2]
    assert await store.clubs.log(OTHER) == [kept]


async def test_a_removal_that_was_missed_counts_from_its_discovery_and_a_return_undoes_it(store):
    month = clubs.KEPT_AFTER_REMOVAL
    for guild_id in (SERVER, OTHER):
        await store.clubs.change(guild_id, MODERATOR, 0, threads=True)
    await store.clubs.erase_departed([], month)
    await store.clubs.erase_departed([OTHER], 2 * month)
    await store.clubs.erase_departed([], 3 * month)
    assert [store.clubs.settings(each).threads for each in (SERVER, OTHER)] == [False, True]


async def test_a_process_erases_no_server_of_another_shard(database_url, open_store):
    store = await open_store(database_url, [1], 2)
    await store.clubs.change(SERVER, MODERATOR, 0, threads=True)
    for months in range(3):
        await store.clubs.erase_departed([], months * clubs.KEPT_AFTER_REMOVAL)
    assert store.clubs.settings(SERVER).threads
