import asyncio
from dataclasses import replace
from types import SimpleNamespace

import pytest

from bot.db.schema import metadata
from bot.features.daily.days import DAY, closing_time, origin_of
from bot.features.daily.deal import Deal, Score
from bot.features.daily.queries import (
    LIST_LENGTH,
    add_announcements,
    add_to_server_list,
    read_standings,
    store_deal,
    try_of,
)
from bot.features.daily.streaks import add_uptime
from bot.table.records import Player
from tests.samples import ANN, BOB, EVEN, GUILD, ended, live, save, sql

WON = Score(won=True, turns=31, cards_left=0)


def attempt(who, day=5):
    return live(who, EVEN, origin=origin_of(day), rated=False)


def scored(record, score=WON, at=200.0):
    """Ended in a position with that score."""
    if score is None:
        return ended(record, at=at, counts=False)
    end = SimpleNamespace(turn=score.turns, players=[SimpleNamespace(side=[None] * score.cards_left)])
    return replace(ended(record, int(not score.won), at=at), final_position=end)


async def finish(store, who, score=WON, day=5, at=None):
    record = scored(attempt(who, day), score, at or day * DAY)
    await save(store, record)
    await store.write(add_to_server_list, day, GUILD, who.user_id)
    return record


async def served(store, days, seconds=DAY, shard=0):
    for day in days:
        await store.write(add_uptime, day, [shard], seconds)


async def test_two_processes_agree_on_one_deal_and_one_try(postgres_url, open_store):
    stores = [await open_store(postgres_url, [shard], 2) for shard in (0, 1)]
    deals = [Deal(5, "snap", seed, 30) for seed in (b"a", b"b")]
    first, second = await asyncio.gather(
        *(s.write(store_deal, d) for s, d in zip(stores, deals, strict=True))
    )
    assert first == second

    saved = await asyncio.gather(*(save(s, replace(attempt(ANN), shard=n)) for n, s in enumerate(stores)))
    [record] = filter(None, saved)
    assert len(await sql(postgres_url, "SELECT id FROM games")) == 1
    winner, other = stores[record.shard], stores[1 - record.shard]
    [taken] = await other.games.adopt_game(record.id, 1 - record.shard, 200)
    assert await save(winner, scored(record, WON)) is None
    assert (await other.read(try_of, ANN.user_id, 5)).live
    await save(other, scored(taken, WON))
    assert (await winner.read(try_of, ANN.user_id, 5)).score == WON


async def test_a_second_try_is_not_stored_and_saving_the_first_again_changes_nothing(store):
    first, second, bobs = attempt(ANN), attempt(ANN), attempt(BOB)
    saved = await store.games.save([first, second, bobs])
    assert saved == {first.id: first, second.id: None, bobs.id: bobs}
    await save(store, scored(first, WON))
    await save(store, scored(first, WON._replace(turns=1)))
    assert await save(store, attempt(ANN)) is None
    assert await store.read(try_of, ANN.user_id, 5) == (5, first.id, False, WON, 1)


async def test_standings_put_wins_by_turns_before_losses_by_cards(store):
    scores = [(False, 9, 1), (True, 40, 0), (True, 30, 0), (False, 70, 1), (True, 30, 0), (True, 5, 0)]
    scores += [(False, 20, left) for left in range(2, 9)]
    for number, score in enumerate(scores, 1):
        await finish(store, Player(f"P{number}", number), Score(*score))
    await finish(store, ANN, None)
    await store.clubs.bar(GUILD, 6, BOB.user_id, 0)

    best, own, players = await store.read(read_standings, 5, GUILD, 13)
    assert [(each.place, each.user_id) for each in best[:6]] == [
        (1, 3),
        (1, 5),
        (3, 2),
        (4, 1),
        (4, 4),
        (6, 7),
    ]
    assert (len(best), own.place, players) == (LIST_LENGTH, 12, 12)
    assert not (await store.read(read_standings, 5, GUILD + 1)).best


async def test_a_streak_counts_days_in_a_row_that_were_finished_in_time(store):
    lost = Score(won=False, turns=20, cards_left=3)
    days = [(1, WON, None), (2, lost, closing_time(2)), (4, WON, None), (5, None, None), (6, WON, None)]
    await served(store, range(1, 8))
    for day, score, at in [*days, (7, WON, closing_time(7) + 1)]:
        await finish(store, ANN, score, day, at)
    streaks = [(await store.read(try_of, ANN.user_id, day)).streak for day in (1, 2, 4, 5, 6, 7)]
    assert streaks == [1, 2, 1, 0, 1, 0]


@pytest.mark.parametrize(("down_for", "streak"), [(3599, 1), (3600, 2), (DAY, 2)])
async def test_only_a_day_with_under_an_hour_down_ends_a_streak(store, down_for, streak):
    await finish(store, ANN, day=2)
    await served(store, [2, 3, 3], (DAY - down_for) / 2)
    await served(store, [3], shard=1)
    await finish(store, ANN, day=4)
    assert (await store.read(try_of, ANN.user_id, 4)).streak == streak


async def test_a_streak_outlasts_an_outage_of_weeks_and_is_erased_once_it_has_ended(store, database_url):
    await served(store, [1, 2])
    for who, day in (ANN, 1), (ANN, 2), (BOB, 1):
        await finish(store, who, day=day)
    await store.people.expire(30 * DAY)
    assert await sql(database_url, "SELECT day, user_id FROM tries") == [(2, ANN.user_id)]
    await finish(store, ANN, day=30)
    assert (await store.read(try_of, ANN.user_id, 30)).streak == 3
    await served(store, [31])
    await store.people.expire(40 * DAY)
    assert await sql(database_url, "SELECT * FROM tries") == []


async def test_a_voided_try_leaves_the_list_and_stays_used(store):
    record = await finish(store, ANN)
    assert await store.void(record.id)
    assert not (await store.read(read_standings, 5, GUILD)).best
    assert await save(store, attempt(ANN)) is None


async def test_forgetting_erases_a_try_without_giving_another(store, database_url):
    await finish(store, ANN)
    await store.people.forget(ANN.user_id, 5 * DAY + 10)
    everything = str([await sql(database_url, f"SELECT * FROM {table}") for table in metadata.tables])
    assert ANN.name not in everything
    assert str(ANN.user_id) not in everything
    assert await save(store, attempt(ANN)) is None
    assert await save(store, attempt(BOB))

    await store.people.expire(6 * DAY)
    assert await sql(database_url, "SELECT * FROM spent_tries") == []
    assert await store.read(try_of, BOB.user_id, 5)
    await store.people.expire(12 * DAY)
    assert await sql(database_url, "SELECT * FROM tries") == []


async def test_a_closed_deal_is_announced_once_where_there_was_a_channel_for_it(store, database_url):
    news = store.announcements
    await finish(store, ANN)
    await store.write(add_announcements, 5)
    await store.clubs.change(GUILD, BOB.user_id, 0, announcements=9)
    await finish(store, ANN, day=6)
    await store.write(add_announcements, 5)
    assert await news.waiting([0], 1) == []
    await store.write(add_announcements, 7)
    [waiting] = await news.waiting([0], 1)
    assert waiting == (GUILD, "deal", 6, None)
    await news.mark_done(waiting)
    await store.write(add_announcements, 7)
    assert await news.waiting([0], 1) == []
    await store.people.expire(13 * DAY)
    assert await sql(database_url, "SELECT * FROM announcements") == []
