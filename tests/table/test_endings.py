"""Leaving, time, ratings, and clicks that come from the wrong person or too late."""

import pytest

from engine.spit.view import Phase
from engine.spite_malice.rules import SpitePosition
from tests.diagrams import spit, spite

either_game = pytest.mark.parametrize("command", ["spit", "spite challenge"])


def behind(command, cards):
    """Seat 0 has a move to make, and that many more cards than seat 1."""
    extra = "5♦ " * cards
    if command == "spit":
        return spit(mine=f"{extra}9♥", centers="8♣ | K♣")
    return spite(side=f"{extra}Q♦ Q♥", cards="5♦")


async def lose(club, command="spit", loser=None, winner=None):
    table = await club.duel(command, loser, winner)
    start = table.text
    await club.arrange(table, behind(command, 5))
    await club.leave(loser or club.ann, table)
    return start, table


@either_game
@pytest.mark.parametrize("cards", [4, 5])
@pytest.mark.parametrize("how", ["leaves", "runs out of time"])
async def test_leaving_is_a_loss_only_from_five_cards_behind(club, command, cards, how):
    table = await club.duel(command)
    await club.arrange(table, behind(command, cards))
    if how == "leaves":
        assert ("will count as a loss" if cards == 5 else "won't count") in await club.leave(club.ann, table)
    else:
        await club.wait(301)
        assert "Ann ran out of time" in table.text
    assert ("Ann 1000 → **984**, Bob 1000 → **1016**" in table.text) == (cards == 5)
    assert ("It doesn't count" in table.text) == (cards == 4)


async def test_leave_asks_first_and_asks_again_if_it_has_become_a_loss(club):
    table = await club.slash(club.ann, "spit")
    await club.tap(club.ann, await club.slash(club.ann, "leave"), "Stay")
    question = await club.tap(club.ann, table, "Leave")
    await club.arrange(table, behind("spit", 5))
    await club.tap(club.ann, question, "Leave")
    assert "The game has moved on" in question.text
    assert "Leave" in table.labels[-1]


async def test_both_players_leaving_gives_one_result(club):
    table = await club.duel("spit")
    await club.arrange(table, behind("spit", 5))
    anns, bobs = [await club.tap(who, table, "Leave") for who in (club.ann, club.bob)]
    await club.tap(club.ann, anns, "Leave and lose")
    assert "That game is over" in (await club.tap(club.bob, bobs, "Leave")).text
    assert "**1016?**" in (await club.slash(club.bob, "stats")).text


@pytest.mark.parametrize("phase", list(Phase))
async def test_walking_away_in_any_phase_of_spit_ends_the_game(club, phase):
    table = await club.duel("spit")
    await club.arrange(table, spit(mine="9♥", centers="8♣ | K♣", phase=phase))
    await club.wait(181)
    assert "ran out of time" in table.text
    assert not (await club.slash(club.ann, "spit")).private


@pytest.mark.parametrize(("early", "result"), [(0.01, "Ann wins"), (-0.01, "Ann ran out of time")])
async def test_a_winning_double_click_as_the_timer_fires_gives_one_result(club, monkeypatch, early, result):
    monkeypatch.setattr(SpitePosition, "deal", lambda *_: spite(side="A♦", cards="5♦"))
    table = await club.slash(club.ann, "spite computer")
    club.env.inject_error("PATCH", "*", status=404, code=10015, times=None)  # so that the button stays there
    await club.wait(club.table(table).deadline(0) - club.clock.now() - early)
    await club.tap(club.ann, table, "side", after=0)
    club.env.backend.faults.clear()
    assert "That game is over" in (await club.tap(club.ann, table, "side", after=0.02)).text
    assert result in table.text
    record = "1 won, 0 lost, 0 tied, 0 unfinished" if early > 0 else "0 won, 0 lost, 0 tied, 1 unfinished"
    assert record in (await club.slash(club.ann, "stats")).text


@either_game
async def test_an_onlooker_gets_a_short_private_answer(club, command):
    table = await club.duel(command)
    before = table.text
    for name in ("Leave", "Spit!" if command == "spit" else "My hand"):
        answer = await club.tap(club.cat, table, name)
        assert answer.private
        assert "between **Ann** and **Bob**" in answer.text
    assert table.text == before


@pytest.mark.parametrize("button", ["tap:0123:spit", "hand:0123", "review:0123", "accept:0123", "from-2019"])
async def test_an_unknown_game_or_button_gets_a_short_private_answer(club, button):
    message = await club.slash(club.ann, "ranking")
    message.parts(1)[0]["components"][0]["custom_id"] = button
    answer = await club.tap(club.ann, message, message.labels[0][0])
    assert answer.private
    assert 10 < len(answer.text) < 100


async def test_only_the_first_five_games_a_day_between_two_people_are_rated(club):
    for number in range(7):
        loser, winner = (club.ann, club.bob) if number % 2 else (club.bob, club.ann)
        start, table = await lose(club, "spit", loser, winner)
        assert ("unrated: over 5" in start) == ("→" not in table.text) == (number >= 5)
    assert "→" in (await lose(club, "spite challenge"))[1].text
    await club.wait(24 * 3600)
    assert "→" in (await lose(club))[1].text


async def test_ranking_shares_places_pages_and_always_shows_the_callers_row(club):
    assert "Finish a rated game" in (await club.slash(club.ann, "ranking")).text
    for number in range(6):
        await lose(club, "spit", club.member(f"Loser {number}"), club.member(f"Winner {number}"))
    await lose(club)
    ranking = await club.slash(club.ann, "ranking")
    assert ranking.text.count("` 1`") == 7
    assert "` 1` Bob · **1016?** · +16" in ranking.text
    assert "` 8` Ann · **984?** · −16 ← you" in ranking.text
    await club.tap(club.ann, ranking, "Next")
    assert "Page 2 of 2" in ranking.text
    assert "Ann · **984?** · −16 ← you" in ranking.text
    copy = await club.tap(club.bob, ranking, "Previous")
    assert copy.private
    assert "Bob · **1016?** · +16 ← you" in copy.text
    await club.wait(7 * 24 * 3600)
    await club.tap(club.ann, ranking, "Previous")
    assert "Bob · **1016?** · 0" in ranking.text
    await club.tap(club.ann, ranking, "Spite & Malice")
    assert "Nobody is listed yet" in ranking.text


async def test_ranking_lists_this_server_unless_asked_for_everyone(club):
    await lose(club)
    guild = club.env.create_guild("Another")
    dan, channel = guild.add_member(club.env.create_user("Dan")), guild.create_text_channel("cards")
    assert "Nobody is listed" in (await club.slash(dan, "ranking", channel)).text
    assert "Bob" in (await club.slash(dan, "ranking", channel, scope="everyone")).text


async def test_stats_show_the_record_and_a_chart(club):
    await lose(club)
    table = await club.slash(club.ann, "spit", level="hard")
    await club.arrange(table, behind("spit", 5))
    await club.leave(club.ann, table)
    stats = await club.slash(club.bob, "stats", player=club.ann)
    for line in (
        "**980?** · place 2",
        "Streak: 2 lost",
        "Against Hard: 0 won, 1 lost",
        "Against Bob: 0 won, 1 lost",
    ):
        assert line in stats.text
    assert "from 1000 to 980" in stats.alts[0]


async def test_forget_me_erases_a_person_and_leaves_their_opponent_whole(club, tmp_path):
    zed = club.member("Zebedee")
    _, finished = await lose(club, "spit", zed)
    unfinished = await club.duel("spite challenge", zed)
    question = await club.slash(zed, "forget-me")
    assert "Zebedee" in (await club.slash(club.bob, "ranking")).text
    await club.tap(zed, question, "Forget me")
    assert "forgotten you" in question.text
    assert "Game over" in unfinished.text
    ranking = (await club.slash(club.bob, "ranking", game="spit")).text
    assert "Zebedee" not in ranking
    assert "Bob · **1016?**" in ranking
    assert "A former player" in (await club.tap(club.bob, finished, "Replay")).text
    stored = b"".join(path.read_bytes() for path in tmp_path.glob("club.db*"))
    assert b"Bob" in stored
    assert b"Zebedee" not in stored
    assert zed.id.to_bytes(8, "big") not in stored


async def test_whoever_is_ready_cannot_be_stalled_into_a_loss(club):
    table = await club.duel("spit")
    await club.arrange(table, spit(mine="5♦ " * 6 + "9♥", centers="", phase=Phase.READY))
    await club.tap(club.ann, table, "Spit!")
    await club.wait(181)
    assert "Bob ran out of time. It doesn't count." in table.text


async def test_a_late_spit_does_not_run_the_computer_out_of_time(club):
    table = await club.slash(club.ann, "spit")
    await club.arrange(table, spit(mine="5♦ " * 9 + "K♥", theirs="3♠ J♠", centers="", phase=Phase.READY))
    await club.tap(club.ann, table, "Spit!", after=179)
    await club.wait(400)
    assert "Computer wins" in table.text
