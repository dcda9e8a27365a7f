"""Answers and frames on a slow network that reorders things."""

import asyncio
from itertools import pairwise

import pytest

from tests.process import stored
from tests.process.conftest import ONE_LOOP
from tests.scripted.wire_players import is_over, play_spit, play_spite

pytestmark = ONE_LOOP


async def test_a_click_is_answered_before_its_frame_is_sent(discord, game):
    tap = await game.first_move()
    discord.faults.upload = 0.4
    click = await tap()
    await game.shows(1)
    assert click.answer == 6, "a silent answer, which carries no picture"
    assert click.sent_at + click.latency < game.table.frame.at


@pytest.mark.parametrize("in_words", [False, True])
async def test_one_edit_is_in_flight_and_no_frame_lands_on_a_newer_one(discord, game, in_words):
    if in_words:
        game.channel.revoke("attach_files")
    faults, began = discord.faults, {panel: panel.version for panel in (game.table, *game.panels)}
    faults.round_trip, faults.jitter = 0.04, 0.06
    faults.stall("*.edit", 0.3, chance=0.2, channel=game.channel)
    faults.stall("callback", 0.15, chance=0.2, channel=game.channel)
    async with asyncio.TaskGroup() as group:
        players = [
            group.create_task(
                play_spit(user, game.table, seat, pause=0.12)
                if game.kind == "spit"
                else play_spite(user, game.table, pause=0.12)
            )
            for seat, user in enumerate(game.people)
        ]
        await game.table.until(lambda table: table.version >= began[table] + 8, 30)
        for player in players:
            player.cancel()

    frames = {each: each.history[began.get(each, 1) :] for each in game.channel.messages}
    record = await game.record()
    for message in [game.table, *(each for each in frames if each.ephemeral and stored.in_words(each.frame))]:
        shown = stored.moves_shown(
            frames[message], record, message.owner and record.seat_of(message.owner.id)
        )
        assert None not in shown
        assert shown == sorted(shown)
        # An edit that waits for the answer to the one before lands a round trip after it, or later.
        assert all(new.at - old.at > faults.round_trip * 0.9 for old, new in pairwise(frames[message]))
    assert len(record.log.split()) >= 2


async def test_the_last_frame_is_sent_again_in_case_it_reverted(discord, arranged, kind):
    game = await arranged["last frame", kind].post()
    seat, button = await game.next_tap()
    discord.faults.revert(channel=game.channel, times=1 if kind == "spit" else 3)
    await game.people[seat].click(game.panels[seat], button)
    await game.table.until(lambda table: table.frame.route == "revert")
    for message in game.table, *game.panels:
        await message.until(is_over)


async def test_clicks_count_in_the_order_they_were_stamped(discord, arranged, monkeypatch):
    game = await arranged["slap", "spit"].post()
    pile, held_up = game.table.rows[1][0], []
    with monkeypatch.context() as patch:
        patch.setattr(discord.gateway, "dispatch", lambda *event: held_up.append(event))
        clicks = [user.click(game.table, pile) for user in (game.bob, game.ann)]
    for event in reversed(held_up):
        discord.gateway.dispatch(*event)

    await game.table.until(lambda table: "slapped" in table.text)
    assert "Bob slapped" in game.table.text
    assert [(await click).answered for click in clicks] == [True, True]
