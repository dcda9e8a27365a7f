"""Requests that arrive together."""

import asyncio

from tests.process import stored
from tests.process.conftest import ONE_LOOP
from tests.process.sitting import CHALLENGE, Sitting

pytestmark = ONE_LOOP


async def test_the_winning_move_clicked_three_times_counts_once(bot, discord, arranged, kind):
    game = await arranged["double click", kind].post()
    seat, button = await game.next_tap()
    discord.faults.upload = 0.5  # so that the button is still there
    clicks = [await game.people[seat].click(game.panels[seat], button) for _ in range(3)]
    assert [click.status for click in clicks[:2]] == ["answered", "answered"]

    assert "Ann 1000 → **1016**, Bob 1000 → **984**" in await game.result()
    assert await stored.miscounted(bot) == []


async def test_both_players_leaving_at_once_end_the_game_once(bot, game):
    questions = [await user.run(game.channel, "leave").reply() for user in game.people]
    clicks = [question.owner.click(question, "Leave") for question in questions]
    assert "Ann left" in await game.result()
    assert "over" in (await clicks[1].reply()).text
    assert await stored.miscounted(bot) == []


async def test_of_three_people_joining_one_seat_one_gets_it(bot, discord, kind):
    game = Sitting(bot, kind)
    command, options = ("spit", {"open_seat": True}) if kind == "spit" else ("spite challenge", {})
    game.table = await game.ann.run(game.channel, command, **options).reply()
    code = (await game.record()).code
    people = [discord.user(name) for name in ("Bob", "Cy", "Di")]
    tries = [user.click(game.table, "Join") for user in people[:2]]
    tries.append(people[2].run(game.channel, "join", code=code))

    await game.table.until(lambda table: table.has_picture)
    guest = (await game.record()).players[1].user_id
    for attempt in tries:
        if attempt.user.id != guest:
            refusal = await attempt.reply()
            assert refusal.ephemeral
            assert "no longer open" in refusal.text or "may have been taken" in refusal.text
    game.people = game.ann, discord.users[guest]
    await game.sit_down()
    await game.goes_on()


async def test_a_challenge_accepted_before_the_bot_hears_that_it_was_posted(bot, discord, kind):
    game = Sitting(bot, kind)
    discord.faults.stall("callback", 0.4, after=True, channel=game.channel)
    await game.begin()
    await asyncio.sleep(0.5)  # until the held-up answer has come back
    await game.goes_on()
    assert not any("has moved" in frame.text for frame in game.table.history)


async def test_a_command_sent_twice_at_once_starts_one_game(bot, discord):
    ann, channel = discord.user("Ann"), discord.guild().channel()
    replies = await asyncio.gather(*(ann.run(channel, "spit").reply() for _ in range(2)))
    assert sorted(reply.text.startswith(("You already", "Your ")) for reply in replies) == [False, True]
    assert sum(record.seat_of(ann.id) == 0 for record in await stored.games(bot)) == 1


async def test_a_flood_from_one_user_is_refused_and_holds_up_nobody_else(bot, discord):
    game = await Sitting(bot, "spit").begin()
    tap, flooder = await game.first_move(), discord.user("Flo")
    channel = game.channel.guild.channel()
    flood = [flooder.run(channel, "help") for _ in range(45)]
    assert (await tap()).answered
    await game.shows(1)

    refused = ["10 requests a second" in (await each.reply()).text for each in flood]
    assert refused == [False] * 30 + [True] * 15


async def test_both_players_tapping_rematch_at_once_get_one_game(bot, game):
    await game.leave()
    await game.result()
    await asyncio.gather(*(user.click(game.table, "Rematch").reply() for user in game.people))
    await game.channel.message(lambda message: message is not game.table and "Leave" in str(message.labels))
    theirs = [record for record in await stored.games(bot) if record.seat_of(game.ann.id) is not None]
    assert sorted(record.stage for record in theirs) == ["live", "over"]


async def test_an_interaction_that_arrives_twice_is_served_once(bot, discord, kind):
    game = Sitting(bot, kind)
    command = game.ann.run(game.channel, CHALLENGE[kind], opponent=game.bob)
    command.deliver_again()
    game.table = await command.reply()
    await game.accept()
    click = (await game.first_move())()
    click.deliver_again()
    await game.shows(1)
    assert command.messages == [game.table]
    assert not game.refused(40060)
