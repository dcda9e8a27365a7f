"""A tournament's results must be earned, and what it says of them must be true."""

import asyncio

import pytest

from bot.features.contests.match import PAUSE_TIME
from tests.features.contests import both_move, pass_time, with_button
from tests.features.tournaments.steps import begin, calls, sign_up, started
from tests.samples import sql


async def bar(club, member):
    """Gives what the moderator is told."""
    question = await club.slash(club.mod, "club bar", member=member)
    await club.tap(club.mod, question, "Bar")
    await pass_time(club, 6)
    return question.text


@pytest.mark.parametrize("moves", [False, True])
async def test_a_title_needs_a_won_game_in_which_both_moved(club, moves):
    board = await started(club)
    table = await begin(club, calls(club)[0], club.bob, club.cat)
    await club.leave(club.ann, board)
    if moves:
        await both_move(club, club.table(table))
    await club.leave(club.bob, table)
    await pass_time(club, 6)
    assert "**Cat** is the champion" in table.text  # though it was only a semi-final
    assert ("isn't a title" in board.text) == ("isn't a title" in club.public_messages()[-1].text) != moves
    champions = await club.slash(club.ann, "ranking", game="spit", scope="champions")
    assert ("Tournament · **Cat**" in champions.text) == moves


async def test_nobody_still_in_can_cancel_it_or_bar_a_rival(club):
    club.people[club.dan.id] = club.mod
    board = await sign_up(club, 4)
    early = await club.tap(club.ann, board, "Cancel")
    await club.tap(club.ann, board, "Start")
    await pass_time(club, 8)
    for refusal in (await club.tap(club.ann, early, "stop"), await club.tap(club.mod, board, "Cancel")):
        assert "still in" in refusal.text
    for rival in (club.ann, club.bob):
        assert "both compete" in (await club.slash(club.mod, "club bar", member=rival)).text
    await club.leave(club.mod, board)
    assert "**Cat** wins their match" in await bar(club, club.bob)
    assert "~~Bob~~ (removed by a moderator)" in board.text
    assert "~~Mod~~ (forfeit)" in board.text
    assert any("a moderator removed their opponent" in each.text for each in club.public_messages())


@pytest.mark.parametrize("idle", ["from the start", "after some moves"])
async def test_two_idle_racers_are_both_out(club, idle):
    board = await started(club)
    table = await begin(club, calls(club)[0], club.bob, club.cat)
    if idle == "after some moves":
        await club.wait(20)
        await both_move(club, club.table(table))
        assert all(club.table(table).record.running)
    await pass_time(club, 200, step=20)
    assert "Both ran out of time." in table.text
    assert "both are out" in table.text
    assert "**Ann** is the champion" in board.text


async def test_a_racer_who_said_ready_late_is_not_idle(club):
    await started(club)
    table = await begin(club, calls(club)[0], club.bob, club.cat)
    await club.tap(club.bob, table, "spit", after=160)
    await pass_time(club, 40, step=10)
    assert "**Bob** goes through" in table.text


@pytest.mark.parametrize(("back", "result"), [(["cat"], "**Cat** goes through"), ([], "both are out")])
async def test_a_paused_race_is_treated_like_ready(club, back, result):
    await started(club)
    table = await begin(club, calls(club)[0], club.bob, club.cat)
    await both_move(club, club.table(table))
    await club.restart(down_for=3600)
    ping = club.public_messages()[-1]
    assert ("or you forfeit" in ping.text, sorted(ping.pinged)) == (True, [club.bob.id, club.cat.id])
    await pass_time(club, PAUSE_TIME - 60, step=60)
    for name in back:
        await club.tap(getattr(club, name), table, "stock.1.0")
    assert "Leave" in table.labels[-1]
    await pass_time(club, 80, step=10)
    assert result in table.text
    assert await sql(club.url, "SELECT counts FROM games") == [(False,)]


async def test_a_member_has_two_sign_ups_which_a_deleted_channel_or_a_bar_frees(club):
    async def opened(channel):
        return await club.slash(club.ann, "tournament", channel, game="spit")

    first, second, thread = club.guild.create_text_channel("one"), club.channel, await club.thread()
    for channel in (first, thread):
        await opened(channel)
    for doomed, free in ((first, second), (thread, club.guild.create_text_channel("three"))):
        assert "already have 2 sign-ups" in (await opened(free)).text
        club.env.backend.delete_channel(doomed.id)
        await pass_time(club, 6)
        board = await opened(free)
        assert "Join" in board.labels[0]
    assert (await bar(club, club.ann)).count("is cancelled") == 2
    assert "cancelled" in board.text
    assert await sql(club.url, "SELECT id FROM tournaments") == []


async def test_a_sign_up_pings_the_role_and_obeys_later_game_channels(club):
    role, other = club.guild.create_role("Players", mentionable=True), club.guild.create_text_channel("other")
    await club.set_up(seat_role=role.id)
    board = await sign_up(club)
    assert f"<@&{role.id}>" in club.public_messages()[-1].stored.content
    await club.set_up(game_channels=(other.id,))
    for who, button in ((club.dan, "Join"), (club.ann, "Start")):
        assert f"<#{other.id}>" in (await club.tap(who, board, button)).text
    await club.slash(club.ann, "tournament", other, game="spit")
    assert len(club.public_messages(other)) == 1  # the role was pinged a moment ago


async def test_each_entrant_is_told_where_they_stand(club):
    board = await started(club)
    assert "Ann** has a bye" in board.text
    assert "starts it" not in board.text
    for answer in (await club.slash(club.ann, "games"), await club.tap(club.ann, board, "My match")):
        assert "You have a bye" in answer.text
    assert (await club.tap(club.bob, board, "My match")).labels == [["Go to Ready"]]
    assert "[table]" not in board.text
    table = await begin(club, calls(club)[0], club.bob, club.cat)
    assert (await club.tap(club.bob, board, "My match")).labels == [["Go to the table"]]
    await club.leave(club.bob, table)
    assert "You're out" in (await club.tap(club.bob, board, "My match")).text
    assert "aren't in" in (await club.tap(club.dan, board, "My match")).text


async def test_a_finished_match_looks_the_same_after_a_late_tap_and_a_restart(club):
    await started(club)
    table = await begin(club, calls(club)[0], club.bob, club.cat)
    late = table.button_id("spit")
    await club.leave(club.bob, table)
    before = table.text, table.rows
    assert ("goes through" in table.text, table.labels[-1][0]) == (True, "Tournament")
    for _ in range(2):
        await club.tap_id(club.cat, table, late)
        await pass_time(club, 4)
        assert (table.text, table.rows) == before
        await club.restart()


async def test_someone_forgotten_as_their_opponents_ready_lands_is_stored_nowhere(club):
    await started(club)
    (call,), forgotten = calls(club), asyncio.Event()

    async def slow(*_):
        return await club.env.external_wait(forgotten.wait(), reason="the game is about to be stored")

    club.client.app.lobby.may_be_rated.append(slow)
    question = await club.slash(club.bob, "forget-me")
    for who in (club.bob, club.cat):
        await club.tap(who, call, "Ready")
    await club.tap(club.bob, question, "Forget me")
    forgotten.set()
    await pass_time(club, 6)
    tables = await sql(club.url, "SELECT name FROM sqlite_master WHERE type = 'table'")
    kept = str([tuple(row) for (name,) in tables for row in await sql(club.url, f"SELECT * FROM {name}")])
    assert ("Cat" in kept, "Bob" in kept, str(club.bob.id) in kept) == (True, False, False)
    assert not with_button(club, "leave:")


async def test_a_forfeited_match_shows_its_winner_though_ratings_stay(club):
    await started(club)
    table = await begin(club, calls(club)[0], club.bob, club.cat)
    await club.leave(club.bob, table)
    assert "Cat wins!\nBob left. Ratings stay as they are." in table.text
    assert table.alts[0].startswith("Game over. Cat wins.")
    assert "**Cat** · Spit · lost\n" in (await club.slash(club.bob, "games")).text
    assert "**Bob** · Spit · 🏆 won\n" in (await club.slash(club.cat, "games")).text
    assert await sql(club.url, "SELECT * FROM ratings WHERE games > 0") == []
