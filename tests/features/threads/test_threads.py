"""A thread for each table."""

import discord
import pytest

from bot.chat.transport import edit_thread
from tests.club import Screen


@pytest.fixture(autouse=True)
async def threads_on(club):
    await club.set_up(threads=True)


def thread_of(club, line):
    return next(each for each in club.channel.threads if each.id == line.id)


def table_under(club, line):
    (record,) = (
        each.record
        for each in club.client.app.lobby.tables.values()
        if each.record.place.channel_id == line.id
    )
    return Screen(club, line.id, record.message_id)


def hides_soon(club, line):
    return club.env.backend.get_channel(line.id).thread_metadata.auto_archive_duration == 60


def ours(club, channel=None):
    """Without Discord's own notices."""
    return [each for each in club.public_messages(channel) if each.stored.components]


async def test_the_channel_keeps_one_line_which_becomes_the_result(club):
    line = await club.duel("spite challenge")
    table = table_under(club, line)
    assert line.text.endswith("**Ann** against **Bob**")
    assert line.rows[0][0]["url"].endswith(f"/{line.id}/{table.id}")
    assert table.alts
    uploads = [each.path for each in club.env.http_requests if "attachment://" in str(each.json)]
    assert all(path.endswith(f"/{table.id}") for path in uploads)

    await club.wait(100)
    await club.leave(club.ann, table)
    assert "ended without counting" in line.text
    assert any(each.pinged for each in ours(club, thread_of(club, line)))
    assert [each.id for each in ours(club)] == [line.id]
    assert hides_soon(club, line)
    assert line.labels == [["Rematch", "Review", "Replay"]]
    assert (await club.tap(club.ann, line, "Review")).private


async def test_a_rematch_stays_in_the_thread_and_takes_over_the_line(club):
    line = await club.duel("spit")
    first = table_under(club, line)
    await club.leave(club.ann, first)
    offer = await club.tap(club.bob, first, "Rematch")
    await club.tap(club.ann, offer, "Accept")
    assert line.text.endswith("**Bob** against **Ann**")
    assert not hides_soon(club, line)
    await club.leave(club.ann, offer)
    assert "ended without counting" in line.text
    assert (hides_soon(club, line), len(club.channel.threads)) == (True, 1)


async def test_commands_in_the_channel_mean_the_game_in_its_thread(club):
    lounge = club.guild.create_text_channel("lounge")
    await club.slash(club.ann, "spite computer", lounge)
    line = await club.slash(club.ann, "spit")
    table = table_under(club, line)
    assert f"already have a race in <#{line.id}>" in (await club.slash(club.ann, "spit")).text
    pointer = await club.slash(club.ann, "table")
    assert (pointer.private, pointer.text) == (True, f"Your table is in <#{line.id}>.")
    assert club.table(table).id in (await club.slash(club.ann, "leave")).ids[0]

    again = await club.slash(club.ann, "table", thread_of(club, line))
    assert line.rows[0][0]["url"].endswith(str(again.id))
    third = club.guild.create_text_channel("third")
    await club.tap(club.ann, await club.slash(club.ann, "table", third), club.table(again).id)
    assert len(third.threads) == 1
    assert (line.text, hides_soon(club, line)) == ("This table has moved.", True)


async def test_a_restart_neither_loses_the_line_nor_leaves_the_thread_open(club, monkeypatch):
    line = await club.duel("spite challenge", pace="daily")
    await club.restart(down_for=3600)
    with monkeypatch.context() as killed:
        killed.setattr("bot.chat.writer.Writer.start", lambda _: None)
        killed.setattr(club.client.app.lobby, "on_finish", [])
        await club.leave(club.ann, table_under(club, line))
    assert "against" in line.text
    await club.restart()
    assert "ended without counting" in line.text
    assert hides_soon(club, line)


async def test_a_deleted_thread_is_replaced_by_the_table_command(club):
    line = await club.duel("spite challenge")
    await club.as_the_bot(club.client.get_channel(line.id).delete())
    new_line = await club.slash(club.bob, "table")
    assert not club.table(table_under(club, new_line)).record.stranded


async def test_where_no_thread_can_be_made_the_table_stays(club):
    denied = {club.this_bot: discord.PermissionOverwrite(send_messages_in_threads=False)}
    channel = club.guild.create_text_channel("flat", overwrites=denied)
    assert club.table(await club.duel("spit", channel=channel))
    assert not channel.threads

    club.env.inject_error("POST", "/channels/*/messages/*/threads", status=400, code=160006)
    table = await club.duel("spit")
    assert (club.table(table).record.place.channel_id, len(table.alts)) == (club.channel.id, 1)


async def test_a_voided_game_is_redrawn_in_its_archived_thread(club):
    line = await club.duel("spit")
    table = table_under(club, line)
    game_id = club.table(table).id
    await club.leave(club.ann, table)
    await club.wait(club.heartbeat)
    await club.as_the_bot(edit_thread(club.client, line.id, archived=True))
    await club.store.void(game_id)
    await club.wait(club.heartbeat)
    assert "voided" in table.text
    assert "voided" in line.text


async def test_voiding_a_game_leaves_the_line_of_its_rematch(club):
    line = await club.duel("spit")
    table = table_under(club, line)
    game_id = club.table(table).id
    await club.leave(club.ann, table)
    rematch = await club.tap(club.ann, table, "Rematch")
    await club.tap(club.bob, rematch, "Accept")
    await club.leave(club.ann, rematch)
    await club.wait(club.heartbeat)
    await club.store.void(game_id)
    await club.wait(club.heartbeat)
    assert ("voided" in table.text, "voided" in line.text) == (True, False)
