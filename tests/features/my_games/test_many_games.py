"""Several games at once: the limits, which game a command means, and `/games`."""

import discord
import pytest

from bot.table.admission import GAMES_PER_SERVER
from tests.diagrams import spite
from tests.table.test_endings import lose


async def daily(club, opponent, channel=None, *, mover=0):
    table = await club.duel("spite challenge", club.ann, opponent, channel, pace="daily")
    if club.table(table).record.running.index(True) != mover:
        live = club.table(table)
        club._as_the_bot(live.move, 1 - mover, live.match.position.legal_moves(1 - mover)[-1])
        await club.wait(1)
    assert club.table(table).record.running[mover]
    return table


def moves(club, table):
    return len(club.table(table).match.entries)


async def test_a_channel_holds_one_race_and_one_game_of_turns_for_each_opponent(club):
    await daily(club, club.bob)
    await daily(club, club.cat)
    for command, options in [("spite computer", {}), ("spit", {}), ("spit", {"open_seat": True})]:
        assert not (await club.slash(club.ann, command, **options)).private
    for command, options, refusal in [
        ("spit", {}, "already have a race"),
        ("spite computer", {"level": "ruthless"}, "against **Computer**"),
        ("spite challenge", {"opponent": club.bob}, "against **Bob**"),
        ("spit", {"open_seat": True}, "Your seat is waiting"),
    ]:
        assert refusal in (await club.slash(club.ann, command, **options)).text
    assert "against **Ann**" in (await club.slash(club.bob, "spite challenge", opponent=club.ann)).text


async def test_twenty_games_fill_a_server_and_games_pages_them(club):
    for number in range(GAMES_PER_SERVER):
        await club.slash(club.ann, "spite challenge", opponent=club.member(f"Friend {number}"))
    assert "20 games here" in (await club.slash(club.ann, "spit")).text
    assert sum(map(len, (await club.slash(club.ann, "leave")).rows)) == GAMES_PER_SERVER
    listing = await club.slash(club.ann, "games")
    seen = listing.text
    while "More games" in listing.labels[-1]:
        await club.tap(club.ann, listing, "More games")
        seen += listing.text
    assert all(f"**Friend {number}**" in seen for number in range(GAMES_PER_SERVER))


async def test_a_command_that_could_mean_two_games_asks_by_opponent_and_whose_move_it_is(club):
    await daily(club, club.bob, mover=1)
    cats = await daily(club, club.cat)
    await club.arrange(cats, spite(cards="5♦"))
    which = await club.slash(club.ann, "play", move="drop 5 1")
    assert which.text.splitlines()[1:] == [
        "`1` **Cat** · Spite & Malice · **your move**",
        "`2` **Bob** · Spite & Malice · their move",
    ]
    await club.tap(club.ann, which, "1 · Cat")
    assert moves(club, cats) == 1


@pytest.mark.parametrize("sent", ["value", "name"])
async def test_autocomplete_names_the_opponent_and_a_choice_goes_to_that_game(club, sent):
    bobs, cats = await daily(club, club.bob), await daily(club, club.cat)
    for table in bobs, cats:
        await club.arrange(table, spite(cards="A♠ 5♦"))
    choices = await club.ann.autocomplete(club.channel, "play", "move", "cat a")
    assert all(choice["name"].startswith("Cat › ") for choice in choices)
    await club.slash(club.ann, "play", move=choices[0][sent])
    assert (moves(club, bobs), moves(club, cats)) == (0, 1)


async def test_a_choice_from_a_game_that_has_ended_is_not_played_in_another(club):
    bobs, cats = await daily(club, club.bob), await daily(club, club.cat)
    for table in bobs, cats:
        await club.arrange(table, spite(cards="A♠ 5♦"))
    [choice, *_] = await club.ann.autocomplete(club.channel, "play", "move", "cat a")
    await club.leave(club.cat, cats)
    for sent in "value", "name":
        assert (await club.slash(club.ann, "play", move=choice[sent])).private
    assert moves(club, bobs) == 0


async def test_games_lists_every_server_with_the_callers_move_first_and_one_tap_to_play(club):
    await daily(club, club.bob, mover=1)
    cats = await daily(club, club.cat)
    await club.arrange(cats, spite(side="5♦ 6♦ 7♦", cards="5♦"))
    far = club.env.create_guild("Another")
    ann, there = far.add_member(club.ann.user), far.create_text_channel("x")
    listing = await club.slash(ann, "games", there)
    assert listing.private
    assert listing.labels == [["1 · Cat", "2 · Bob"]]
    assert "**Cat** · Spite & Malice · **your move**\n-# 1 side card behind · ⏳ <t:" in listing.text
    panel = await club.tap(ann, listing, "1 · Cat")
    for name in "hand.0", "hold.0":
        await club.tap(ann, panel, name)
    assert moves(club, cats) == 1


async def test_after_a_turn_one_tap_leads_to_the_next_game_that_is_waiting(club):
    bobs, cats = await daily(club, club.bob), await daily(club, club.cat)
    for table, then in (bobs, cats), (cats, None):
        await club.arrange(table, spite(cards="5♦"))
        panel = await club.tap(club.ann, table, "My hand")
        assert "next" not in panel.ids
        for name in "hand.0", "hold.0":
            await club.tap(club.ann, panel, name)
        assert ("next" in panel.ids) == bool(then)
        if then:
            assert club.table(await club.tap(club.ann, panel, "Next game")) is club.table(then)


async def test_games_offers_challenges_and_the_open_seats_that_the_caller_can_see(club):
    challenge = await club.slash(club.bob, "spite challenge", opponent=club.ann, rated=False)
    lounge = club.guild.create_text_channel("lounge")
    seat = await club.slash(club.cat, "spit", lounge, open_seat=True)
    hidden = club.guild.create_text_channel(
        "staff",
        overwrites={
            club.guild.default_role: discord.PermissionOverwrite(view_channel=False),
            club.cat: discord.PermissionOverwrite(view_channel=True),
            club.this_bot: discord.PermissionOverwrite(view_channel=True),
        },
    )
    await club.slash(club.cat, "spite challenge", hidden)
    listing = await club.slash(club.ann, "games")
    assert listing.labels[-1] == ["1 · Accept", "2 · Join"]
    assert "friendly" in listing.text
    for label, table in ("1 · Accept", challenge), ("2 · Join", seat):
        assert "You're playing" in (await club.tap(club.ann, listing, label)).text
        assert club.table(table).record.message_id == table.id


async def test_finished_games_are_paged_with_review_replay_and_rematch(club):
    for number in range(8):
        await lose(club, "spite challenge", winner=club.member(f"Friend {number}"))
    listing = await club.slash(club.ann, "games")
    assert "**Friend 7** · Spite & Malice · lost (−" in listing.text
    assert ["Review", "Replay", "Rematch"] in listing.labels
    for newest in 5, 0:
        await club.tap(club.ann, listing, "Older games")
        assert listing.text.startswith(f"### Finished\n**Friend {newest}**")
    assert listing.rows[-1][-1]["disabled"]
    assert (await club.tap(club.ann, listing, "Review")).private
    assert "challenges you" in (await club.tap(club.ann, listing, "Rematch")).text


async def test_help_fits_a_phone_and_the_rest_is_behind_buttons(club):
    shown = await club.slash(club.ann, "help")
    assert len(shown.text) < 240
    assert all(way in shown.text for way in ("Alone", "With a friend", "With a group"))
    assert "`/games`" in (await club.tap(club.ann, shown, "Commands")).text
    assert "no game going" in (await club.tap(club.ann, shown, "My games")).text
