from dataclasses import replace

import pytest

from bot.db.errors import StoreError
from bot.features.ratings.pair_cap import rated_between
from bot.table.records import Place, Player, Stage
from bot.table.storage import saving
from tests.samples import ANN, BOB, CAT, EVEN, HARD, ended, live, save, sql


async def test_every_step_from_open_seat_to_result_is_stored(store):
    game = live(ANN, stage=Stage.OPEN, code="K7PQ", place=Place(None, 2**63 - 1, bot_present=False))
    steps = [
        {"message_id": 9},
        {"stage": Stage.LIVE, "players": (ANN, HARD), "code": None, "rated": False, "started_at": 110.5},
        {"log": "0a 1b+20", "time_left": (1.5, 2.5), "running": (True, False), "clock_at": 1.8e9 + 0.125},
        {"ping_id": 10, "hinted": True, "computer_pace": 2.25},
        {"place": Place(3, 4), "seed": b"\0\xff", "size": 20, "time_limit": 60},
    ]
    for step in [{}, *steps]:
        game = replace(game, **step)
        assert await save(store, game) == game
        assert await store.games.load(game.id) == game
    over = ended(game, counts=False)
    assert await save(store, over) == over
    assert await store.games.load(game.id) == over


async def test_one_batch_inserts_moves_finishes_and_cancels(store):
    moving, finishing, challenge = live(), live(), live(stage=Stage.OPEN)
    await store.games.save([moving, finishing, challenge])
    batch = [live(), replace(moving, log="0a"), ended(finishing), replace(challenge, stage=Stage.CANCELLED)]
    saved = await store.games.save(batch)
    assert saved[finishing.id].changes == ((1000, 1016), (1000, 984))
    assert saved[challenge.id] == batch[3]
    assert [await store.games.load(game.id) for game in batch] == [*batch[:2], saved[finishing.id], None]
    assert await store.games.save(batch) == saved


async def test_batches_of_moves_give_each_game_its_own(store):
    games = [live() for _ in range(saving.FEW + 1)]
    await store.games.save(games)
    for size in (2, saving.FEW, saving.FEW + 1):
        games[:size] = [
            replace(
                game, log=f"0a+{size}{n}", time_left=(n, 0.5), running=(n % 2 == 0, True), ping_id=n or None
            )
            for n, game in enumerate(games[:size])
        ]
        assert await store.games.save(games[:size]) == {game.id: game for game in games[:size]}
        assert [await store.games.load(game.id) for game in games] == games


async def test_a_finished_game_never_changes(store):
    game = live()
    await save(store, game)
    result = (await store.games.save([game, ended(game), ended(game, winner=1), game]))[game.id]
    assert result.outcome.winner == 0
    for late in (ended(game, winner=1), replace(game, log="0a"), replace(game, stage=Stage.CANCELLED)):
        assert await save(store, late) == result
    assert await store.games.load(game.id) == result


async def test_a_batch_that_fails_writes_nothing(store, database_url):
    moving, new = live(), live()
    await save(store, moving)
    await sql(database_url, "ALTER TABLE results RENAME TO elsewhere")
    with pytest.raises(StoreError):
        await store.games.save([replace(moving, log="0a"), ended(new)])
    await sql(database_url, "ALTER TABLE elsewhere RENAME TO results")
    assert await store.games.load(moving.id) == moving
    assert await store.games.load(new.id) is None
    assert (await save(store, ended(new))).changes == ((1000, 1016), (1000, 984))


async def test_saves_after_a_commit_whose_answer_was_lost(store, monkeypatch):
    challenge, finishing = live(ANN, stage=Stage.OPEN), ended(live())
    await save(store, challenge)
    save_all = saving.save_all

    def commit_and_fail(connection, *args):
        save_all(connection, *args)
        connection.exec_driver_sql("COMMIT")
        raise ConnectionResetError

    with monkeypatch.context() as patch:
        patch.setattr(saving, "save_all", commit_and_fail)
        with pytest.raises(StoreError):
            await store.games.save([replace(challenge, stage=Stage.LIVE, players=(ANN, CAT)), finishing])
    await save(store, challenge)
    assert await store.games.load(challenge.id) == challenge
    assert (await save(store, finishing)).changes == ((1000, 1016), (1000, 984))
    assert (await store.stats(ANN.user_id, "snap", None)).games == 1


async def test_names_stay_text(store):
    names = [
        "'); DROP TABLE games;--",
        "%s :name $1 ?",
        "@everyone **x**",
        "さくら🃏",
        "\u202eمريم",
        "",
        "007",
    ]
    for user_id, name in enumerate([*names, "a\0b\ud83d"], 1):
        await save(store, ended(live(Player(name, user_id), EVEN, id=f"n{user_id}")))
    expected = [*names, "a\ufffdb\ufffd"]
    page = await store.ranking("snap", None, 0, 1, 300)
    assert [row.name for row in sorted(page.rows, key=lambda row: row.user_id)] == expected
    assert [(await store.games.load(f"n{n}")).players[0].name for n in range(1, 9)] == expected
    assert await store.games.load("\0\ud83d' OR 1=1") is None


async def test_latest_is_the_newest_ended_game_against_that_level(store):
    left = ended(live(ANN, EVEN, computer_pace=2.0), counts=False, at=300)
    others = [ended(live(ANN, EVEN)), ended(live(ANN, HARD), at=400), ended(live(BOB, EVEN), at=400)]
    await store.games.save([left, *others, live(ANN, EVEN), ended(live(ANN, EVEN, game="war"), at=400)])
    assert await store.games.latest(ANN.user_id, "snap", "even") == left
    assert await store.games.latest(CAT.user_id, "snap", "even") is None


async def test_rated_between_is_the_pairs_live_and_counted_games(store):
    wanted = [live(), live(BOB, ANN), ended(live()), ended(live(BOB, ANN), winner=None)]
    others = [
        *(live(rated=False), live(started_at=99.0), live(ANN, CAT), live(game="war")),
        *(ended(live(rated=False)), ended(live(started_at=99.0)), ended(live(ANN, CAT))),
        *(ended(live(game="war")), ended(live(), counts=False), live(stage=Stage.OPEN)),
    ]
    await store.games.save(wanted + others)
    assert await store.read(rated_between, ANN.user_id, BOB.user_id, "snap", 100) == {g.id for g in wanted}


async def test_the_commands_digest_is_kept_for_each_application(store):
    await store.store.set_commands_digest(1, "old")
    await store.store.set_commands_digest(1, "new")
    assert (await store.store.commands_digest(1), await store.store.commands_digest(2)) == ("new", None)
