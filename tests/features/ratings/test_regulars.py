"""What people meet who play each other again and again."""

from bot.chat import languages
from bot.table.records import Preferences
from render.language import speaking
from render.names import for_picture
from tests.table.test_endings import behind, lose


async def test_a_result_shows_the_running_score_of_the_last_day(club):
    async def score(loser, winner, command="spit"):
        _, table = await lose(club, command, loser, winner)
        return [line for line in table.text.splitlines() if "24 hours" in line]

    ann, bob = club.ann, club.bob
    assert await score(ann, bob) == []
    await club.leave(ann, await club.duel("spit"))
    assert await score(ann, club.cat) == await score(ann, bob, "spite challenge") == []
    await club.wait(23 * 3600)
    assert await score(ann, bob) == ["Last 24 hours: Ann **0–2** Bob"]
    assert await score(bob, ann) == ["Last 24 hours: Bob **2–1** Ann"]
    await club.wait(3600)
    assert await score(bob, ann) == ["Last 24 hours: Bob **1–2** Ann"]


async def test_a_former_player_has_no_running_score_and_a_name_that_fits_a_picture(club):
    await lose(club)
    table = await club.duel("spit")
    tap, game_id = table.ids[0], club.table(table).id
    await club.arrange(table, behind("spit", 5))
    await club.leave(club.ann, table)
    assert "24 hours" in table.text
    await club.tap(club.ann, await club.slash(club.ann, "forget-me"), "Forget me")
    await club.tap_id(club.bob, table, tap)
    assert "A former player" in table.text
    assert "24 hours" not in table.text

    finished = await club.client.app.lobby.finished(await club.store.games.load(game_id))
    for catalog in languages.catalogs().values():
        assert "…" not in speaking(catalog, lambda: for_picture(finished.display_names))[0]


async def test_ranking_opens_on_the_game_that_the_caller_played_last(club):
    await lose(club, "spit", club.ann, club.cat)
    await lose(club, "spite challenge", club.ann, club.bob)
    assert "### Spite & Malice ·" in (await club.slash(club.ann, "ranking")).text
    assert "### Spit ·" in (await club.slash(club.cat, "ranking")).text


async def test_forget_me_answers_in_the_language_whose_setting_it_has_erased(club):
    await club.as_the_bot(club.client.app.set_preferences(club.ann.id, Preferences(language="de")))
    question = await club.slash(club.ann, "forget-me")
    await club.tap(club.ann, question, question.labels[0][0])
    assert "vergessen" in question.text


async def test_replay_is_translated(club):
    await club.set_up(language="de")
    table = await club.slash(club.ann, "spit")
    question = await club.slash(club.ann, "leave")
    await club.tap(club.ann, question, question.labels[0][0])
    assert table.labels == [["Revanche", "Analyse", "Wiederholung"]]


async def test_an_old_list_of_games_is_not_replaced_by_a_result(club):
    table = await club.duel("spite challenge")
    listing = await club.slash(club.ann, "games")
    before = listing.text
    await club.leave(club.bob, table)
    assert "That game is over" in (await club.tap(club.ann, listing, "1 · Bob")).text
    assert listing.text == before
    assert "Bob left" in table.text
