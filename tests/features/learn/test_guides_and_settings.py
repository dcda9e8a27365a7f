"""Lessons, guides, settings and names."""

import pytest

from bot.chat.frame import Frame, Picture
from bot.chat.markup import plain
from tests.diagrams import spite

LESSONS = {
    "spit": [
        "stock.0.1",
        "stock.0.1",
        "stock.0.0",
        "stock.0.0",
        "stock.0.2",
        "spit",
        "stock.0.0",
        "stock.0.2",
        "center.1",
    ],
    "spite": ["hand.0", "hold.1", "side", "hand.4", "center.0", "side", "hand.3", "hold.0"],
}


@pytest.mark.parametrize(("game", "easiest"), [("spit", "Easy"), ("spite", "Average")])
async def test_a_lesson_is_played_on_the_real_buttons_and_leads_to_the_easiest_game(club, game, easiest):
    lesson = await club.slash(club.ann, "learn", game=game)
    assert lesson.private
    for name in LESSONS[game]:
        assert lesson.alts
        await club.tap(club.ann, lesson, name)
    table = await club.tap(club.ann, lesson, f"Play the computer ({easiest})")
    assert not table.private
    assert easiest in table.text
    assert table.labels[-1][-1] == "Leave"


@pytest.mark.parametrize(
    ("game", "taps", "wrong", "why"),
    [("spit", 8, "center.0", "bigger pile"), ("spite", 6, "hand.2", "hands your opponent")],
)
async def test_a_wrong_move_in_a_lesson_is_explained_and_taken_back(club, game, taps, wrong, why):
    lesson = await club.slash(club.ann, "learn", game=game)
    for name in LESSONS[game][:taps]:
        await club.tap(club.ann, lesson, name)
    before = lesson.labels
    await club.tap(club.ann, lesson, wrong)
    assert why in lesson.text
    assert lesson.labels == before
    for name in LESSONS[game][taps:]:
        await club.tap(club.ann, lesson, name)
    assert "That's" in lesson.text


async def test_a_lesson_that_was_forgotten_starts_again(club):
    lesson = await club.slash(club.ann, "learn", game="spit")
    await club.tap(club.ann, lesson, "stock.0.1")
    await club.tap(club.ann, lesson, "stock.0.1", after=3600)
    assert "step 1 of" in lesson.text


@pytest.mark.parametrize("command", ["spit", "spite computer"])
async def test_only_a_first_game_offers_the_lesson(club, command):
    table = await club.slash(club.ann, command)
    assert "step 1 of" in (await club.tap(club.ann, table, "Learn in a minute")).text
    await club.leave(club.ann, table)
    assert (await club.slash(club.ann, command)).labels[-1][-1] == "Leave"


async def test_rules_come_with_a_picture_and_default_to_the_game_in_hand(club):
    rules = await club.slash(club.ann, "rules")
    assert rules.text.startswith("## Spit\n")
    assert rules.alts
    await club.slash(club.ann, "spite computer")
    assert (await club.slash(club.ann, "rules")).text.startswith("## Spite & Malice")


async def test_help_lists_every_command_and_points_to_privacy(club):
    page = await club.slash(club.ann, "help")
    commands = await club.tap(club.ann, page, "Commands")
    assert all(f"`/{name}`" in commands.text for name in club.ann.available_commands(club.channel))
    assert "`/forget-me`" in (await club.tap(club.ann, page, "Privacy")).text


async def test_settings_apply_at_once_and_are_kept(club):
    table = await club.slash(club.ann, "spit")
    two_colours = await club.download(table.handle.attachments[0])
    settings = await club.slash(club.ann, "settings")
    assert settings.private
    await club.tap(club.ann, settings, "Four-colour deck: off")
    assert await club.download(table.handle.attachments[0]) != two_colours
    await club.tap(club.ann, settings, "Pictures: on")
    await club.restart()
    assert (table.alts, table.handle.attachments) == ([], [])
    assert f"Stock: {', '.join(table.labels[2])}" in table.text
    assert (await club.slash(club.ann, "settings")).labels[0][:2] == ["Pictures: off", "Four-colour deck: on"]


async def test_turn_pings_can_be_turned_off(club):
    await club.tap(club.ann, await club.slash(club.ann, "settings"), "Turn pings: on")
    table = await club.duel("spite challenge")
    await club.arrange(table, spite(cards="5♦"))
    await club.wait(290)
    assert [screen.id for screen in club.public_messages()] == [table.id]


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("山田太郎 🎴", "山田太郎 🎴"),
        ("ليلى", "\u2068ليلى\u2069"),
        ("@everyone <@1>", "\\@\u200beveryone \\<\\@\u200b1\\>"),
        ("**b** ||s|| `c`", r"\*\*b\*\* \|\|s\|\| \`c\`"),
        ("[x](https://a.b)", r"\[x\]\(https\:\/\/a\.b\)"),
        ("# a\n\u202eb\x00", r"\# a b"),
    ],
)
def test_names_stay_text(name, shown):
    assert plain(name) == shown


async def test_an_awkward_name_is_shown_as_text_and_pings_nobody(club):
    name = "@everyone **山田** '); DROP--".ljust(32, "_")
    table = await club.duel("spit", club.member(name))
    assert plain("@everyone…") in table.text
    assert (table.pinged, table.stored.mention_everyone) == ([], False)


async def test_black_suits_ask_to_be_drawn_as_text(club):
    table = await club.slash(club.ann, "spit")
    await club.tap(club.ann, table, "Spit!")
    sent = table.parts(10)[0]["content"]
    assert 0 < sent.count("♠") + sent.count("♣") == sent.count("\ufe0e")


async def take_lesson(club, table):
    lesson = await club.tap(club.ann, table, "Learn in a minute")
    for name in LESSONS["spit"]:
        await club.tap(club.ann, lesson, name)
    return lesson


async def test_a_first_games_lesson_leads_to_an_easy_game_in_its_place(club):
    first = await club.slash(club.ann, "spit")
    table = await club.tap(club.ann, await take_lesson(club, first), "Play the computer (Easy)")
    assert "Spit · Easy" in table.text
    assert first.text == "This table has moved."


async def test_a_lesson_leads_back_to_a_game_with_a_friend(club):
    lesson = await take_lesson(club, await club.duel("spit"))
    assert "🟠 Tap **Spit!**" in (await club.tap(club.ann, lesson, "Back to your game")).text


async def test_a_lesson_leads_to_the_game_that_it_taught_while_another_is_going(club):
    await club.slash(club.ann, "spite computer")
    lesson = await take_lesson(club, await club.slash(club.ann, "rules", game="spit"))
    assert "Spit · Easy" in (await club.tap(club.ann, lesson, "Play the computer (Easy)")).text


async def test_play_under_help_ends_no_game(club):
    await club.slash(club.ann, "spit")
    answer = await club.tap(club.ann, await club.slash(club.ann, "help"), "Play Spit")
    assert "already have a race" in answer.text


@pytest.mark.parametrize(("game", "rule"), [("spit", "1-2-3-4-4"), ("spite", "turn 400")])
async def test_the_rules_lead_to_the_house_rules(club, game, rule):
    house = await club.tap(club.ann, await club.slash(club.ann, "rules", game=game), "House rules")
    assert house.private
    assert rule in house.text
    assert "K = 32" in house.text


@pytest.mark.parametrize("command", ["spit", "spite computer"])
async def test_pictures_get_names_as_written_and_a_review_in_words_escapes_them(club, command):
    who = club.member("*Zoë* <@1>")
    table = await club.slash(who, command)
    assert "*Zoë* <@1>" in table.alts[0]
    alt = Picture(bytes, table.alts[0])
    assert plain("*Zoë* <@1>") in Frame("Review", picture=alt).in_words().text
