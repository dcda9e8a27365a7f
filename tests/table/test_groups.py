"""A group's game goes on whoever is late, leaves or is erased."""

import pytest

from bot.table.records import Attendance
from tests.group import Group, cards
from tests.players import is_over
from tests.samples import sql


@pytest.fixture
async def group(club):
    group = await Group.begun(club, club.ann, club.bob, club.cat, seats=3, side_pile=20)
    await group.play(until=lambda: awaits(group, club.ann))
    return group


def awaits(group, who):
    return group.table.state.awaits(group.seat(who))


def pings(club, who):
    return [each for each in club.public_messages()[1:] if who.id in each.pinged]


async def run_out(group, who):
    """The others play until it is that person's turn, and its time runs out."""
    await group.play(*(each for each in group.people if each is not who), until=lambda: awaits(group, who))
    await group.club.wait(group.table.deadline(group.seat(who)) - group.club.clock.now() + 0.1)


async def test_the_computer_finishes_a_late_turn_then_keeps_the_seat_until_one_tap(club, group):
    panel, moves = group.panel(club.ann), len(group.table.match.entries)
    await club.wait(100)
    assert "your move in Spite & Malice. Time" in pings(club, club.ann)[0].text
    await run_out(group, club.ann)
    assert "Computer plays for Ann" in group.screen.text
    assert "finishes this turn" in panel.text
    await club.tap(club.ann, panel, "drop", after=0)
    assert len(group.table.match.entries) == moves
    await club.wait(20)
    assert "Time ran out for Ann" in group.screen.text
    assert "I'm back" not in group.screen.labels[-1]

    await run_out(group, club.ann)
    await club.restart()
    turn = group.table.view(None).turn
    await club.wait(20)
    assert group.table.view(None).turn == turn + 1
    assert "Computer plays for Ann" in group.screen.text
    assert "the computer has your seat" in (await club.slash(club.ann, "games")).text
    [call] = pings(club, club.ann)
    assert "I'm back" not in (await club.tap(club.ann, call, "I'm back")).labels[-1]
    assert "Computer plays" not in group.screen.text
    assert group.table.kept == []


@pytest.mark.parametrize("leaves", [True, False])
async def test_the_call_to_come_back_goes_when_that_is_no_longer_possible(club, group, leaves):
    await run_out(group, club.ann)
    await run_out(group, club.ann)
    await club.wait(1)
    assert ["I'm back"] in pings(club, club.ann)[-1].labels
    if leaves:
        await club.leave(club.ann, group.screen)
    else:
        await group.arrange(club.bob, own=cards(side="A♠"))
        await club.tap(club.bob, group.panel(club.bob), "side")
        assert is_over(group.screen)
    await club.wait(1)
    assert not any(["I'm back"] in each.labels for each in pings(club, club.ann))


async def test_a_turn_played_in_time_forgives_the_one_before(club, group):
    await run_out(group, club.ann)
    await group.play(club.bob, club.cat, until=lambda: awaits(group, club.ann))
    await group.play(club.ann, until=lambda: not awaits(group, club.ann))
    await run_out(group, club.ann)
    assert group.table.record.players[group.seat(club.ann)].attendance is Attendance.LATE


@pytest.mark.parametrize("returns", [True, False])
async def test_with_everyone_away_the_game_waits_an_hour(club, returns):
    group = await Group.begun(club, club.ann, seats=3)
    await run_out(group, club.ann)
    await run_out(group, club.ann)
    log = group.table.record.log
    await club.wait(3500)
    assert group.table.record.log == log
    if returns:
        await club.tap(club.ann, group.screen, "I'm back")
    await club.wait(110)
    assert ("Your turn" if returns else "It doesn't count") in group.screen.text


async def test_once_everyone_is_away_no_ping_says_that_time_is_running_out(club):
    group = await Group.begun(club, club.ann, club.bob, seats=3)
    while "Everyone is away" not in group.screen.text:
        await club.wait(5)
    for who in club.ann, club.bob:
        assert ["keeping your seat" in each.text for each in pings(club, who)] == [True]


async def test_whoever_leaves_is_out_for_good_and_wins_nothing(club, group):
    panel = group.panel(club.ann)
    assert "can't come back" in await club.leave(club.ann, group.screen)
    assert panel.text.startswith("You left")
    assert not panel.alts
    for button in f"hand:{group.id}", f"back:{group.id}", f"tap:{group.id}:side":
        assert (await club.tap_id(club.ann, group.screen, button, after=0.2)).text.startswith("You left")
    assert "no game" in (await club.slash(club.ann, "games")).text
    await group.arrange(club.ann, own=cards(side="A♠"))
    await club.wait(2)
    assert "Computer wins" in group.screen.text
    assert "**Ann** (left) · 0 side cards" in group.screen.text
    assert await sql(club.url, "SELECT DISTINCT verdict FROM results") == [("group_loss",)]


async def test_a_game_with_no_person_left_ends_without_a_result(club, group):
    for who in club.ann, club.bob:
        await club.leave(who, group.screen)
    assert "ends without a result" in await club.leave(club.cat, group.screen)
    assert "It doesn't count" in group.screen.text
    stats = (await club.slash(club.cat, "stats")).text
    assert ("1 group game, 0 won" in stats, "unfinished" in stats) == (True, False)


@pytest.mark.parametrize("left_first", [False, True])
async def test_the_computer_takes_the_seat_of_someone_who_is_erased(club, group, left_first):
    if left_first:
        await club.leave(club.ann, group.screen)
    turn = group.table.view(None).turn
    await club.tap(club.ann, await club.slash(club.ann, "forget-me"), "Forget me")
    await club.restart()
    await club.wait(20)
    assert group.table.view(None).turn == turn + 1
    assert "Ann" not in group.screen.text + group.screen.alts[0]
    stored = str([await sql(club.url, f"SELECT * FROM {name}") for name in ("games", "seated", "people")])
    assert "Bob" in stored
    assert "Ann" not in stored
    assert str(club.ann.id) not in stored


async def test_a_moderator_ends_it(club, group):
    mia = club.moderator()
    question = await club.slash(mia, "club end", member=club.bob)
    assert all(name in question.text for name in ("Ann", "Bob", "Cat"))
    await club.tap(mia, question, "End the game")
    assert is_over(group.screen)


async def test_the_table_moves_only_when_all_ask(club, group):
    elsewhere = club.guild.create_text_channel("elsewhere")
    for who in club.ann, club.bob:
        assert "all use `/table`" in (await club.slash(who, "table", elsewhere)).text
    assert not (await club.slash(club.cat, "table", elsewhere)).private
    assert "has moved" in group.screen.text


async def test_a_player_who_is_away_is_told_their_place(club):
    group = await Group.begun(club, club.ann, club.bob, pace="daily")
    await group.arrange(club.ann, own=cards(side="A♠"))
    await club.wait(200)
    await club.tap(club.ann, group.panel(club.ann), "side")
    assert "is over: place 2 of 4" in pings(club, club.bob)[-1].text
    await club.restart()
    assert "place 2 of 4" in (await club.slash(club.bob, "games")).text
