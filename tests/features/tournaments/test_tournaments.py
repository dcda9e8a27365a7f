"""A tournament as its players see it, from the sign-up to the champion."""

import discord

from bot.chat.route import Fault, Undelivered
from bot.chat.transport import Channel
from bot.features.contests import match
from bot.features.contests.ready_check import RACE_TIME
from bot.features.tournaments.requests import Tournaments
from bot.table.terms import Terms
from bot.table.turn_clocks import Hold
from tests.features.contests import both_move, pass_time, with_button
from tests.features.tournaments.steps import READY_TIME, begin, calls, heartbeat, sign_up, started
from tests.samples import sql

DAY = 24 * 3600


async def stored_games(club):
    return await sql(club.url, "SELECT origin FROM games")


async def test_a_tournament_runs_itself_to_a_champion(club):
    board = await started(club)
    assert board.alts
    (call,) = calls(club)
    assert sorted(call.pinged) == [club.bob.id, club.cat.id]
    assert str(call.id) in board.text
    assert str(call.id) in (await club.slash(club.cat, "games")).text
    assert "isn't your match" in (await club.tap(club.ann, call, "Ready")).text
    await begin(club, call, club.bob, club.cat)
    asked = await club.leave(club.bob, call)
    assert "forfeit the match" in asked
    assert "won't count" not in asked
    assert "**Cat** goes through" in call.text
    await pass_time(club, 6)
    assert "~~Bob~~" in board.text
    (final,) = calls(club)
    await both_move(club, club.table(await begin(club, final, club.ann, club.cat)))
    await club.leave(club.ann, final)
    await pass_time(club, 6)
    assert "**Cat** is the champion" in board.text
    assert (board.rows, club.public_messages()[-1].pinged) == ([], [club.cat.id])
    assert "1 tournament won" in (await club.slash(club.cat, "stats")).text
    assert await sql(club.url, "SELECT * FROM tournaments") == []
    assert club.client.app.part(Tournaments).by_id == {}

    assert await club.tap(club.cat, final, "Review")
    challenge = await club.tap_id(club.cat, final, final.button_id("Review").replace("review", "rematch"))
    await club.tap(club.ann, challenge, "Accept")
    assert club.table(challenge).record.origin is None


async def test_the_sign_up_refuses_with_the_reason(club):
    async def refusal(**options):
        return (await club.slash(club.bob, "tournament", **options)).text

    assert "pace" in await refusal(game="spit", pace="daily")
    assert "100–3000" in await refusal(game="spit", size=16)
    assert "10, 15, 20" in await refusal(game="spite", size=0)
    board = await sign_up(club)
    assert "one at a time" in await refusal(game="spite")
    assert "already joined" in (await club.tap(club.bob, board, "Join")).text
    for button in ("Start", "Cancel"):
        assert "organiser" in (await club.tap(club.bob, board, button)).text
    await club.tap(club.bob, board, "Withdraw")
    assert "Ann, Cat" in board.text
    assert "at least 3" in (await club.tap(club.mod, board, "Start")).text
    join = board.button_id("Join")
    await club.wait(DAY)
    await pass_time(club, 6)
    assert "expired" in board.text
    assert "is over" in (await club.tap_id(club.bob, board, join)).text
    assert (await sign_up(club)).id != board.id


async def test_a_moderator_cancels_and_games_go_on_as_ordinary_ones(club):
    board = await started(club, 4)
    playing, waiting = calls(club)
    await begin(club, playing, club.ann, club.dan)
    await club.tap(club.mod, await club.tap(club.mod, board, "Cancel"), "stop")
    assert "cancelled" in board.text
    assert "cancelled" in waiting.text
    assert "forfeit" not in await club.leave(club.ann, playing)
    await club.tap(club.dan, await club.tap(club.ann, playing, "Rematch"), "Accept")


async def test_no_shows_forfeit_and_a_burst_of_results_is_one_edit(club):
    board = await started(club, 4)
    first, second = calls(club)
    await club.tap(club.dan, first, "Ready")
    await club.wait(READY_TIME - 15)
    assert len(calls(club)) == 2
    before = len(club.env.http_requests)
    await pass_time(club, 16, step=1)
    assert "**Dan** wins the match" in first.text
    assert "both are out" in second.text
    assert "**Dan** is the champion" in board.text
    assert len([each for each in club.env.http_requests[before:] if "bracket.png" in repr(each)]) == 1


async def test_a_racer_is_given_time_to_finish_but_not_for_ever(club):
    await started(club)
    (call,) = calls(club)
    await club.tap(club.bob, call, "Ready")
    race = club.table(await club.slash(club.cat, "spit"))
    club._as_the_bot(race.hold, Hold.LESSON)  # so that it goes on without a move
    await pass_time(club, READY_TIME + RACE_TIME - 60, step=60)
    assert "**Cat** is finishing a race" in call.text
    await pass_time(club, 300, step=60)
    assert "**Bob** wins the match" in call.text


async def test_a_match_waits_for_a_race_begun_after_ready_and_for_no_other_game(club):
    await started(club)
    (call,) = calls(club)
    await club.duel("spite challenge", club.bob, club.cat)
    await club.tap(club.bob, call, "Ready")
    race = await club.slash(club.bob, "spit")
    await club.tap(club.cat, call, "Ready")
    assert "**Bob** is finishing a race" in call.text
    await club.leave(club.bob, race)
    await pass_time(club, 6)
    assert club.table(call).record.origin


async def test_leaving_between_matches_asks_first(club):
    board = await started(club)
    question = await club.slash(club.ann, "leave")
    assert "forfeit" in question.text
    await club.tap(club.ann, question, "forfeit")
    assert "You're out" in (await club.tap(club.ann, board, "Leave")).text
    question = await club.tap(club.bob, board, "Leave")
    table = await begin(club, calls(club)[0], club.bob, club.cat)
    assert "Leave this game?" in (await club.tap(club.bob, question, "forfeit")).text
    await club.leave(club.bob, table)
    await pass_time(club, 6)
    assert "**Cat** is the champion" in board.text


async def test_a_daily_match_starts_at_once_and_running_out_of_time_forfeits(club):
    board = await started(club, game="spite", pace="daily")
    (table,) = with_button(club, "hand:")
    assert club.table(table).record.time_limit == DAY
    for _ in range(2):
        await club.wait(DAY + 1)
        await pass_time(club, 8)
    assert "is the champion" in board.text
    assert len(await stored_games(club)) == 2


async def test_downtime_forfeits_nobody_and_makes_no_match_twice(club):
    board = await started(club, 4)
    playing, waiting = calls(club)
    await begin(club, playing, club.ann, club.dan)
    await club.tap(club.bob, waiting, "Ready")
    await club.wait(READY_TIME / 2)
    await club.restart(down_for=DAY)
    await pass_time(club, READY_TIME - 30, step=30)
    (again,) = calls(club)
    assert again.id != waiting.id
    assert club.cat.id in again.pinged
    await begin(club, again, club.cat)
    assert len(await stored_games(club)) == 2
    assert "forfeit" in (await club.tap(club.ann, playing, "Leave")).text
    assert "~~" not in board.text


async def test_a_lost_connection_stops_the_time_to_get_ready(club):
    await started(club)
    club.client.app.outages.disconnected(0)
    await pass_time(club, 2 * READY_TIME, step=60)
    await club.as_the_bot(club.client.on_shard_resumed(0))
    await pass_time(club, READY_TIME - 60, step=60)
    await begin(club, calls(club)[0], club.bob, club.cat)


async def test_deleted_messages_are_posted_again(club):
    board = await started(club)
    for doomed in (board, *calls(club)):
        club.env.backend.delete_message(doomed.channel_id, doomed.id)
    await pass_time(club, READY_TIME + 20, step=10)
    (board,), (call,) = with_button(club, "tournament:"), calls(club)
    assert board.alts
    game = club.table(await begin(club, call, club.bob, club.cat))
    club.env.backend.delete_message(call.channel_id, call.id)
    await club.tap(club.bob, board, "My match")
    await pass_time(club, 6)
    (table,) = with_button(club, "leave:")
    assert club.table(table) is game
    assert str(table.id) in board.text


async def test_a_deleted_channel_ends_its_tournament(club):
    await started(club)
    club.env.backend.delete_channel(club.channel.id)
    await pass_time(club, READY_TIME + 40, step=10)
    assert await sql(club.url, "SELECT id FROM tournaments UNION SELECT game FROM titles") == []


async def test_a_barred_entrant_and_a_forgotten_one_forfeit(club):
    board = await started(club, 4)
    table, call = calls(club)
    await begin(club, table, club.ann, club.dan)
    await club.tap(club.mod, await club.slash(club.mod, "club bar", member=club.dan), "Bar")
    await club.tap(club.bob, await club.slash(club.bob, "forget-me"), "Forget me")
    await pass_time(club, 8)
    assert await sql(club.url, "SELECT counts FROM games") == [(False,)]
    assert "Bob" not in board.text
    assert str(club.bob.id) not in call.text
    (final,) = calls(club)
    assert sorted(final.pinged) == [club.ann.id, club.cat.id]


async def test_a_match_gets_a_thread_and_goes_on_if_that_is_deleted(club):
    await club.set_up(threads=True)
    board = await started(club, game="spite")
    (line,) = calls(club)
    for who in (club.bob, club.cat):
        await club.tap(who, line, "Ready")
    (game,) = club.client.app.lobby.tables.values()
    assert game.record.place.channel_id == line.id
    club.env.backend.delete_channel(line.id)
    await club.wait(1)
    await heartbeat(club)
    await pass_time(club, 6)
    assert game.record.place.own_thread
    assert game.record.place.channel_id != line.id
    assert not game.state.clocks.holds
    assert str(game.record.message_id) in board.text


async def test_a_game_stored_just_before_a_kill_is_shown_and_not_made_again(club):
    await started(club, game="spite")
    (call,) = calls(club)
    app = club.client.app
    (cup,) = await club.store.tournaments.ours()
    terms = Terms(app.games["spite"], 10, 300, origin=cup.origin(cup.fixtures[0]))
    game = await club.as_the_bot(app.lobby.open(terms, cup.players(3), cup.place, 0))
    await club.restart()
    await pass_time(club, 4)
    assert club.table(call).id == game.id
    assert len(await stored_games(club)) == 1


async def test_matches_wait_while_the_bot_may_not_post(club):
    board = await sign_up(club)
    await club.tap(club.ann, board, "Start", after=1)
    await pass_time(club, 4)
    (call,) = calls(club)
    table = await begin(club, call, club.bob, club.cat)
    club.env.inject_error("POST", f"/channels/{club.channel.id}/messages", status=403, code=50013, times=4)
    await club.leave(club.bob, table)
    await pass_time(club, 10)
    assert "can't send messages" in board.text
    await pass_time(club, 100, step=10)
    assert len(calls(club)) == 1
    assert "can't send messages" not in board.text


async def test_a_server_decides_who_opens_them_and_hears_of_the_champion(club):
    news = club.guild.create_text_channel("news")
    await club.set_up(only_moderators_start_tournaments=True, announcements=news.id)
    assert "only moderators" in (await club.slash(club.ann, "tournament", game="spit")).text
    board = await club.slash(club.mod, "tournament", game="spit")
    for who in (club.ann, club.bob, club.cat):
        await club.tap(who, board, "Join")
    await club.tap(club.mod, board, "Start")
    guild = club.client.get_guild(club.guild.id)
    guild.features, guild.preferred_locale = ["COMMUNITY"], discord.Locale.german
    await pass_time(club, READY_TIME + 60, step=30)
    (announcement,) = club.public_messages(news)
    assert "Turnier" in announcement.text
    assert str(club.ann.id) in announcement.text


async def test_a_match_that_never_gets_a_result_is_played_again_slowly_and_not_for_ever(club, monkeypatch):
    monkeypatch.setattr(match, "MOST_ATTEMPTS", 4)
    board = await started(club, game="spite", pace="daily")
    tables = club.client.app.lobby.tables
    for attempt in range(1, 5):
        if attempt > match.QUICK_ATTEMPTS:
            assert not tables
            await club.wait(match.SLOW_ATTEMPT)
        (table,) = tables.values()
        club._as_the_bot(table.abandon)
        await pass_time(club, 6)
    assert "cancelled" in board.text


async def test_the_sizes_offered_are_the_chosen_games(club):
    for game, typed, sizes in (
        ("spite", "", [10, 15, 20]),
        ("spit", "", [100, 400, 1500, 3000]),
        ("spit", "250", [250]),
    ):
        offered = await club.ann.autocomplete(club.channel, "tournament", "size", typed, game=game)
        assert [each["value"] for each in offered] == sizes


async def test_the_champion_is_announced_after_a_wait_that_discord_asks_for(club, monkeypatch):
    board, send = await started(club, game="spite"), Channel.send

    async def blocked_once(*_, **__):
        monkeypatch.setattr(Channel, "send", send)
        raise Undelivered(Fault.BLOCKED)

    monkeypatch.setattr(Channel, "send", blocked_once)
    for who in (club.ann, club.bob):
        await club.leave(who, board)
    await pass_time(club, 20)
    assert Channel.send is send
    assert ["has won" in each.text for each in club.public_messages()].count(True) == 1


async def test_the_boards_link_follows_a_table_that_moves(club):
    board = await started(club, game="spite")
    (call,) = calls(club)
    game = club.table(await begin(club, call, club.bob, club.cat))
    await pass_time(club, 8)
    await club.slash(club.bob, "table")
    assert game.record.message_id != call.id
    await heartbeat(club)
    await pass_time(club, 6)
    assert str(game.record.message_id) in board.text
