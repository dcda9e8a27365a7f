import asyncio
import random
from collections import Counter, defaultdict

from bot.features.announcements.announcer import GRACE
from bot.features.seasons.champions import champions_in, champions_of
from bot.table.records import Place, Player
from engine.season import end_of, month_of, start_of
from tests.samples import ANN, BOB, CAT, DAY, EVEN, GUILD, ended, live, save, sql

DAN = Player("Dan", 4)
MODERATOR = 99
FEBRUARY = 31 * DAY


def by_the_rules(games):
    """(rating, games) by person, from the formula and nothing of the bot's."""
    rating, played = defaultdict(lambda: 1000), Counter()
    for game in games:
        first, second = (player.user_id for player in game.players)
        score = {0: 1, 1: 0, None: 0.5}[game.outcome.winner]
        points = round(32 * (score - 1 / (1 + 10 ** ((rating[second] - rating[first]) / 400))))
        rating[first] += points
        rating[second] -= points
        played.update([first, second])
    return {user_id: (rating[user_id], played[user_id]) for user_id in played}


async def season(store, now=300):
    page = await store.season("snap", GUILD, 0, 1, now, 100)
    return {row.user_id: (row.rating, row.games) for row in page.rows}


async def beat(store, winner, loser, times):
    games = [ended(live(winner, loser)) for _ in range(times)]
    await store.games.save(games)
    return games


def test_months_are_utc():
    assert [month_of(FEBRUARY + seconds) for seconds in (-1e-7, 0)] == [197001, 197002]
    assert end_of(202612) == start_of(202701) == 1_798_761_600


async def test_only_rated_games_between_people_in_that_server_and_month_count(store):
    others = [
        ended(live(ANN, EVEN)),
        ended(live(rated=False)),
        ended(live(), counts=False),
        ended(live(place=Place(None, 5))),
        ended(live(place=Place(8, 5))),
        ended(live(game="war")),
        ended(live(), at=FEBRUARY),
    ]
    saved = await store.games.save(others)
    assert [each.details.get("season_places") for each in saved.values()] == [None] * 4 + [[1, 2]] * 3
    game = ended(live(CAT, ANN), at=FEBRUARY - 0.5)
    assert [(await save(store, game)).details["season_places"] for _ in range(2)] == [[1, 2]] * 2
    assert await season(store) == {CAT.user_id: (1016, 1), ANN.user_id: (984, 1)}
    assert await season(store, FEBRUARY) == {ANN.user_id: (1016, 1), BOB.user_id: (984, 1)}
    assert not any([await store.strike(each.id) for each in others[:4]])


async def test_standings_follow_the_rules_through_strikes_and_voids(store, database_url):
    chance = random.Random(1)
    crowd = [Player(f"P{n}", n) for n in range(1, 9)]
    counted = []
    for round_ in range(4):
        new = [ended(live(*chance.sample(crowd, 2)), chance.choice([0, 1, None])) for _ in range(12)]
        await store.games.save(new)
        counted += new
        assert await season(store) == by_the_rules(counted)
        gone = counted.pop(chance.randrange(len(counted))).id
        if round_ % 2:
            assert await store.void(gone)
        else:
            ratings = await sql(database_url, "SELECT * FROM ratings")
            assert await store.strike(gone)
            assert await sql(database_url, "SELECT * FROM ratings") == ratings
        assert not await store.strike(gone)
        assert await season(store) == by_the_rules(counted)


async def test_a_barred_player_is_on_no_list_of_that_server_and_takes_no_place(store):
    await beat(store, ANN, BOB, 2)
    await beat(store, CAT, DAN, 1)
    await store.clubs.bar(GUILD, ANN.user_id, MODERATOR, 0)
    for lists in (store.season, store.ranking):
        pages = [await lists("snap", GUILD, page, ANN.user_id, 300, 2) for page in range(2)]
        rows = [(row.place, row.name) for page in pages for row in page.rows]
        assert (rows, pages[0].own, pages[0].total) == ([(1, "Cat"), (2, "Dan"), (3, "Bob")], None, 3)
    assert (await store.ranking("snap", None, 0, ANN.user_id, 300)).own.place == 1
    assert (await save(store, ended(live(ANN, BOB)))).details["season_places"] == [None, 3]
    await store.clubs.unbar(GUILD, ANN.user_id, MODERATOR, 0)
    assert (await store.season("snap", GUILD, 0, ANN.user_id, 300)).own.place == 1


async def test_opponents_keep_their_points_against_someone_forgotten(store):
    kept = [*await beat(store, BOB, ANN, 2), *await beat(store, CAT, BOB, 1), *await beat(store, ANN, CAT, 1)]
    [struck] = await beat(store, ANN, DAN, 1)
    await store.people.forget(BOB.user_id, 300)
    await store.strike(struck.id)
    assert await season(store) == {each.user_id: by_the_rules(kept)[each.user_id] for each in (ANN, CAT)}


async def test_the_highest_with_five_games_is_crowned_once_and_equals_share(store):
    eve, fay, gus, hal = (
        Player(name, user_id) for user_id, name in enumerate(["Eve", "Fay", "Gus", "Hal"], 5)
    )
    [game, *_] = await beat(store, ANN, BOB, 5)
    await beat(store, CAT, DAN, 5)
    await beat(store, eve, fay, 6)
    await store.clubs.bar(GUILD, eve.user_id, MODERATOR, 0)
    await store.games.save([ended(live(gus, hal, game="war")) for _ in range(4)])
    assert not await store.close_seasons(FEBRUARY + GRACE - 1)
    await asyncio.gather(*(store.close_seasons(FEBRUARY + GRACE) for _ in range(3)))
    crowned = [("snap", ANN.name, 1067, 5), ("snap", CAT.name, 1067, 5)]

    async def champions():
        return [(c.game, c.name, c.rating, c.games) for c in await store.read(champions_of, GUILD, 197001)]

    assert await champions() == crowned
    assert not await store.strike(game.id)
    await beat(store, gus, hal, 7)  # the clock was set back
    await store.close_seasons(2 * FEBRUARY)
    assert await champions() == crowned
    await store.clubs.bar(GUILD, CAT.user_id, MODERATOR, 0)
    await store.people.forget(ANN.user_id, 2 * FEBRUARY)
    assert await store.read(champions_in, GUILD, "snap") == []


async def test_one_process_gets_each_announcement(store):
    await store.clubs.change(GUILD, None, 0, announcements=5)
    await beat(store, ANN, BOB, 5)
    await store.close_seasons(2 * FEBRUARY)
    shard = (GUILD >> 22) % 3
    assert await store.announcements.waiting({0, 1, 2} - {shard}, 3) == []
    [crowning] = await store.announcements.waiting([shard], 3)
    assert [await store.announcements.claim(crowning, now) for now in (1, 2)] == [True, False]
    assert await store.announcements.waiting([shard], 3) == [crowning._replace(tried_at=1)]
    await store.announcements.mark_done(crowning)
    assert await store.announcements.waiting([shard], 3) == []


async def test_a_player_is_away_after_thirty_days_without_a_rated_game(store):
    await store.games.save([ended(live(), at=DAY), ended(live(rated=False), at=20 * DAY)])
    pages = [await store.ranking("snap", GUILD, 0, ANN.user_id, 31 * DAY + late) for late in (-1, 0)]
    assert [page.own.away for page in pages] == [False, True]


async def test_two_processes_keep_one_season_and_crown_it_once(postgres_url, open_store):
    stores = [await open_store(postgres_url, [shard], 2) for shard in range(2)]
    await stores[0].clubs.change(GUILD, None, 0, announcements=5)
    games = [[ended(live(shard=shard)) for _ in range(4)] for shard in range(2)]
    await asyncio.gather(
        *(save(store, game) for store, own in zip(stores, games, strict=True) for game in own)
    )
    assert await season(stores[0]) == by_the_rules(games[0] + games[1])
    await asyncio.gather(*(store.close_seasons(2 * FEBRUARY) for store in stores))
    assert [each.name for each in await stores[1].read(champions_of, GUILD, 197001)] == [ANN.name]
    [crowning] = await stores[0].announcements.waiting([0, 1], 2)
    claims = await asyncio.gather(*(store.announcements.claim(crowning, 1) for store in stores))
    assert sorted(claims) == [False, True]
