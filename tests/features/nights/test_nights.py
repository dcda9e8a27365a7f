"""A game night as its players see it."""

import pytest

from bot.features.nights.requests import Nights
from tests.features.contests import both_move, pass_time, with_button
from tests.features.threads.test_threads import table_under
from tests.samples import sql
from tests.table.test_endings import behind

WEEK = 7 * 24 * 3600


@pytest.fixture
async def club(club):
    club.mod = club.moderator("Mod")
    return club


def stored(club):
    (runner,) = club.client.app.part(Nights).by_id.values()
    return runner.contest


async def go_to(club, moment):
    await club.wait(max(moment - club.clock.now(), 0))
    await pass_time(club, 8)


def calls(club):
    return with_button(club, "night-ready:")


async def begun(club, *people, **options):
    board = await club.slash(club.ann, "night", game="spite", minutes=30, **options)
    for who in people:
        await club.tap(who, board, "Join")
    await go_to(club, stored(club).starts_at)
    return board


async def playing(club, *pair):
    (call,) = calls(club)
    assert sorted(call.pinged) == sorted(each.id for each in pair)
    for who in pair:
        await club.tap(who, call, "Ready")
    await both_move(club, club.table(call))
    await pass_time(club, 6)
    return call


async def status(club, who):
    return (await club.slash(who, "games")).text


async def test_a_night_runs_itself_to_a_title(club):
    news = club.guild.create_text_channel("news")
    await club.set_up(announcements=news.id)
    board = await begun(club, club.ann, club.bob, club.cat)
    assert "You are called" in await status(club, club.ann)
    table = await playing(club, club.ann, club.bob)
    assert club.table(table).record.size == 10
    assert all(part in board.text for part in ("🃏 Ann", "⏳ Cat", "It ends <t:", f"/{table.id}>"))
    assert "You are playing **Bob**" in await status(club, club.ann)
    assert "You are waiting" in await status(club, club.cat)
    assert "**is a loss**" in await club.leave(club.ann, table)
    assert "**Bob** scores 2 points.\n⏳ I'll ping you both" in table.text
    assert "Bob wins!\nAnn left. Ratings stay as they are." in table.text
    assert table.alts[0].startswith("Game over. Bob wins.")
    await club.restart(down_for=stored(club).ends_at - club.clock.now() - 40)
    await pass_time(club, 4)

    last = await playing(club, club.cat, club.ann)  # Ann is nearer in points
    await go_to(club, stored(club).ends_at)
    assert ("Time is up" in board.text, board.labels) == (True, [["Cancel"]])
    await club.leave(club.ann, last)
    await pass_time(club, 6)
    assert "🥇 **Bob**, **Cat** · 2 points · 1 game\n🥉 **Ann** · 0 points · 2 games" in board.text
    assert (board.rows, calls(club)) == ([], [])
    assert sorted(club.public_messages()[-1].pinged) == [club.bob.id, club.cat.id]
    (announcement,) = club.public_messages(news)
    assert ("share the win" in announcement.text, announcement.pinged) == (True, [])
    assert "1 game night won" in (await club.slash(club.cat, "stats")).text
    assert await sql(club.url, "SELECT * FROM nights") == []

    async def champions():
        return (await club.slash(club.ann, "ranking", game="spite", scope="champions")).text

    assert "Game night · **Bob**, **Cat**" in await champions()
    await club.tap(club.bob, await club.slash(club.bob, "forget-me"), "Forget me")
    await club.tap(club.mod, await club.slash(club.mod, "club bar", member=club.cat), "Bar")
    assert "Nobody has won" in await champions()


async def test_whoever_is_not_ready_sits_out_and_can_come_back(club):
    board = await begun(club, club.ann, club.bob)
    (call,) = calls(club)
    await club.tap(club.ann, call, "Ready")
    await pass_time(club, 64, step=4)
    assert "**Bob** sits out" in call.text
    assert all(part in board.text for part in ("⏳ Ann · **0** · 0", "💤 Bob · **0** · 0"))
    assert "sitting out" in await status(club, club.bob)
    assert "You are" in (await club.tap(club.bob, call, "Join")).text
    await pass_time(club, 4)
    table = await playing(club, club.ann, club.bob)
    assert "After that you sit out" in (await club.tap(club.bob, board, "Sit out")).text
    await club.leave(club.ann, table)
    assert "**Bob** sits out" in table.text
    await club.tap(club.ann, question := await club.slash(club.ann, "leave"), "Sit out")
    await pass_time(club, 80, step=10)
    assert "sitting out" in question.text
    assert ("💤 Bob · **2** · 1" in board.text, calls(club)) == (True, [])


async def test_the_role_and_the_entrants_are_pinged_once_ten_minutes_before(club):
    role = club.guild.create_role("Players", mentionable=True)
    await club.set_up(seat_role=role.id)
    start = round(club.clock.now()) + 3600
    await club.tap(club.bob, await club.slash(club.ann, "night", game="spit", time=f"<t:{start}>"), "Join")
    await go_to(club, start - 620)
    assert len(club.public_messages()) == 1
    await club.store.clubs.claim_role_ping(club.guild.id, club.clock.now())  # as an open seat does
    await go_to(club, start - 600)
    await club.restart()
    await pass_time(club, 4)
    _, reminder = club.public_messages()
    assert (f"<@&{role.id}>" in reminder.stored.content, reminder.pinged) == (True, [club.bob.id])
    await club.slash(club.cat, "night", game="spite")
    assert len(club.public_messages()) == 3  # one at short notice doesn't ping the role again


@pytest.mark.parametrize(("minutes_left", "begins"), [(11, True), (9, False)])
async def test_a_night_missed_by_an_outage_begins_late_or_is_skipped(club, minutes_left, begins):
    board = await club.slash(club.ann, "night", game="spit")
    for who in (club.ann, club.bob):
        await club.tap(who, board, "Join")
    await club.restart(down_for=stored(club).ends_at - 60 * minutes_left - club.clock.now())
    await pass_time(club, 8)
    assert bool(calls(club)) == begins != ("was skipped" in board.text)


async def test_a_series_posts_each_weeks_board_and_stops_after_three_with_no_game(club):
    board = await begun(club, weekly=True, time_zone="UTC")
    first = stored(club).starts_at
    for week in range(3):
        assert stored(club).starts_at == pytest.approx(first + week * WEEK)
        (board,) = with_button(club, "night:")
        await go_to(club, stored(club).starts_at)
        await go_to(club, stored(club).ends_at)
        assert ("series has stopped" in board.text) == (week == 2)
    assert await sql(club.url, "SELECT * FROM nights") == []


async def test_an_organiser_who_is_forgotten_as_a_night_ends_is_not_in_next_weeks(club, monkeypatch):
    await begun(club, weekly=True, time_zone="UTC")
    rows = club.client.app.part(Nights).stored
    remove = rows.remove

    async def forget_and_remove(*args):
        await club.client.app.people.forget(club.ann.id, club.clock.now())
        return await remove(*args)

    monkeypatch.setattr(rows, "remove", forget_and_remove)
    await go_to(club, stored(club).ends_at)
    [(kept,)] = await sql(club.url, "SELECT state FROM nights")
    assert ("sign_up" in kept, str(club.ann.id) in kept) == (True, False)


async def test_a_series_ends_with_the_night_at_which_its_organiser_is_barred(club):
    await begun(club, weekly=True, time_zone="UTC")
    await club.tap(club.mod, question := await club.slash(club.mod, "club bar", member=club.ann), "Bar")
    assert f"Their series in <#{club.channel.id}> ends after tonight." in question.text
    await go_to(club, stored(club).ends_at)
    await pass_time(club, 10)
    assert await sql(club.url, "SELECT * FROM nights") == []


async def test_one_night_or_the_series_can_be_cancelled(club):
    board = await begun(club, club.bob, club.cat, weekly=True, time_zone="UTC")
    table = await playing(club, club.bob, club.cat)
    assert "organiser" in (await club.tap(club.bob, board, "Cancel")).text
    await club.tap(club.ann, await club.tap(club.ann, board, "Cancel"), "Cancel this night")
    await pass_time(club, 6)
    assert "cancelled" in board.text
    await club.leave(club.bob, table)
    assert "Rematch" in table.labels[-1]
    following = with_button(club, "night:")[-1]
    await club.tap(club.mod, await club.tap(club.mod, following, "Cancel"), "Cancel the series")
    await pass_time(club, 6)
    assert await sql(club.url, "SELECT * FROM nights") == []


async def test_nobody_who_has_played_for_the_title_can_cancel_the_night(club):
    board = await begun(club, club.ann, club.bob, club.cat)
    asked_earlier = await club.tap(club.ann, board, "Cancel")
    for pair in ((club.ann, club.bob), (club.ann, club.cat)):
        await club.leave(club.ann, await playing(club, *pair))
        await pass_time(club, 4)
    assert "can't cancel" in (await club.tap(club.ann, board, "Cancel")).text
    assert "can't cancel" in (await club.tap(club.ann, asked_earlier, "Cancel this night")).text
    await club.tap(club.mod, await club.tap(club.mod, board, "Cancel"), "Cancel this night")
    assert "cancelled" in board.text


async def test_the_barred_and_the_forgotten_leave_the_night(club):
    board = await begun(club, club.bob, club.cat, club.ann)
    table = await playing(club, club.bob, club.cat)
    await club.tap(club.mod, told := await club.slash(club.mod, "club bar", member=club.bob), "Bar")
    assert "out of the Spite & Malice night" in told.text
    assert "barred you" in (await club.tap(club.bob, board, "Join")).text
    await pass_time(club, 6)
    assert "doesn't count" in table.text
    await playing(club, club.ann, club.cat)
    await club.tap(club.ann, await club.slash(club.ann, "forget-me"), "Forget me")
    await pass_time(club, 6)
    assert ("Cat · **2**" in board.text, "Bob" in board.text, "Ann" in board.text) == (True, False, False)
    [(kept,)] = await sql(club.url, "SELECT state FROM nights")
    assert ("Ann" in kept, str(club.ann.id) in kept) == (False, False)


async def test_a_night_outside_the_game_channels_takes_nobody_and_is_cancelled(club):
    board = await club.slash(club.ann, "night", game="spit", time=f"<t:{club.clock.now() + 3600:.0f}>")
    await club.set_up(game_channels=(club.guild.create_text_channel("other").id,))
    assert "games are played in" in (await club.tap(club.bob, board, "Join")).text
    await go_to(club, stored(club).starts_at - 600)
    assert "cancelled" in board.text


async def test_restarts_in_a_call_and_in_a_race_cost_nobody_who_comes_back(club):
    board = await club.slash(club.ann, "night", game="spit")
    for who in (club.ann, club.bob):
        await club.tap(who, board, "Join")
    await go_to(club, stored(club).starts_at)
    await club.tap(club.ann, calls(club)[0], "Ready")
    await club.restart(down_for=120)
    await pass_time(club, 40)
    (table,) = calls(club)
    assert "**Ann** is ready" in table.text
    await club.tap(club.bob, table, "Ready")
    await both_move(club, club.table(table))
    await club.restart(down_for=120)
    await pass_time(club, 4)
    assert "your race is paused" in club.public_messages()[-1].text
    await club.tap(club.bob, table, "Spit!")
    await pass_time(club, 320, step=10)
    assert "**Bob** scores 2 points" in table.text


@pytest.mark.parametrize("way", ["forget-me", "bar"])
async def test_whoever_is_called_to_someone_who_goes_gets_the_next_opponent(club, way):
    await begun(club, club.ann, club.bob, club.cat)
    (call,) = calls(club)
    if way == "bar":
        await club.tap(club.mod, await club.slash(club.mod, "club bar", member=club.bob), "Bar")
    else:
        await club.tap(club.bob, await club.slash(club.bob, "forget-me"), "Forget me")
    await pass_time(club, 6)
    assert "won't be played.\n⏳ **Ann** will be pinged" in call.text
    await playing(club, club.ann, club.cat)


async def test_the_line_of_a_games_thread_tells_what_it_scored(club):
    await club.set_up(threads=True)
    await begun(club, club.ann, club.bob)
    (line,) = calls(club)
    for who in (club.ann, club.bob):
        await club.tap(who, line, "Ready")
    await pass_time(club, 4)
    table = table_under(club, line)
    await both_move(club, club.table(table))
    await club.leave(club.ann, table)
    assert ("**Bob** scores 2 points" in line.text, "counting" in line.text) == (True, False)


async def test_a_race_against_the_computer_while_waiting_stands_still_once_the_game_begins(club):
    board = await begun(club, club.ann)
    meanwhile = await club.slash(club.ann, "spit")
    await club.arrange(meanwhile, behind("spit", 5))
    await club.tap(club.bob, board, "Join")
    await pass_time(club, 4)
    await playing(club, club.ann, club.bob)
    await pass_time(club, 200, step=20)
    assert "**Paused:** another game began" in meanwhile.text
