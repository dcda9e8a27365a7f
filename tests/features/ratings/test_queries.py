import random

from bot.features.ratings import stats
from bot.features.ratings.stats import Tally
from bot.table.records import Place, Player, Stage
from tests.samples import ANN, BOB, CAT, DAY, EVEN, GUILD, HARD, ended, live, save


async def test_what_moves_a_rating(store):
    cases = [
        (HARD, {}, {"winner": 0}, (1000, 1027)),
        (HARD, {}, {"winner": 1}, (1000, 995)),
        (HARD, {}, {"winner": None}, (1000, 1011)),
        (HARD, {"hinted": True}, {"winner": 0}, (1000, 1000)),
        (HARD, {"hinted": True}, {"winner": 1}, (1000, 995)),
        (HARD, {"rated": False}, {"winner": 0}, None),
        (HARD, {}, {"counts": False}, None),
        (Player("Rival", level="rival"), {}, {"winner": 0}, None),
    ]
    for user_id, (computer, fields, ending, change) in enumerate(cases, 1):
        saved = await save(store, ended(live(Player("P", user_id), computer, **fields), **ending))
        assert saved.changes == (change, None)
        assert (await store.stats(user_id, "snap", None)).rating == (change and change[1])


async def test_games_of_one_player_in_one_batch_build_on_each_other(store):
    first, second = ended(live(ANN, BOB), at=200), ended(live(CAT, ANN), at=201)
    other_kind = ended(live(game="war"), winner=1)
    saved = await store.games.save([second, first, other_kind])
    assert saved[first.id].changes == ((1000, 1016), (1000, 984))
    assert saved[second.id].changes == ((1000, 1017), (1016, 999))
    assert saved[other_kind.id].changes == ((1000, 984), (1000, 1016))


async def test_pages_agree_with_a_plain_sort(store):
    chance = random.Random(1)
    games = [
        ended(live(Player("P", chance.randint(1, 30)), EVEN), winner=chance.randrange(2), at=at)
        for at in range(200, 250)
    ]
    saved = await store.games.save(games)
    final = {game.players[0].user_id: saved[game.id].changes[0].after for game in games}
    expected = [
        (1 + sum(other > rating for other in final.values()), user_id, rating)
        for rating, user_id in sorted(((rating, user_id) for user_id, rating in final.items()), reverse=True)
    ]
    assert any(expected[edge - 1][0] == expected[edge][0] for edge in range(4, len(expected), 4))
    count = -(-len(final) // 4)
    for guild_id in (None, GUILD):
        pages = [await store.ranking("snap", guild_id, n, expected[-1][1], 300, 4) for n in range(count)]
        rows = [row for page in pages for row in page.rows]
        assert [(row.place, row.user_id, row.rating) for row in rows] == expected
        assert {(page.own, page.pages, page.total) for page in pages} == {(rows[-1], count, len(final))}
    assert (await store.ranking("snap", None, 10**30, 1, 300, 4)).page == count - 1
    assert (await store.ranking("snap", None, -1, 1, 300, 4)).page == 0


async def test_a_server_lists_the_rated_who_played_there_at_their_one_rating(store):
    async def listed(guild_id):
        page = await store.ranking("snap", guild_id, 0, BOB.user_id, 300)
        return [(row.name, row.rating) for row in page.rows], page.own and page.own.place

    here, dm = Place(8, 5), Place(None, 6)
    await store.games.save([live(ANN, CAT, place=here), live(BOB, stage=Stage.OPEN, place=here)])
    await save(store, ended(live(BOB, EVEN, place=here, game="war")))
    empty = await store.ranking("snap", 8, 3, ANN.user_id, 300)
    assert (empty.rows, empty.own, empty.page, empty.pages, empty.total) == ((), None, 0, 1, 0)
    await save(store, ended(live(ANN, BOB, place=dm)))
    assert await listed(8) == ([(ANN.name, 1016)], None)
    await save(store, live(BOB, EVEN, place=here))
    assert await listed(8) == await listed(None) == ([(ANN.name, 1016), ("Bob", 984)], 2)


async def test_week_is_the_change_over_seven_days(store):
    await store.games.save([ended(live(ANN, EVEN), at=DAY), ended(live(ANN, EVEN), winner=1, at=5 * DAY)])
    pages = [await store.ranking("snap", None, 0, ANN.user_id, day * DAY) for day in (7, 9, 13)]
    assert [page.own.week for page in pages] == [-1, -17, 0]
    assert pages[0].own.games == 2


async def test_stats(store):
    await store.games.save(
        [
            ended(live(ANN, BOB), at=201),
            ended(live(BOB, ANN, rated=False), winner=None, at=202),
            ended(live(ANN, HARD), winner=1, at=203),
            ended(live(ANN, EVEN), counts=False, at=204),
            ended(live(CAT, ANN, rated=False), at=205),
            ended(live(ANN, BOB, game="war"), at=206),
            ended(live(CAT, HARD), at=207),
        ]
    )
    assert await store.stats(ANN.user_id, "snap", BOB.user_id) == stats.Stats(
        rating=1011,
        games=2,
        place=2,
        wins=1,
        losses=2,
        ties=1,
        unfinished=1,
        in_groups=Tally(),
        streak=-2,
        by_level={"hard": Tally(losses=1)},
        against_other=Tally(wins=1, ties=1),
        history=[(100, 1000), (201, 1016), (203, 1011)],
    )
    assert (await store.stats(ANN.user_id, "snap", None)).against_other == Tally()
    assert [(await store.stats(p.user_id, "snap", None)).streak for p in (BOB, CAT)] == [0, 2]
    assert await store.stats(9, "snap", 8) == stats.Stats(
        None, 0, None, 0, 0, 0, 0, Tally(), 0, {}, Tally(), []
    )


async def test_history_is_bounded(store, monkeypatch):
    monkeypatch.setattr(stats, "HISTORY", 2)
    await store.games.save([ended(live(ANN, EVEN, started_at=at - 1), at=at) for at in (10.0, 20.0, 30.0)])
    history = (await store.stats(ANN.user_id, "snap", None)).history
    assert history == [(19, 1016), (20, 1031), (30, 1046)]
