import json

import pytest

from bot.chat.buttons import Style
from bot.games import spite_malice
from tests.diagrams import spite
from tests.players import is_over, spite_taps, take_move


async def solo(club, **diagram):
    table = await club.slash(club.ann, "spite computer")
    await club.arrange(table, spite(**diagram))
    return table


async def duel(club, pace="live", **diagram):
    table = await club.duel("spite challenge", pace=pace)
    await club.arrange(table, spite(**diagram))
    return table, await club.tap(club.ann, table, "My hand")


def pings(club):
    return [screen for screen in club.public_messages() if "it's your move" in screen.text]


async def test_a_whole_game_against_the_computer_on_one_message(club):
    table = await club.slash(club.ann, "spite computer", level="ruthless", side_pile=10)
    ids, told = table.ids, False
    assert [len(row) for row in table.rows[:5]] == [4, 3, 4, 3, 5]
    while not is_over(table):
        assert table.ids == ids
        told |= "Computer played" in table.text and "dropped" in table.text
        await take_move(club, club.ann, table, spite_taps(table))
    assert told
    assert "wins" in table.text
    review = await club.tap(club.ann, table, "Review")
    assert review.private
    assert 1 <= review.text.count("💡") == len(review.alts) <= 3
    assert "between" in (await club.tap(club.cat, table, "Review")).text


async def test_no_hand_card_reaches_anything_public_in_a_whole_game_between_people(club):
    """After every move, all that is public must be what an onlooker's view alone gives."""
    table = await club.duel("spite challenge", side_pile=10)
    live = club.table(table)
    panels = {who: await club.tap(who, table, "My hand") for who in (club.ann, club.bob)}
    assert all(panel.private for panel in panels.values())
    checked = 0
    while not is_over(table):
        for who, panel in panels.items():
            await take_move(club, who, panel, [] if is_over(panel) else spite_taps(panel))
            view = live.view(None)
            open_cards = {str(step.card) for step in view.this_turn + view.last_turn}
            secret = (
                {str(card) for it in live.match.position.players for card in it.hand if card}
                - open_cards
                - {"★"}
            )
            public = json.dumps(
                [screen.stored.components for screen in club.public_messages()], ensure_ascii=False
            )
            assert not [card for card in secret if card in public]
            assert table.alts == [spite_malice.pictures.describe(view, ["Ann", "Bob"])]
            [picture] = table.handle.attachments
            assert picture.filename == "table.png"
            assert await club.download(picture) == spite_malice.pictures.picture(view, names=["Ann", "Bob"])
            checked += len(secret)
    assert checked > 500
    assert all(is_over(panel) for panel in panels.values())
    assert pings(club) == []


async def test_one_tap_plays_and_leaves_the_slot_empty_and_undo_brings_it_back(club):
    table = await solo(club, cards="A♠ 5♦ 9♦")
    await club.tap(club.ann, table, "A♠")
    assert (table.labels[0][1], table.labels[4]) == ("2", ["·", "5", "9", "·", "·"])
    await club.tap(club.ann, table, "Undo")
    assert table.labels[4][0] == "A"
    await club.tap(club.ann, table, "Undo")
    assert "Only plays of this turn" in table.text


async def test_a_joker_asks_for_its_center_only_when_they_differ(club):
    table = await solo(club, cards="5♦ ★ ★")
    await club.tap(club.ann, table, "hand.1")
    await club.tap(club.ann, table, "hand.2")
    assert [(each["label"], each["style"]) for each in table.rows[0][1:]] == [
        (rank, Style.GREEN) for rank in "2AA"
    ]
    await club.tap(club.ann, table, "center.0")
    assert "Ann played ★=A, ★=2." in table.text


@pytest.mark.parametrize(("taps", "card"), [(["5♦"], "5♦"), (["Drop…", "A♠"], "A♠")])
async def test_dropping_a_card(club, taps, card):
    table = await solo(club, cards="A♠ 5♦", holds="9♣ 9♦ 9♥")
    for name in taps:
        await club.tap(club.ann, table, name)
    assert [(each["label"], each["style"]) for each in table.rows[2]] == [
        (top, Style.GREEN) for top in "9···"
    ]
    await club.tap(club.ann, table, "hold.0")
    assert f"Ann dropped {card} on hold pile 1" in table.text


async def test_the_computer_plays_one_move_at_a_time(club):
    table = await solo(club, cards="5♦", their_side="Q♠ 3♠ 2♠ A♠", to_move=1)
    seen = []
    for _ in range(3):
        await club.wait(1.25)
        seen.append(table.text.count("**side"))
    assert [count - seen[0] for count in seen] == [0, 1, 2]


async def test_piles_shows_every_hold_card_privately_to_anyone(club):
    table, _ = await duel(club, cards="5♦", holds="J♣ 9♦ 3♥", their_holds="| Q♥ ★")
    piles = await club.tap(club.cat, table, "Piles")
    assert piles.private
    assert "`1` J♣ 9♦ **3♥**" in piles.text
    assert "`2` Q♥ **★**" in piles.text


async def test_piles_still_tells_the_opponents_turn_once_ones_own_has_begun(club):
    table, _ = await duel(club, cards="A♦ 5♦", their_cards="9♠ 9♣", to_move=1)
    await club.slash(club.bob, "play", move="drop 9s on hold 1")
    await club.slash(club.ann, "play", move="ace of diamonds from hand")
    piles = await club.tap(club.cat, table, "Piles")
    assert piles.text.endswith("Bob dropped 9♠ on hold pile 1.\nAnn played A♦.")


async def test_a_hint_warns_first_and_then_the_game_gains_nothing(club):
    table = await solo(club, side="2♦", cards="A♠ 9♦")
    await club.tap(club.ann, table, "Hint")
    assert "gain no points" in table.text
    assert "💡" not in table.text
    await club.tap(club.ann, table, "Hint")
    assert "💡 **Play A♠ from your hand" in table.text
    await club.tap(club.ann, table, "A♠")
    await club.tap(club.ann, table, "side")
    assert "Ann wins" in table.text
    assert "1000 → **1000**" in table.text


async def test_a_panel_keeps_up_with_the_opponent_and_refuses_taps_out_of_turn(club):
    table, anns = await duel(club, cards="5♦ 6♦", their_cards="A♥ 9♠")
    bobs = await club.tap(club.bob, table, "My hand")
    assert "Hint" not in bobs.labels[-1]
    await club.tap(club.bob, bobs, "A♥")
    assert "It's **Ann**'s turn" in bobs.text
    await take_move(club, club.ann, anns, ["5♦", "hold.0"])
    assert "Ann dropped 5♦" in bobs.text
    assert "Your turn" in bobs.text


async def test_a_panel_works_after_twenty_minutes(club):
    table = await club.duel("spite challenge", pace="daily")
    panels = {who: await club.tap(who, table, "My hand") for who in (club.ann, club.bob)}
    who, panel = next((who, panel) for who, panel in panels.items() if "Your turn" in panel.text)
    await club.wait(20 * 60)
    for name in ("Drop…", "hand.0", "hold.0"):
        await club.tap(who, panel, name)
    assert "on hold pile 1" in panel.text
    assert "on hold pile 1" in table.text


async def test_an_older_copy_of_the_hand_plays_nothing_and_catches_up(club):
    table, old = await duel(club, cards="A♠ A♦ 5♦")
    new = await club.tap(club.ann, table, "My hand")
    await club.tap(club.ann, new, "A♠")
    await club.tap(club.ann, old, "A♦")
    assert "Out of date" in old.text
    assert old.labels[4][:2] == ["·", "A"]
    await club.tap(club.ann, old, "A♦")
    assert "Ann played A, A." in table.text


async def test_a_player_who_is_away_is_pinged_once_with_one_tap_to_their_hand(club):
    _, panel = await duel(club, "daily", cards="5♦ 6♦")
    await club.wait(60)
    for _ in range(50):
        await club.cat.send(club.channel, "chatter")
    await club.tap(club.ann, panel, "5♦", after=40)
    await club.tap(club.ann, panel, "hold.0")
    await club.wait(600)
    [ping] = pings(club)
    assert ping.pinged == [club.bob.id]
    bobs = await club.tap(club.bob, ping, "My hand")
    await take_move(club, club.bob, bobs, spite_taps(bobs))
    assert [ping.pinged for ping in pings(club)] == [[club.ann.id]]


async def test_a_live_turn_has_a_countdown_one_reminder_and_an_end(club):
    table, _ = await duel(club, cards="5♦")
    assert ":R>" in table.text
    await club.wait(230)
    assert pings(club) == []
    await club.wait(15)
    [reminder] = pings(club)
    assert (reminder.text[0], reminder.pinged) == ("⏰", [club.ann.id])
    await club.wait(60)
    assert "Ann ran out of time" in table.text
    assert pings(club) == []


async def test_playing_and_undoing_buys_no_time(club):
    table, panel = await duel(club, cards="A♠ 5♦")
    for name in ("A♠", "Undo") * 3:
        await club.tap(club.ann, panel, name, after=48)
    await club.wait(20)
    assert "Ann ran out of time" in table.text


async def test_a_game_against_the_computer_waits_a_week(club):
    table = await solo(club, cards="5♦")
    await club.wait(7 * 24 * 3600 - 60)
    assert not is_over(table)
    await club.wait(120)
    assert "ran out of time" in table.text


async def test_play_lists_legal_moves_in_order_and_only_to_the_player_on_turn(club):
    await duel(club, side="Q♦ A♦", cards="A♠ 5♦", holds="9♣")
    listed = [choice["name"] for choice in await club.ann.autocomplete(club.channel, "play", "move", "")]
    assert listed[:2] == ["Side A → center 1", "Hand A → center 1"]
    assert all(name.startswith("Drop") for name in listed[2:])
    for who in (club.bob, club.cat):
        assert await who.autocomplete(club.channel, "play", "move", "") == []


async def test_play_makes_a_move_or_says_privately_what_is_wrong(club):
    table, _ = await duel(club, side="Q♦ A♦", cards="A♠ 5♦")
    for text, answer in [
        ("banana", "can't read"),
        ("ace", "more than one move"),
        ("5d", "isn't allowed. 5♦ doesn't fit"),
        ("Play A♠ from your hand on center 1", "You played A♠"),
        ("undo", "Taken back"),
        ("drop 5 3", "You dropped 5♦ on hold pile 3"),
        ("side", "isn't your turn"),
    ]:
        reply = await club.slash(club.ann, "play", move=text)
        assert reply.private
        assert answer in reply.text
    assert "Ann dropped 5♦ on hold pile 3" in table.text


async def test_play_works_in_spit_too(club):
    table = await club.slash(club.ann, "spit")
    assert "The center shows" in (await club.slash(club.ann, "play", move="spit")).text
    assert "The center shows" in table.text


async def test_undoing_takes_no_time_from_later_turns(club):
    table, panel = await duel(club, cards="A♥ 2♥ 9♦")
    for name in ("A♥", "2♥", "Undo", "Undo", "9♦"):
        await club.tap(club.ann, panel, name)
    await club.tap(club.ann, panel, "hold.0", after=280)
    await club.wait(280)
    await club.slash(club.bob, "play", move="drop 9 1")
    await club.wait(280)
    assert not is_over(table)


async def test_a_double_tap_on_hint_only_warns(club):
    table = await solo(club, cards="A♥ 9♦")
    await club.tap(club.ann, table, "Hint")
    await club.tap(club.ann, table, "Hint", after=0.2)
    assert "Tap **Hint** again" in table.text


async def test_typed_play_goes_on_when_the_table_is_deleted(club):
    table = await solo(club, cards="9♦ 10♦")
    club.env.backend.delete_message(table.channel_id, table.id)
    await club.slash(club.ann, "play", move="drop 9 1")
    await club.wait(60)
    answer = await club.slash(club.ann, "play", move="drop 10 2")
    assert "You dropped 10♦" in answer.text
    assert "`/table`" in answer.text


async def test_a_typed_winning_move_says_so(club):
    await solo(club, side="A♦", cards="9♦")
    assert "Ann wins" in (await club.slash(club.ann, "play", move="side")).text


async def test_a_typed_move_is_answered_with_the_centers_and_ones_own_cards(club):
    await solo(club, cards="A♠ 5♦ ★", holds="9♣ 4♦", centers=(0, 6))
    for typed in "ace", "banana":
        assert (await club.slash(club.ann, "play", move=typed)).text.splitlines()[-3:] == [
            "Centers need **2, 7, A**",
            "Side **Q**, hand 5 ★",
            "Holds: 4(2), empty, empty, empty",
        ]


async def test_drop_turns_a_selected_joker_into_a_drop_and_a_second_tap_calls_it_off(club):
    table = await solo(club, cards="5♦ ★", centers=(0, 6))
    for name, told in ("hand.1", "green center"), ("drop", "green hold pile"), ("drop", "Your turn"):
        await club.tap(club.ann, table, name)
        assert told in table.text


async def test_a_grey_hold_pile_takes_no_drop(club):
    table = await solo(club, cards="5♦ ★", holds="7♣", centers=(0, 6))
    for name in ("hand.1", "hold.0", "hold.1"):
        await club.tap(club.ann, table, name)
    assert (table.labels[2], table.labels[4][:2]) == (["7", "·", "·", "·"], ["5", "★"])
    assert "green center" in table.text


@pytest.mark.parametrize("taps", [["hand.0"], ["hand.1"], ["drop", "hand.2"]])
async def test_a_second_tap_unchooses_a_card_so_that_a_hold_card_plays(club, taps):
    table = await solo(club, cards="5♦ ★ A♠", holds="7♣", centers=(0, 6))
    for name in (*taps, taps[-1]):
        await club.tap(club.ann, table, name)
    assert Style.GREEN not in {button["style"] for row in table.rows for button in row}
    await club.tap(club.ann, table, "hold.0")
    assert "Ann played 7." in table.text


async def test_each_kind_of_card_follows_its_caption_and_the_status_repeats_no_count(club):
    table = await solo(club, side="Q♦ 8♥", cards="5♦ 6♦", holds="9♣", centers=(2,))
    assert table.labels[:5] == [
        ["Needs", "3", "A", "A"],
        ["Side", "8", "Hold piles ↓"],
        ["9", "·", "·", "·"],
        ["Hand ↓", "Drop…", "Undo"],
        ["5", "6", "·", "·", "·"],
    ]
    assert table.text.startswith("-# Spite & Malice · Average · rated\n")
    assert len(table.text.splitlines()) == 5


async def test_a_typed_move_with_two_readings_gets_a_button_for_each(club):
    table = await solo(club, cards="4♥ 9♦", holds="9♣ | 8♣ | | ★", centers=(0, 5))
    question = await club.slash(club.ann, "play", move="hold 4 in pile 2")
    assert question.private
    assert question.labels == [["Hold 4: ★=6 → center 2"], ["Drop 4 → hold 2, on 8"]]
    assert table.labels[2] == ["9", "8", "·", "★"]
    answer = await club.tap(club.ann, question, question.labels[1][0])
    assert "You dropped 4♥ on hold pile 2" in answer.text


async def test_enter_in_the_list_never_picks_one_of_several_readings(club):
    await solo(club, side="A♦", cards="5♦ 9♦", holds="10♣")

    async def values(text):
        return [each["value"] for each in await club.ann.autocomplete(club.channel, "play", "move", text)]

    assert await values("discard the jack") == []
    assert await values("drop 5") == ["drop 5", "drop 5♦ on hold 1", "drop 5♦ on hold 2"]
    assert await values("9 on 10") == ["9 on 10", "drop 9♦ on hold 1"]
    assert await values("sid") == ["A♦ from side to center 1"]


async def test_a_typed_hint_warns_first_and_is_only_for_games_against_the_computer(club):
    await solo(club, side="2♦", cards="A♠ 9♦")
    assert "Type `hint` again" in (await club.slash(club.ann, "play", move="hint")).text
    await club.wait(1)
    assert "💡 **Play A♠" in (await club.slash(club.ann, "play", move="hint")).text
    await club.duel("spite challenge", club.bob, club.cat)
    assert "no hints" in (await club.slash(club.bob, "play", move="hint")).text
