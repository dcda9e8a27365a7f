"""Every move comes in by one door, and every game by one lobby."""

import asyncio
import threading

import pytest

from bot.chat import render_queue as render_queue
from bot.chat.frame import Frame
from bot.chat.refusal import Refusal
from bot.games import GAMES
from bot.table.records import Place, Player
from bot.table.terms import Terms
from tests.diagrams import spit, spite
from tests.samples import sql
from tests.table.test_endings import behind, either_game, lose


async def test_autocomplete_lists_a_racers_cards_alike_whether_they_fit_or_not(club):
    table = await club.slash(club.ann, "spit")
    await club.arrange(table, spit(mine="5♣ | 9♥ | 2♦", centers="8♣ | K♣"))
    listed = await club.ann.autocomplete(club.channel, "play", "move", "")
    assert [choice["name"] for choice in listed] == [
        "Play 5 of clubs",
        "Play 9 of hearts",
        "Play 2 of diamonds",
    ]


async def test_a_typed_miss_locks_as_a_tapped_one_does(club):
    table = await club.slash(club.ann, "spit")
    await club.arrange(table, spit(mine="9♥ | 5♣", centers="8♣ | K♣"))
    assert "🔒" in (await club.slash(club.ann, "play", move="5c")).text
    assert "🔒" in (await club.slash(club.ann, "play", move="9h")).text
    assert not club.table(table).match.entries
    await club.slash(club.ann, "play", move="9h")
    assert len(club.table(table).match.entries) == 1


async def test_a_typed_move_waits_its_turn_behind_an_earlier_tap(club):
    table = await club.duel("spit")
    await club.arrange(table, spit(mine="5♣ 9♥", theirs="5♦ 7♦", centers="8♣ | K♣"))
    await club.tap(club.bob, table, "stock.1.0")
    typed = club._answer(await club.ann.slash(club.channel, "play", move="9h"))
    await club.wait(0.1)
    assert [entry.seat for entry in club.table(table).match.entries] == [1]
    assert "too late" in typed.text


@pytest.mark.parametrize("command", ["spit", "spite computer"])
@pytest.mark.parametrize("button", ["shuffle", "hand.9", "stock.0.x", "center.-1"])
async def test_an_unknown_board_button_is_refused_and_does_nothing(club, command, button):
    table = await club.slash(club.ann, command)
    if command != "spit":
        await club.arrange(table, spite(cards="5♦"))
    live, before = club.table(table), table.text
    answer = await club.tap_id(club.ann, table, f"tap:{live.id}:{button}")
    assert "I don't know that button" in answer.text or "Out of date" in table.text
    assert (live.match.entries, live.hinted) == ((), False)
    assert "Hint" not in table.text.replace(before, "")


@pytest.mark.parametrize(
    "button", ["start:chess", "set:owner:on", "ranking:spit:server:x:on", "leave", "forget:1"]
)
async def test_a_known_button_with_unknown_arguments_is_refused(club, button):
    answer = await club.tap_id(club.ann, await club.slash(club.ann, "help"), button)
    assert "I don't know that button" in answer.text


async def test_a_withdrawal_confirmed_after_the_challenge_was_accepted_asks_again(club):
    table = await club.slash(club.ann, "spit", opponent=club.bob)
    question = await club.slash(club.ann, "leave")
    await club.tap(club.bob, table, "Accept")
    await club.tap(club.ann, question, "Withdraw")
    assert "has been accepted. Leave this game?" in question.text
    assert "Leave" in table.labels[-1]


@either_game
async def test_a_table_changes_channel_only_when_both_players_ask(club, command):
    table, lounge = await club.duel(command), club.guild.create_text_channel("lounge")
    answer = await club.slash(club.ann, "table", lounge)
    assert answer.private
    assert (f"stays in <#{club.channel.id}>" if command == "spit" else "both use `/table`") in answer.text
    assert ("hand.0" in str(answer.ids)) == (command != "spit")
    assert "Leave" in table.labels[-1]
    assert not (await club.slash(club.bob, "table", lounge)).private
    assert "has moved" in table.text


@either_game
async def test_a_table_moved_after_its_deletion_can_be_fetched_back(club, command):
    table, hideout = await club.duel(command), club.guild.create_text_channel("hideout")
    club.env.backend.delete_message(table.channel_id, table.id)
    assert not (await club.slash(club.ann, "table", hideout)).private
    await club.slash(club.ann, "spit")
    assert not (await club.slash(club.bob, "table")).private
    assert (await club.slash(club.ann, "table", hideout)).private


async def test_the_daily_cap_outlives_forget_me_and_its_tag_goes_after_a_day(club):
    rated = []
    for _ in range(7):
        rated.append("→" in (await lose(club))[1].text)
        await club.tap(club.ann, await club.slash(club.ann, "forget-me"), "Forget me")
    assert rated == [True] * 5 + [False] * 2
    assert "→" in (await lose(club, "spit", club.cat))[1].text
    await club.wait(24 * 3600 + club.heartbeat)
    assert await sql(club.url, "SELECT * FROM results WHERE opponent_tag IS NOT NULL") == []


@either_game
async def test_a_result_that_was_stored_but_never_shown_shows_at_the_next_start(club, command, monkeypatch):
    table = await club.duel(command)
    await club.arrange(table, behind(command, 5))
    with monkeypatch.context() as killed:
        killed.setattr("bot.chat.writer.Writer.start", lambda _: None)
        await club.leave(club.ann, table)
        await club.wait(5)
    assert "Bob wins" not in table.text
    await club.restart()
    assert "Bob wins" in table.text
    await club.restart()
    assert await club.store.games.unshown() == []


@pytest.mark.parametrize("game", GAMES, ids=lambda game: game.name)
async def test_a_game_opens_from_terms_and_one_notice_tells_of_its_end(club, game):
    app, finished = club.client.app, []
    app.lobby.on_finish.append(finished.append)
    terms = Terms(game, game.default_size, 300, seed=b"chosen", origin="cup")
    players = (Player("Ann", club.ann.id), Player("Bob", club.bob.id))
    place = Place(club.guild.id, club.channel.id)
    await club.as_the_bot(app.lobby.open(terms, players, place, 0))
    table = await club.slash(club.ann, "table")
    await club.arrange(table, behind("spit" if game.pacing.computer_races else "spite", 5))
    await club.leave(club.ann, table)
    await club.wait(5)
    [record] = finished
    assert record == await club.store.games.load(record.id)
    assert (record.origin, record.seed, record.changes[1].after) == ("cup", b"chosen", 1016)


async def test_the_render_queue_takes_one_drawing_from_each_person_and_is_bounded(monkeypatch):
    monkeypatch.setattr(render_queue, "LONGEST_QUEUE", 2)
    queue, go = render_queue.RenderQueue(), threading.Event()

    async def draw(person):
        [frame] = await queue.draw(person, lambda: go.wait() and [Frame("drawn")], "en")
        return frame.text

    queued = [asyncio.create_task(draw(person)) for person in (1, 2)]
    await asyncio.sleep(0)
    for person, refusal in ((1, "still drawing your last"), (3, "a lot to draw")):
        with pytest.raises(Refusal, match=refusal):
            await draw(person)
    go.set()
    assert await asyncio.gather(*queued) == ["drawn", "drawn"]
    assert await draw(1) == "drawn"
