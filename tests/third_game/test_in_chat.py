"""Two toy games, added as docs/architecture.md describes, and played in chat.

The words looked for are the toy's own, or names and numbers, so that shared messages may be reworded.
"""

import pytest

from bot.games import GAMES
from tests.third_game.controls import NOTE_LASTS
from tests.third_game.games import RACE, TIME_LIMIT, TURNS


@pytest.fixture
def games():
    return (*GAMES, TURNS, RACE)


def shared(screen, kind):
    """One of the bot's own buttons, as `Club.tap` takes it, from the start of its released id."""
    return next(
        button["label"]
        for row in screen.rows
        for button in row
        if button.get("custom_id", "").startswith(f"{kind}:")
    )


def is_over(screen):
    return any(each and each.startswith("rematch:") for each in screen.ids)


async def climb(club, who, screen, cards):
    for card in cards.split():
        await club.tap(who, screen, card)


async def duel(club, command):
    table = await club.slash(club.ann, command, opponent=club.bob)
    assert "5 rungs" in table.text
    await club.tap(club.bob, table, shared(table, "accept"))
    return table


async def hands(club, table):
    return [await club.tap(who, table, shared(table, "hand")) for who in (club.ann, club.bob)]


async def rating(club, game, name):
    """The line of /ranking that has this name."""
    ranking = await club.slash(club.cat, "ranking", game=game)
    return next(line for line in ranking.text.splitlines() if name in line)


async def test_turns_against_the_computer_with_a_restart_and_all_that_follows_a_game(club):
    table = await club.slash(club.ann, "climb")
    assert table.alts == ["The pile shows nothing."]
    await climb(club, club.ann, table, "2♣ A♣")
    await club.wait(5)
    assert table.alts == ["The pile shows 4♥."]
    await club.restart()
    await climb(club, club.ann, table, "3♣")
    await club.wait(5)
    assert "Climbed 7." in table.text
    await climb(club, club.ann, table, "4♣ 5♣")
    assert is_over(table)
    assert "9 rungs between Ann and" in table.text

    review = await club.tap(club.ann, table, shared(table, "review"))
    assert "You climbed 2 1 3 4 5" in review.text
    assert review.alts == ["The pile shows 5♣."]
    replay = await club.tap(club.cat, table, shared(table, "replay"))
    assert (await club.download(replay.handle.attachments[0])).startswith(b"GIF")
    assert "1016" in await rating(club, "climb", "Ann")
    assert "Climb" in (await club.slash(club.ann, "stats")).text
    again = await club.tap(club.ann, table, shared(table, "rematch"))
    assert "Climbed 0." in again.text


async def test_turns_between_people_with_secret_hands(club):
    table = await duel(club, "climb")
    anns, bobs = await hands(club, table)
    assert anns.private
    assert [suit in str(anns.labels) for suit in "♣♥"] == [True, False]
    assert not any(suit in str(table.labels) for suit in "♣♥")
    await climb(club, club.bob, bobs, "A♥")
    assert "Climbed 0." in table.text
    await climb(club, club.ann, anns, "2♣ A♣")
    assert "Up to Bob." in table.text
    await climb(club, club.bob, bobs, "A♥ 2♥ 3♥ 4♥ 5♥")
    assert is_over(table)
    assert "1016" in await rating(club, "climb", "Bob")
    assert "984" in await rating(club, "climb", "Ann")


async def test_typed_moves(club):
    table = await club.slash(club.ann, "climb")
    listed = await club.ann.autocomplete(club.channel, "play", "move", "")
    assert [(each["name"], each["value"]) for each in listed] == [(f"Climb to {n}", n) for n in "12345"]
    for typed, answer in [
        ("banana", "Give the number on a card."),
        ("9", "You can't climb with that now."),
        ("1", "Ann climbed to A♣ as move 1."),
        ("Climb to 2", "Ann climbed to 2♣ as move 2."),
    ]:
        assert answer in (await club.slash(club.ann, "play", move=typed)).text
    assert "Climbed 2" in table.text


async def test_undo_a_hint_and_a_note_that_time_takes_away(club):
    table = await club.slash(club.ann, "climb")
    await climb(club, club.ann, table, "3♣ Back")
    assert "Climbed 0." in table.text
    await club.tap(club.ann, table, "Tip")
    assert "Start low." in table.text
    await club.wait(NOTE_LASTS + 1)
    assert "Start low." not in table.text
    await club.restart()
    await climb(club, club.ann, table, "A♣")
    assert "Climbed 1, with help." in table.text


async def test_clocks_are_read_reset_and_run_out(club):
    table = await duel(club, "climb")
    anns, _ = await hands(club, table)
    await club.wait(240)
    assert "Minutes used: 4 and stopped." in (await club.tap(club.cat, table, "Clocks")).text
    await club.tap(club.ann, anns, "Wind")
    assert "Minutes used: 0 and stopped." in (await club.tap(club.cat, table, "Clocks")).text
    await club.wait(TIME_LIMIT - 30)
    assert not is_over(table)
    await club.wait(60)
    assert is_over(table)


async def test_the_lesson_and_the_rules(club):
    assert "A lower card ends your turn." in (await club.slash(club.ann, "rules", game="climb")).text
    lesson = await club.slash(club.ann, "learn", game="climb")
    for card, text in [
        ("4♣", "That wastes a rung."),
        ("A♣", "Now go higher."),
        ("3♣", "Always climb from the bottom."),
    ]:
        await club.tap(club.ann, lesson, card)
        assert text in lesson.text
    table = await club.tap(club.ann, lesson, shared(lesson, "start"))
    assert "Climbed 0." in table.text


async def test_a_race_against_the_computer(club):
    table = await club.slash(club.ann, "scramble")
    for _ in range(100):
        if "Climbed 1" in table.text:
            break
        await club.wait(2)
    assert table.alts == ["The pile shows A♥."]
    await climb(club, club.ann, table, "A♣ 2♣ 3♣ 4♣ 5♣")
    assert is_over(table)
    review = await club.tap(club.ann, table, shared(table, "review"))
    assert "You climbed 1 2 3 4 5, and 5 were timed." in review.text
    assert "1016" in await rating(club, "scramble", "Ann")


async def test_a_race_between_people(club):
    table = await duel(club, "scramble")
    await club.tap(club.bob, table, "5♥")
    await club.wait(1)
    assert "You can't climb with that now." in table.text
    for rank in "A234":
        await club.tap(club.ann, table, f"{rank}♣")
        await club.tap(club.bob, table, f"{rank}♥")
    await club.slash(club.bob, "play", move="5")
    await club.wait(1)
    assert is_over(table)
    assert "1016" in await rating(club, "scramble", "Bob")
