"""Open seats that find each other, pings for whoever is away, resigning, and friendly games."""

import pytest

from engine.spit.view import Phase
from tests.diagrams import spit, spite
from tests.players import is_over
from tests.samples import sql
from tests.table.test_endings import behind, either_game

DAY = 24 * 3600
SEATS = pytest.mark.parametrize(
    ("command", "options"), [("spit", {"open_seat": True}), ("spite challenge", {})]
)


def pings(club, who):
    return [each.text for each in club.public_messages()[1:] if who.id in each.pinged]


@SEATS
async def test_an_equal_open_seat_takes_the_one_that_waits_and_its_maker_is_pinged(club, command, options):
    seat = await club.slash(club.ann, command, **options)
    assert not (await club.slash(club.cat, command, rated=False, **options)).private
    assert not (await club.slash(club.cat, command, club.guild.create_text_channel("x"), **options)).private
    await club.wait(60)
    assert "You're playing **Ann**" in (await club.slash(club.bob, command, **options)).text
    assert club.table(seat).record.seat_of(club.bob.id) == 1
    await club.wait(100)
    [ping] = pings(club, club.ann)
    assert "**Bob** has joined" in ping


@pytest.mark.parametrize("command", ["spit", "spite challenge", "spite table"])
async def test_a_race_that_a_stray_tap_resumed_stands_still_again_when_its_player_comes(club, command):
    options = {"spit": {"open_seat": True}, "spite table": {"seats": 3}}.get(command, {})
    seat = await club.slash(club.ann, command, **options)
    meanwhile = await club.slash(club.ann, "spit")
    await club.arrange(meanwhile, behind("spit", 5))
    for who in (club.bob, club.cat) if command == "spite table" else (club.bob,):
        await club.tap(who, seat, "Join")
    await club.tap(club.ann, meanwhile, "stock.0.0", after=0.1)
    assert "Paused" not in meanwhile.text
    await club.tap(club.ann, seat, "spit" if command == "spit" else "My hand")
    await club.wait(200)
    assert "**Paused:** another game began" in meanwhile.text


async def test_a_race_against_the_computer_stands_still_once_the_seat_is_taken(club):
    seat = await club.slash(club.ann, "spit", open_seat=True)
    meanwhile = await club.tap(club.ann, seat, "Play the computer")
    await club.arrange(meanwhile, behind("spit", 5))
    await club.tap(club.bob, seat, "Join")
    assert "**Paused:** another game began" in meanwhile.text
    assert "race against the computer is paused" in pings(club, club.ann)[0]
    log = club.table(meanwhile).record.log
    await club.wait(3500)
    assert club.table(meanwhile).record.log == log
    await club.wait(101)
    assert "It doesn't count" in meanwhile.text
    assert await sql(club.url, "SELECT * FROM ratings WHERE games > 0") == []


async def test_the_paused_race_takes_no_typed_move_and_blocks_no_rematch(club):
    seat = await club.slash(club.ann, "spit", open_seat=True)
    meanwhile = await club.tap(club.ann, seat, "Play the computer")
    await club.tap(club.bob, seat, "Join")
    await club.tap(club.ann, seat, "spit")
    await club.arrange(seat, spit(mine="9♥ | 5♣", centers="8♣ | K♣"))
    await club.slash(club.ann, "play", move="9")
    await club.wait(1)
    assert "Ann played 9♥" in seat.text
    await club.leave(club.bob, seat)
    again = await club.tap(club.bob, seat, "Rematch")
    assert "You're playing **Bob**" in (await club.tap(club.ann, seat, "Rematch")).text
    await club.leave(club.bob, again)
    assert "Paused" in meanwhile.text
    assert "already have a race" in (await club.slash(club.ann, "spit")).text


async def test_a_race_waits_for_its_maker_whose_call_stays_until_it_is_over(club):
    seat = await club.slash(club.ann, "spit", open_seat=True)
    await club.tap(club.bob, seat, "Join")
    assert "their move" in (await club.slash(club.bob, "games")).text
    assert "their move" not in (await club.slash(club.ann, "games")).text
    await club.wait(340)
    messages = club.public_messages()
    for who in club.ann, club.bob:
        await club.tap(who, seat, "spit")
    await club.wait(5)
    assert len(club.table(seat).match.entries) == 1
    assert club.public_messages() == messages, "deleting one would shift the board"
    await club.leave(club.ann, seat)
    assert is_over(seat)
    assert not pings(club, club.ann)


async def test_the_call_comes_without_turn_pings_and_stays_until_its_own_player_acts(club):
    await club.tap_id(club.ann, await club.slash(club.ann, "settings"), "set:pings:off")
    seat = await club.slash(club.ann, "spite challenge")
    await club.tap(club.bob, seat, "Join")
    await club.arrange(seat, spite(their_cards="A♠ 9♠", to_move=1))
    await club.wait(100)
    await club.slash(club.bob, "play", move="ace")
    await club.slash(club.bob, "play", move="drop 9")
    assert len(club.table(seat).match.entries) == 2
    assert "**Bob** has joined" in pings(club, club.ann)[0]
    await club.tap(club.ann, seat, "My hand")
    assert not pings(club, club.ann)


async def test_a_game_played_while_waiting_has_the_seats_terms_and_none_begins_once_it_is_taken(club):
    seat = await club.slash(club.ann, "spite challenge", side_pile=10, rated=False)
    button = seat.button_id("Play the computer")
    record = club.table(await club.tap(club.ann, seat, "Play the computer")).record
    assert (record.size, record.rated) == (10, False)
    await club.tap(club.bob, seat, "Join")
    assert "has just been taken" in (await club.tap_id(club.ann, seat, button)).text


async def test_an_open_seat_that_expires_offers_the_computer(club):
    seat = await club.slash(club.ann, "spite challenge")
    await club.wait(601)
    assert not club.table(await club.tap(club.ann, seat, "Play the computer")).between_people


async def test_a_second_tap_on_rematch_says_that_the_offer_is_waiting(club):
    table = await club.duel("spit")
    await club.leave(club.ann, table)
    await club.tap(club.bob, table, "Rematch")
    assert "offer is waiting for **Ann**" in (await club.tap(club.bob, table, "Rematch")).text


@pytest.mark.parametrize(("absence", "expected"), [(10, 0), (200, 1)])
async def test_the_result_pings_once_whoever_is_away(club, absence, expected):
    table = await club.duel("spite challenge", pace="daily")
    await club.arrange(table, behind("spite", 5))
    await club.wait(absence)
    await club.leave(club.ann, table)
    await club.restart()
    assert sum("you won your game" in ping for ping in pings(club, club.bob)) == expected
    assert pings(club, club.ann) == []


@either_game
async def test_resigning_is_a_loss_whatever_the_score_once_both_have_moved(club, command):
    table = await club.duel(command)
    resign = f"resign:{club.table(table).id}"
    assert resign in table.ids
    assert "once both of you have moved" in (await club.tap_id(club.ann, table, resign)).text
    if command == "spit":
        await club.arrange(table, spit(mine="5♣ 9♥", theirs="5♦ 5♥ Q♦", centers="8♣ | K♣"))
    else:
        await club.arrange(table, spite(cards="5♦"))
    live = club.table(table)
    for seat in 0, 1:
        club._as_the_bot(live.move, seat, live.match.position.legal_moves(seat)[-1])
    assert "Resign" in (await club.tap(club.ann, table, "Leave")).labels[0]
    await club.tap(club.ann, await club.tap(club.ann, table, "Resign"), "Resign and lose")
    assert "Ann resigned" in table.text
    assert (await club.store.games.load(live.id)).changes == ((1000, 984), (1000, 1016))


@either_game
async def test_a_friendly_game_says_so_changes_no_rating_and_stays_friendly_in_a_rematch(club, command):
    table = await club.duel(command, rated=False)
    await club.restart()
    assert "friendly" in table.text.lower()
    await club.arrange(table, behind(command, 5))
    await club.leave(club.ann, table)
    assert "→" not in table.text
    assert "friendly" in (await club.tap(club.ann, table, "Rematch")).text


async def test_leaving_during_a_slap_says_why_the_gap_is_larger(club):
    table = await club.slash(club.ann, "spit")
    await club.arrange(table, spit(mine="9♥", centers="2♣ 3♣ 4♣ 5♣ 6♣ 7♣ 9♣ 9♦ 8♣ | K♣", phase=Phase.SLAP))
    assert "takes the larger pile" in (await club.tap(club.ann, table, "Leave")).text


async def test_a_decline_silences_that_challenger_for_a_day(club):
    async def pinged_by(who, answer="Withdraw"):
        await club.wait(601)
        challenge = await club.slash(who, "spit", opponent=club.bob)
        pinged = bool(challenge.pinged)
        await club.tap(club.bob if answer == "Decline" else who, challenge, answer)
        return pinged

    assert await pinged_by(club.ann, "Decline")
    await club.restart()
    assert [await pinged_by(club.ann), await pinged_by(club.cat, "Decline")] == [False, True]
    await club.tap(club.cat, await club.slash(club.cat, "forget-me"), "Forget me")
    assert await sql(club.url, "SELECT challenger_id FROM declines") == [(club.ann.id,)]
    await club.wait(DAY + club.heartbeat)
    assert await sql(club.url, "SELECT * FROM declines") == []
    assert await pinged_by(club.ann)
    await club.tap(club.bob, await club.slash(club.bob, "settings"), "Challenge pings: on")
    assert not await pinged_by(club.ann)


async def test_a_newcomers_first_table_becomes_the_easiest_level_in_one_tap(club):
    table = await club.slash(club.ann, "spit")
    assert await club.tap(club.ann, table, "Try Easy") is None
    await club.wait(5)
    assert club.public_messages() == [table]
    assert await sql(club.url, "SELECT seats ->> '$[1].level', message_id FROM games") == [("easy", table.id)]
    await club.tap(club.ann, table, "spit")
    await club.wait(4)
    assert club.table(table).match.entries
