"""With many games at once, a command reaches the game that was meant, and no table is out of reach."""

import discord
import pytest

from bot.db.errors import StoreError
from bot.features.challenges import inviting
from tests.diagrams import spite
from tests.features.my_games.test_many_games import daily, moves
from tests.table.test_endings import either_game


def hidden_channel(club, who):
    overwrites = {
        club.guild.default_role: discord.PermissionOverwrite(view_channel=False),
        who: discord.PermissionOverwrite(view_channel=True),
        club.this_bot: discord.PermissionOverwrite(view_channel=True),
    }
    return club.guild.create_text_channel("staff", overwrites=overwrites)


async def two_games(club, first, second, channel=None):
    tables = await daily(club, first), await daily(club, second, channel)
    for table in tables:
        await club.arrange(table, spite(cards="5♦ 5♥ A♠ A♥"))
    return tables


async def choices(club, typed):
    return await club.ann.autocomplete(club.channel, "play", "move", typed)


async def test_a_choice_for_the_only_game_here_is_not_played_in_another_channel_after_it_ends(club):
    bobs, cats = await two_games(club, club.bob, club.cat, club.guild.create_text_channel("lounge"))
    [choice, *_] = await choices(club, "drop")
    await club.leave(club.bob, bobs)
    for sent in "value", "name":
        await club.slash(club.ann, "play", move=choice[sent])
    assert moves(club, cats) == 0


async def test_text_with_readings_in_two_games_is_offered_back_once_and_first(club):
    await two_games(club, club.bob, club.cat)
    first, *others = [choice["name"] for choice in await choices(club, "drop")]
    assert first == "drop: ask me which"
    assert {name.partition(" Drop ")[0] for name in others} == {"Bob ›", "Cat ›"}


async def test_a_games_id_is_not_matched_against_what_was_typed(club):
    bobs, _ = await two_games(club, club.bob, club.cat)
    assert await choices(club, club.table(bobs).id) == []


async def test_opponents_whose_names_look_the_same_are_told_apart(club):
    first, second = club.member("The same long name 1"), club.member("The same long name 2")
    firsts, seconds = await two_games(club, first, second)
    listed = await choices(club, "")
    assert len({choice["name"] for choice in listed}) == len(listed)
    which = await club.slash(club.ann, "play", move=listed[0]["value"])
    assert [line.split()[-1] for line in which.text.splitlines()[1:]] == [first.mention, second.mention]
    assert not which.pinged
    await club.tap(club.ann, which, which.labels[0][1])
    assert (moves(club, firsts), moves(club, seconds)) == (0, 1)


async def test_a_double_tap_on_which_game_makes_one_move(club):
    bobs, _ = await two_games(club, club.bob, club.cat)
    which = await club.slash(club.ann, "play", move="ace")
    for _ in range(2):
        await club.tap(club.ann, which, "1 · Bob", after=0.2)
    assert moves(club, bobs) == 1


async def test_a_typed_turn_leads_to_the_next_game(club):
    _, cats = await two_games(club, club.bob, club.cat)
    told = await club.slash(club.ann, "play", move=(await choices(club, "bob drop"))[1]["value"])
    assert club.table(await club.tap(club.ann, told, "Next game")) is club.table(cats)


async def test_leave_names_the_game_that_it_means(club):
    await daily(club, club.bob, club.guild.create_text_channel("lounge"))
    assert (await club.slash(club.ann, "leave")).text.endswith("**Bob** · Spite & Malice")


async def test_nobody_races_two_people_in_one_channel(club):
    second = await club.slash(club.ann, "spit", opponent=club.cat)
    first = await club.duel("spit")
    assert "Ann is already racing" in (await club.tap(club.cat, second, "Accept")).text
    await club.leave(club.bob, first)
    await club.tap(club.cat, second, "Accept")
    assert club.table(second).record.seat_of(club.cat.id) == 1


@either_game
async def test_a_challenge_moved_out_of_sight_cannot_keep_the_table_from_whoever_accepts(club, command):
    await club.slash(club.ann, command, opponent=club.bob)
    await club.slash(club.ann, "table", hidden_channel(club, club.ann))
    joined = await club.tap(club.bob, await club.slash(club.bob, "games"), "1 · Accept")
    await club.restart()
    table = await club.tap(club.bob, joined, "Bring it here")
    assert club.table(table).record.place.channel_id == club.channel.id


@pytest.mark.parametrize("command", ["table", "games"])
async def test_a_game_here_does_not_hide_one_whose_channel_is_gone(club, command):
    lounge = club.guild.create_text_channel("lounge")
    lost = club.table(await daily(club, club.cat, lounge))
    await daily(club, club.bob)
    club.env.backend.delete_channel(lounge.id)
    listing = await club.slash(club.ann, command)
    assert club.table(await club.tap_id(club.ann, listing, listing.button_id(lost.id))) is lost
    assert (lost.record.place.channel_id, lost.record.stranded) == (club.channel.id, False)


async def test_a_rematch_is_not_offered_in_a_server_where_a_hand_was_only_opened(club):
    table = await daily(club, club.bob)
    far = club.env.create_guild("Another")
    ann, there = far.add_member(club.ann.user), far.create_text_channel("x")
    panel = await club.tap(ann, await club.slash(ann, "games", there), "1 · Bob")
    await club.leave(club.bob, table)
    assert (await club.tap(ann, panel, "Rematch")).labels == [["Go to the table"]]
    assert club.public_messages(there) == []


async def test_the_fullest_lists_fit_a_message(club):
    """Discord allows 40 components and 4,000 characters. Each of these names doubles when it is escaped."""
    people = [club.member(f"{'*_' * 15}{number:02}") for number in range(20)]
    for person in people[:3]:
        await club.leave(person, await club.duel("spite challenge", club.ann, person))
    for number, person in enumerate(people):
        await club.slash(club.ann, "spite challenge", opponent=person)
        if number < 5:
            await club.slash(person, "spit", opponent=club.ann, rated=False)
    lounge = club.guild.create_text_channel("lounge")
    for command in "games", "leave":
        screen = await club.slash(club.ann, command, lounge)
        assert 20 < len(screen.stored.components) + len(screen.ids) <= 40
        assert len(screen.text) <= 4000


async def test_a_challenge_that_fails_before_it_is_posted_does_not_block_the_next(club, monkeypatch):
    async def fail(*_):
        raise StoreError("The database is locked.")

    club.errors_expected = True
    with monkeypatch.context() as patch:
        patch.setattr(inviting, "_quiet_if_unwanted", fail)
        assert "Nothing was changed" in (await club.slash(club.ann, "spit", opponent=club.bob)).text
    assert "challenges you" in (await club.slash(club.ann, "spit", opponent=club.bob)).text
