"""Which token edits a table. Tokens die by Discord's time, whatever this machine's clock says."""

import pytest

from bot.table.records import Preferences

HOUR = 3600


@pytest.mark.parametrize("jump", [HOUR, -HOUR])
async def test_a_table_is_kept_current_after_the_clock_has_jumped_either_way(club, jump):
    table = await club.duel("spite challenge", pace="daily")
    club.clock.jumped += jump
    await club.wait(25 * HOUR)
    assert "ran out of time" in table.text


async def test_tokens_that_died_while_the_machine_slept_are_not_tried(club):
    table = await club.duel("spite challenge", pace="daily")
    before, requests = table.text, len(club.env.http_requests)
    club.clock.jumped += HOUR
    await club.slash(club.cat, "help")
    await club.wait(1)
    edits = [each.path for each in club.env.http_requests[requests:] if each.method == "PATCH"]
    assert edits == [f"/channels/{table.channel_id}/messages/{table.id}"]
    assert table.text != before


async def test_a_refusal_of_a_tap_on_a_table_in_words_is_not_taken_for_the_table(club):
    await club.client.app.set_preferences(club.ann.id, Preferences(pictures=False))
    table = await club.slash(club.ann, "spit")
    unknown = table.button_id("Spit!").rpartition(":")[0] + ":nonsense"
    refusal = await club.tap_id(club.ann, table, unknown)
    said, before = refusal.text, table.text
    await club.wait(400)
    assert refusal.private
    assert refusal.text == said
    assert table.text != before


async def test_two_racers_in_words_are_judged_and_answered(club):
    for who in club.ann, club.bob:
        await club.client.app.set_preferences(who.id, Preferences(pictures=False))
    table = await club.duel("spit")
    for who in club.ann, club.bob:
        await club.tap(who, table, "Spit!")
    assert club.table(table).record.log
    assert not table.alts
