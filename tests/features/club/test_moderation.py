"""`/club end`, `bar`, `unbar` and `void`."""

import pytest

from bot.chat.reply import Reply
from bot.chat.route import Fault, Undelivered
from bot.features.club.queries import Clubs
from bot.table.typed_moves import listed_moves
from engine.game import Ending
from tests.samples import sql


@pytest.fixture
def mia(club):
    return club.moderator()


async def do(club, mia, action, **options):
    question = await club.slash(mia, f"club {action}", **options)
    await club.tap(mia, question, question.ids[0].split(":", 1)[1])
    return question


async def rated_game(club, winner, loser):
    """Gives the result and its game's id. Both move, and then the loser resigns."""
    screen = await club.duel("spite challenge", winner, loser)
    table = club.table(screen)
    for _ in range(2):
        for who in (winner, loser):
            seat = table.record.seat_of(who.id)
            if not table.state.may_resign and table.record.running[seat]:
                drops = [
                    each
                    for each in listed_moves(table.game, "", table.view(seat), seat)
                    if each.typed.startswith("drop")
                ]
                await club.slash(who, "play", move=drops[0].typed)
    question = await club.tap(loser, screen, "Leave")
    question = await club.tap(
        loser, question, next(label for label in question.labels[0] if "Resign" in label)
    )
    await club.tap(loser, question, question.labels[0][0])
    assert any((await club.store.games.load(table.id)).changes)
    return screen, table.id  # the short ids of a test's games are all the same


@pytest.mark.parametrize("command", ["spit", "spite challenge"])
async def test_a_game_is_ended_after_a_question_and_does_not_count(club, mia, command):
    screen = await club.duel(command)
    table = club.table(screen)
    question = await club.slash(mia, "club end", member=club.bob)
    assert question.private
    assert table.record.outcome is None
    await club.tap(mia, question, "End the game")
    record = await club.store.games.load(table.id)
    assert (record.outcome.ending, record.outcome.counts, record.changes) == (
        Ending.STOPPED,
        False,
        (None, None),
    )
    assert "A moderator ended the game" in screen.text
    assert (
        "already ended" in (await club.tap_id(mia, question, f"club-end:{table.id}:{club.bob.id}:yes")).text
    )
    (action,) = await club.store.clubs.log(club.guild.id)
    assert (action.moderator_id, action.member_id, action.subject) == (mia.id, club.bob.id, record.short_id)


async def test_end_asks_which_and_spares_the_moderators_own_and_the_computers(club, mia):
    await club.slash(club.bob, "spit")
    assert "no game against a person" in (await club.slash(mia, "club end", member=club.bob)).text
    own = club.table(await club.duel("spite challenge", mia, club.bob))
    assert "your own game" in (await club.slash(mia, "club end", member=club.bob)).text
    first, second = [
        club.table(await club.duel("spite challenge", each, club.bob)) for each in (club.ann, club.cat)
    ]
    which = await club.slash(mia, "club end", member=club.bob)
    assert which.labels == [["1 · Ann", "2 · Cat"]]
    assert "your own game" in (await club.tap_id(mia, which, f"club-end:{own.id}:{club.bob.id}:yes")).text
    await club.tap(mia, which, "2 · Cat")
    assert not second.closed
    await club.tap(mia, which, "End the game")
    assert [each.closed for each in (own, first, second)] == [False, False, True]


async def test_a_moderator_has_no_power_in_another_server(club, mia):
    _, game_id = await rated_game(club, club.ann, club.bob)
    table = club.table(await club.duel("spit"))
    owner = club.env.create_user("Oz")
    other = club.env.create_guild("Other", owner=owner)
    oz, channel = other.add_member(owner), other.create_text_channel("cards")
    panel = await club.slash(oz, "club setup", channel)
    await club.tap_id(oz, panel, f"club-end:{table.id}:{club.bob.id}:yes")
    assert not table.closed
    assert "No finished game" in (await club.slash(oz, "club void", channel, game=game_id)).text
    await club.tap_id(oz, panel, f"club-bar:{club.cat.id}")
    assert not (await club.slash(club.cat, "spit")).private


async def test_a_bar_closes_every_way_in_and_outlasts_forget_me(club, mia):
    ann, bob, told = club.ann, club.bob, []

    async def listener(*who):
        told.append(who)
        return []

    club.client.app.part(Clubs).after_bar.append(listener)
    result, _ = await rated_game(club, bob, ann)
    await club.slash(bob, "spit", open_seat=True)
    await club.slash(club.cat, "spit", opponent=bob)
    seat = await club.slash(ann, "spite challenge")
    assert "Bob" in (await club.slash(ann, "ranking", game="spite")).text

    await do(club, mia, "bar", member=bob)
    assert told == [(club.guild.id, bob.id)]
    assert [table.record.players[0].name for table in club.client.app.lobby.tables.values()] == ["Ann"]
    assert "Bob" not in (await club.slash(ann, "ranking", game="spite")).text
    for refusal in (await club.slash(ann, "spit", opponent=bob), await club.tap(ann, result, "Rematch")):
        assert refusal.text == "**Bob** can't play in this server."

    await club.tap(bob, await club.slash(bob, "forget-me"), "Forget me")
    await club.restart()
    assert await sql(club.url, "SELECT user_id FROM bars") == [(None,)]
    for refusal in (
        await club.slash(bob, "spit"),
        await club.slash(bob, "spite challenge"),
        await club.tap(bob, seat, "Join"),
    ):
        assert refusal.private
        assert "barred you" in refusal.text

    await do(club, mia, "unbar", member=bob)
    await club.tap(bob, seat, "Join")
    assert club.table(seat).seats(bob.id)


async def test_someone_who_has_left_can_be_barred_but_not_oneself(club, mia):
    assert "yourself" in (await club.slash(mia, "club bar", member=mia)).text
    assert "isn't barred" in (await club.slash(mia, "club unbar", member=club.bob)).text
    club.guild.remove_member(club.bob)
    await do(club, mia, "bar", member=club.bob.user)
    assert club.store.clubs.is_barred(club.guild.id, club.bob.id)


async def test_a_barred_moderator_cant_lift_their_own_bar(club, mia):
    await do(club, club.moderator("Max"), "bar", member=mia)
    assert "another moderator" in (await club.slash(mia, "club unbar", member=mia)).text
    assert club.store.clubs.is_barred(club.guild.id, mia.id)


async def test_a_voided_game_leaves_the_season_and_keeps_its_ratings(club, mia):
    _, own = await rated_game(club, mia, club.cat)
    table, game_id = await rated_game(club, club.ann, club.bob)
    ratings = await sql(club.url, "SELECT * FROM ratings")
    for pasted, refusal in (
        (own, "your own game"),
        ("<@1> x", "8 letters"),
        ("0123abcd", "No finished game"),
    ):
        assert refusal in (await club.slash(mia, "club void", game=pasted)).text

    await do(club, mia, "void", game=f"game `{game_id.upper()}`")
    await club.wait(1)
    assert "A moderator struck this game from the season." in table.text
    assert "Season:" not in table.text
    assert "Rating: Ann" in table.text
    season = await club.store.season("spite", club.guild.id, 0, mia.id, club.clock.now())
    assert [row.user_id for row in season.rows] == [mia.id, club.cat.id]
    assert await sql(club.url, "SELECT * FROM ratings") == ratings
    assert "running season" in (await club.slash(mia, "club void", game=game_id)).text
    assert [action.subject for action in await club.store.clubs.log(club.guild.id)] == [game_id[:8]]


async def test_an_action_is_logged_even_if_its_answer_is_lost(club, mia, monkeypatch):
    async def lost(*_):
        raise Undelivered(Fault.PASSING)

    await club.duel("spite challenge")
    monkeypatch.setattr(Reply, "replace", lost)
    await do(club, mia, "end", member=club.bob)
    assert [action.kind for action in await club.store.clubs.log(club.guild.id)] == ["end"]


async def test_a_bar_takes_an_organisers_say_and_cannot_end_the_moderators_own_match(club, mia):
    board = await club.slash(club.cat, "tournament", game="spite", pace="daily")
    for who in (club.ann, club.bob, mia):
        await club.tap(who, board, "Join")
    early = await club.slash(mia, "club bar", member=club.bob)
    cancel = await club.tap(club.cat, board, "Cancel")
    await club.set_up(only_moderators_start_tournaments=True)
    assert "only moderators" in (await club.tap(club.cat, board, "Start")).text
    await club.tap(mia, board, "Start")
    await club.wait(2)
    await do(club, mia, "bar", member=club.cat)
    assert "barred you" in (await club.tap(club.cat, cancel, "stop")).text
    (table,) = club.client.app.lobby.tables.values()
    for refusal in (await club.slash(mia, "club bar", member=club.bob), await club.tap(mia, early, "Bar")):
        assert "you both compete" in refusal.text
    assert not table.closed
