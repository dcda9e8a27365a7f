import pytest

from bot.table.offers import CODE_LETTERS

either_game = pytest.mark.parametrize("command", ["spit", "spite challenge"])


@either_game
async def test_a_challenge_pings_and_only_its_target_can_accept(club, command):
    challenge = await club.slash(club.ann, command, opponent=club.bob)
    assert challenge.pinged == [club.bob.id]
    assert "is for Bob" in (await club.tap(club.cat, challenge, "Accept")).text
    assert "your own challenge" in (await club.tap(club.ann, challenge, "Accept")).text
    assert "Only the person" in (await club.tap(club.cat, challenge, "Decline")).text
    assert "Only the challenger" in (await club.tap(club.bob, challenge, "Withdraw")).text
    await club.tap(club.bob, challenge, "Accept")
    assert "Leave" in challenge.labels[-1]


@pytest.mark.parametrize("ending", ["Decline", "Withdraw", "expiry"])
async def test_a_challenge_that_ends_frees_the_channel(club, ending):
    challenge = await club.slash(club.ann, "spite challenge", opponent=club.bob)
    if ending == "expiry":
        await club.wait(601)
    else:
        await club.tap(club.bob if ending == "Decline" else club.ann, challenge, ending)
    assert challenge.labels == ([["Play the computer"]] if ending == "expiry" else [])
    assert {"expiry": "expired", "Decline": "declined", "Withdraw": "withdrawn"}[ending] in challenge.text
    assert not (await club.slash(club.ann, "spit")).private


async def test_being_challenged_does_not_stop_someone_playing(club):
    challenge = await club.slash(club.ann, "spit", opponent=club.bob)
    assert not (await club.slash(club.bob, "spit")).private
    assert "already have a race" in (await club.tap(club.bob, challenge, "Accept")).text


@pytest.mark.parametrize(("command", "options"), [("spit", {"open_seat": True}), ("spite challenge", {})])
async def test_an_open_seat_is_joined_by_code_from_another_channel(club, command, options):
    seat = await club.slash(club.ann, command, **options)
    code = seat.text.split("/join ")[1][:4]
    assert set(code) <= set(CODE_LETTERS)
    assert f"/{club.channel.id}/{seat.id}" in seat.text
    elsewhere = club.guild.create_text_channel("lounge")
    far_away = club.env.create_guild("Another")
    stranger = far_away.add_member(club.env.create_user("Dan"))
    assert (
        "No open seat"
        in (await club.slash(stranger, "join", far_away.create_text_channel("x"), code=code)).text
    )
    joined = await club.slash(club.bob, "join", elsewhere, code=f" {code.lower()} ")
    assert "You're playing **Ann**" in joined.text
    assert "Bob" in seat.alts[0]
    assert "No open seat" in (await club.slash(club.cat, "join", code=code)).text


@either_game
async def test_challenging_oneself_or_a_bot_is_explained_and_this_bot_plays(club, command):
    other_bot = club.guild.add_member(club.env.create_user("Robot", bot=True))
    assert "yourself" in (await club.slash(club.ann, command, opponent=club.ann)).text
    assert "That's a bot" in (await club.slash(club.ann, command, opponent=other_bot)).text
    assert "Computer" in (await club.slash(club.ann, command, opponent=club.this_bot)).alts[0]


async def test_options_that_contradict_each_other_are_explained(club):
    assert "not both" in (await club.slash(club.ann, "spit", opponent=club.bob, open_seat=True)).text
    assert "computer's speed" in (await club.slash(club.ann, "spit", opponent=club.bob, level="hard")).text


async def test_challenges_cannot_flood_someone_with_pings(club):
    pinged = []
    for who in (club.ann, club.ann, club.cat, club.member("Dan"), club.member("Eve")):
        challenge = await club.slash(who, "spite challenge", opponent=club.bob)
        pinged.append(bool(challenge.pinged))
        await club.tap(who, challenge, "Withdraw")
    assert pinged == [True, False, True, True, False]


async def test_commands_mean_this_channels_game_or_the_only_one_or_ask(club):
    second, third = (club.guild.create_text_channel(name) for name in ("second", "third"))
    assert "no game" in (await club.slash(club.ann, "leave")).text
    first = await club.slash(club.ann, "spit")
    assert "Leave this game?" in (await club.slash(club.ann, "leave", third)).text
    await club.slash(club.ann, "spite computer", second)
    assert "side cards" in (await club.slash(club.ann, "leave", second)).text
    which = await club.slash(club.ann, "play", third, move="spit")
    assert which.labels == [["1 · Medium", "2 · Average"]]
    await club.tap(club.ann, which, "1 · Medium")
    assert "The center shows" in first.text


@either_game
async def test_a_rematch_needs_both_people(club, command):
    table = await club.duel(command)
    await club.leave(club.ann, table)
    assert "between" in (await club.tap(club.cat, table, "Rematch")).text
    offer = await club.tap(club.bob, table, "Rematch")
    assert "Accept" in offer.labels[0]
    await club.tap(club.ann, table, "Rematch")
    assert "Leave" in offer.labels[-1]


async def test_two_people_who_challenge_each_other_get_one_game(club):
    table = await club.slash(club.ann, "spit", opponent=club.bob)
    elsewhere = club.guild.create_text_channel("elsewhere")
    assert "You're playing" in (await club.slash(club.bob, "spit", elsewhere, opponent=club.ann)).text
    assert "has the bottom row" in table.text


async def test_accepting_withdraws_ones_own_challenge_on_other_terms(club):
    anns = await club.slash(club.ann, "spite challenge", opponent=club.bob)
    bobs = await club.slash(club.bob, "spite challenge", opponent=club.ann, pace="daily")
    assert "Accept" in anns.labels[0]
    await club.tap(club.ann, bobs, "Accept")
    assert "Cards dealt" in bobs.text
    assert "withdrawn" in anns.text


async def test_leave_withdraws_a_challenge(club):
    challenge = await club.slash(club.ann, "spit", opponent=club.bob)
    question = await club.slash(club.ann, "leave")
    await club.tap(club.ann, question, "Withdraw")
    assert "withdrawn" in question.text
    assert "withdrawn" in challenge.text


async def test_a_restart_takes_no_time_from_a_challenge(club):
    challenge = await club.slash(club.ann, "spit", opponent=club.bob)
    await club.restart()
    await club.wait(590)
    assert "Accept" in challenge.labels[0]


async def test_whoever_joins_an_open_seat_has_a_running_clock(club):
    table = await club.slash(club.ann, "spit", open_seat=True)
    await club.tap(club.bob, table, "Join")
    assert club.table(table).record.running == (True, True)
