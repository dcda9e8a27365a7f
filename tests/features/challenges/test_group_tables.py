"""Opening a table for three to six, joining it, starting it, and playing it again."""

import asyncio
from collections import Counter
from dataclasses import replace

import pytest

from bot.table import seating
from bot.table.records import Stage
from tests.group import Group, cards
from tests.players import is_over
from tests.samples import sql


def seated(club, screen):
    return [player.name for player in club.table(screen).record.players]


async def test_help_opens_a_table_in_one_tap_and_it_starts_when_it_is_full(club):
    dan = club.member("Dan")
    table = await club.tap(club.ann, await club.slash(club.ann, "help"), "Open a table for a group")
    assert not table.private
    assert table.labels == [["Join", "Leave", "Start"]]
    for who in club.bob, club.cat:
        await club.tap(who, table, "Join")
    assert table.text.count("free\n") == 1
    assert "already have a seat" in (await club.tap(club.bob, table, "Join")).text
    assert "Only **Ann** can start" in (await club.tap(club.bob, table, "Start")).text
    assert "no seat at this table" in (await club.tap(dan, table, "Leave")).text
    await club.tap(dan, table, "Join")
    record = club.table(table).record
    assert (record.size, record.time_limit, record.rated, record.level) == (10, 120, False, None)
    assert "unrated" in table.text
    [call] = club.public_messages()[1:]
    assert set(call.pinged) == {club.ann.id, club.bob.id, club.cat.id}
    for who in club.ann, club.bob, club.cat:
        assert call in club.public_messages()
        await club.tap(who, table, "My hand")
    assert call not in club.public_messages()


async def test_two_people_who_tap_the_last_seat_at_once_get_one_seat_and_one_answer(club):
    table, late = await club.slash(club.ann, "spite table", seats=3), [club.cat, club.member("Dan")]
    await club.tap(club.bob, table, "Join")
    live = club.table(table)
    visitors = [
        type("Visitor", (), {"user_id": who.id, "player": replace(live.record.players[0], user_id=who.id)})
        for who in late
    ]

    async def both():
        joins = (club.client.app.lobby.accept(live, each) for each in visitors)
        return await asyncio.gather(*joins, return_exceptions=True)

    assert sorted(map(str, await club.as_the_bot(both()))) == ["That seat is no longer open.", "True"]
    assert sum(live.seats(who.id) for who in late) == 1


async def test_one_person_plays_three_computers_on_one_message_and_again_in_one_tap(club):
    group = await Group.begun(club, club.ann, level="average", side_pile=5)
    assert "Average" in group.screen.text
    assert not {"Hint", "Resign", "My hand"} & set(group.screen.labels[-1])
    await group.play(until=lambda: group.table.view(None).turn > 5)
    await group.arrange(club.ann, own=cards(side="A♠"))
    await group.play()
    assert group.screen.labels == [["Rematch", "Replay"]]
    assert group.screen.text.count("side card") == 4
    assert "`1.`" in group.screen.text
    assert "1 group game" in (await club.slash(club.ann, "stats")).text
    record = club.table(await club.tap(club.ann, group.screen, "Rematch")).record
    assert (record.stage, record.level, record.size, len(record.players)) == (Stage.LIVE, "average", 5, 4)
    assert await sql(club.url, "SELECT * FROM ratings WHERE games > 0") == []


async def test_in_a_dm_with_the_bot_the_table_starts_at_once(club):
    result = await club.ann.user.slash("spite table")
    assert club.table(club.screen(result.response)).record.stage is Stage.LIVE


async def test_people_choose_and_change_their_teams(club):
    assert "two teams of two" in (await club.slash(club.ann, "spite table", partners=True, seats=5)).text
    table = await club.slash(club.ann, "spite table", partners=True)
    await club.tap(club.bob, table, "Join team 2")
    await club.tap(club.bob, table, "Join team 1")
    assert "Team 1: 👤 **Ann** + 👤 **Bob**\nTeam 2: 🪑 free + 🪑 free" in table.text
    assert "That team is full" in (await club.tap(club.cat, table, "Join team 1")).text
    await club.restart()
    await club.tap(club.ann, table, "Start")
    names = seated(club, table)
    assert abs(names.index("Ann") - names.index("Bob")) == 2
    assert club.table(table).view(None).partners


@pytest.mark.parametrize("partners", [False, True])
async def test_seats_are_drawn_evenly_and_partners_stay_opposite(club, partners):
    record = club.table(await club.slash(club.ann, "spite table", partners=partners)).record
    orders = Counter("".join(seating.drawn(replace(record, seed=b"%d" % n), "ABCD")) for n in range(960))
    assert len(orders) == (8 if partners else 24)
    assert max(orders.values()) < 3 * min(orders.values())
    assert all(abs(order.index("A") - order.index("C")) == 2 for order in orders) == partners


async def test_the_table_passes_on_when_its_opener_leaves_and_closes_with_the_last(club):
    table = await club.slash(club.ann, "spite table")
    assert "waiting" in (await club.slash(club.ann, "spite table", seats=6)).text
    await club.tap(club.bob, table, "Join")
    await club.tap(club.cat, table, "Join")
    await club.tap(club.ann, table, "Leave")
    assert "Ann" not in table.text
    assert "If **Bob** taps **Start**" in table.text
    await club.tap(club.cat, await club.slash(club.cat, "leave"), "Leave")
    assert seated(club, table) == ["Bob", "Computer", "Computer", "Computer"]
    await club.tap(club.bob, table, "Leave")
    assert "closed before it began" in table.text
    assert await sql(club.url, "SELECT * FROM games") == []


async def test_a_table_is_an_open_seat_for_the_role_the_list_bars_and_erasing(club):
    role, mia = club.guild.create_role("Players", mentionable=True), club.moderator()
    await club.set_up(seat_role=role.id)
    table = await club.slash(club.ann, "spite table", seats=6)
    assert f"<@&{role.id}>" in table.text
    for who, there, taken in (club.bob, "Ann", 1), (club.cat, "Ann \\+1", 2):
        listing = await club.slash(who, "games")
        assert f"**{there}** · Spite & Malice · {taken} of 6 seats taken" in listing.text
        assert "You have a seat" in (await club.tap(who, listing, "1 · Join")).text
    assert "Waiting for an opponent" not in (await club.slash(club.bob, "games")).text
    await club.tap(mia, await club.slash(mia, "club bar", member=club.bob), "Bar")
    assert (await club.tap(club.bob, table, "Join")).private
    await club.tap(club.ann, await club.slash(club.ann, "forget-me"), "Forget me")
    assert seated(club, table) == ["Cat", *["Computer"] * 5]
    await club.wait(601)
    assert "closed before it began" in table.text


async def test_a_rematch_starts_once_all_have_tapped_it_and_keeps_the_teams(club):
    group = await Group.begun(club, club.ann, club.bob, club.cat, partners=True)
    await group.arrange(club.bob, own=cards(side="A♠"), partner=cards(side=""))
    await club.tap(club.bob, group.panel(club.bob), "side")
    assert is_over(group.screen)
    assert "Bob and Cat win" in group.screen.text or "Cat and Bob win" in group.screen.text
    assert "1 group game, 1 won" in (await club.slash(club.cat, "stats")).text
    assert "1 group game, 0 won" in (await club.slash(club.ann, "stats")).text
    assert "· lost" in (await club.slash(club.ann, "games")).text
    again = await club.tap(club.cat, group.screen, "Rematch")
    await club.tap(club.ann, group.screen, "Rematch")
    assert "Start" in again.labels[-1]
    assert "My hand" in (await club.tap(club.bob, group.screen, "Rematch")).labels[0]
    names = seated(club, again)
    assert club.table(again).record.stage is Stage.LIVE
    assert abs(names.index("Cat") - names.index("Bob")) == 2


async def test_a_rematch_says_whom_it_waits_for_and_join_brings_them_back_too(club):
    group = await Group.begun(club, club.ann, club.bob, club.cat)
    await club.leave(club.cat, group.screen)
    await group.arrange(club.bob, own=cards(side="A♠"))
    await club.tap(club.bob, group.panel(club.bob), "side")
    again = await club.tap(club.bob, group.screen, "Rematch")
    await club.restart()
    await club.tap(club.member("Dan"), again, "Join")
    assert "starts once everyone is back" in again.text
    await club.tap(club.ann, again, "Join")
    assert club.table(again).record.stage is Stage.LIVE
    assert sorted(seated(club, again)) == ["Ann", "Bob", "Computer", "Dan"]


async def test_a_table_goes_into_a_thread_when_it_starts(club):
    await club.set_up(threads=True)
    line = await club.slash(club.ann, "spite table")
    await club.tap(club.bob, line, "Join")
    assert not club.channel.threads
    await club.tap(club.ann, line, "Start")
    assert all(name in line.text for name in ("Ann", "Bob", "Computer"))
    assert "My hand" in club.public_messages(club.channel.threads[0])[0].labels[-1]


async def test_the_rules_lead_to_those_for_groups(club):
    rules = await club.tap(club.ann, await club.slash(club.ann, "rules", game="spite"), "Groups and partners")
    assert "**Partners**" in rules.text
    assert rules.labels == [["Open a table for a group"]]
