import pytest

from engine.spit.view import Phase
from tests.diagrams import spit
from tests.players import is_over, spit_taps, take_move

RED, GREEN = 4, 3


async def race(club, level="medium", **diagram):
    table = await club.slash(club.ann, "spit", level=level)
    await club.arrange(table, spit(**diagram))
    return table


def centers(table):
    return table.labels[1][::2]


def locked(table):
    return table.rows[2][4]["style"] == RED


async def test_a_whole_game_by_buttons_whose_ids_never_change(club):
    table = await club.slash(club.ann, "spit", level="easy")
    ids = table.ids
    assert [len(row) for row in table.rows[:3]] == [5, 3, 5]
    assert all(button["disabled"] for button in table.rows[0])
    slapped = False
    while not is_over(table):
        assert table.ids == ids
        assert len(table.alts) == 1
        slapped |= "Slap the smaller pile" in table.text
        await take_move(club, club.ann, table, spit_taps(table))
    assert slapped
    assert "Ann wins" in table.text
    assert "1000 → **1012**" in table.text
    assert "s a card" in table.text

    review = await club.tap(club.ann, table, "Review")
    assert review.private
    assert "Race 2 began" in review.text
    assert "Cards: typically" in review.text
    replay = await club.tap(club.cat, table, "Replay")
    [animation] = replay.handle.attachments
    assert animation.filename == "replay.gif"
    assert 10_000 < animation.size < 4_000_000
    again = await club.tap(club.ann, table, "Rematch")
    assert "Easy" in again.text
    assert "Cards dealt" in again.text


async def test_a_click_is_answered_before_its_frame_is_sent(club):
    table = await club.slash(club.ann, "spit")
    before = len(club.env.http_requests)
    await club.tap(club.ann, table, "Spit!")
    assert [request.method for request in club.env.http_requests[before:]] == ["POST", "PATCH"]


async def test_a_card_that_fits_both_is_selected_and_a_tap_on_the_pile_plays_it(club):
    table = await race(club, mine="9♥ | 5♣", theirs="3♠", centers="8♣ | 10♣")
    await club.tap(club.ann, table, "9♥")
    assert "9♥ fits both" in table.text
    await club.tap(club.ann, table, "10♣")
    assert centers(table) == ["8", "9"]


@pytest.mark.parametrize("taps", [("5♣", "stock.0.3"), ("stock.0.3", "5♣")])
async def test_a_card_moves_to_a_gap_in_either_order_and_the_next_plays_at_once(club, taps):
    table = await race(club, mine="9♥ 5♣", centers="8♣ | K♣")
    for name in (*taps, "9♥"):
        await club.tap(club.ann, table, name, after=0.4)
    assert table.labels[2] == ["·", "·", "·", "5", "·"]


async def test_a_card_that_fits_nothing_locks_plays_visibly_for_a_moment(club):
    table = await race(club, mine="9♥ | 5♣", centers="8♣ | K♣")
    await club.tap(club.ann, table, "5♣")
    assert locked(table)
    assert "5♣ doesn't fit 8♣ or K♣" in table.text
    assert await club.tap(club.ann, table, "9♥", after=1.0) is None
    assert centers(table) == ["8", "K"]
    await club.wait(0.6)
    assert not locked(table)
    await club.tap(club.ann, table, "9♥")
    assert centers(table) == ["9", "K"]


async def test_the_lock_grows_for_someone_who_keeps_guessing(club):
    table = await race(club, mine="9♥ | 5♣ | 4♣", centers="8♣ | K♣")
    await club.tap(club.ann, table, "5♣")
    await club.tap(club.ann, table, "4♣", after=1.6)
    await club.wait(2.9)
    assert locked(table)
    await club.wait(0.2)
    assert not locked(table)


async def test_moving_another_card_to_a_gap_does_not_lift_the_lock(club):
    table = await race(club, mine="9♥ 4♦ | 5♣", centers="8♣ | K♣")
    for name in ("5♣", "stock.0.3", "4♦"):
        await club.tap(club.ann, table, name, after=0.3)
    assert table.labels[2][:4] == ["9", "5", "·", "4"]
    assert locked(table)


@pytest.mark.parametrize("mine", ["5♦ 9♥ | 5♣", "9♥ | 4♦ 5♣"])
async def test_a_double_tap_costs_nothing(club, mine):
    table = await race(club, mine=mine, centers="8♣ | K♣")
    await club.tap(club.ann, table, "stock.0.0")
    await club.tap(club.ann, table, "stock.0.0", after=0.2)
    assert not locked(table)
    assert all(button["style"] != GREEN for button in table.rows[2])


async def test_losing_a_pile_to_the_computer_costs_nothing(club):
    table = await race(club, mine="9♥ | 6♣", theirs="J♠ 7♦", centers="8♣ | K♣")
    while centers(table)[0] == "8":
        await club.wait(0.1)
    await club.tap(club.ann, table, "9♥", after=0.2)
    assert "Just too late for 9♥" in table.text
    await club.tap(club.ann, table, "6♣", after=0.2)
    assert centers(table) == ["6", "K"]


async def test_the_computer_gives_up_a_pile_that_the_player_reached_first(club):
    table = await race(club, mine="9♥ | 5♣", theirs="7♦", centers="8♣ | K♣")
    await club.tap(club.ann, table, "9♥", after=0.3)
    await club.wait(9)
    assert (centers(table), table.labels[0][0]) == (["9", "K"], "7")


async def test_while_frames_fail_unseen_cards_do_not_play_and_the_computer_and_clock_stand_still(club):
    table = await race(club, mine="5♣ 10♥ 9♥", theirs="J♠ A♦", centers="8♣ | K♣")
    club.env.inject_error("PATCH", "*", status=503, times=None)
    await club.tap(club.ann, table, "stock.0.0", after=0.1)
    await club.tap(club.ann, table, "stock.0.0")
    await club.wait(300)
    assert club.table(table).record.log.count(" ") == 0
    club.env.backend.faults.clear()
    await club.wait(40)
    assert centers(table) == ["9", "A"]


async def test_a_center_is_no_slap_until_the_slap_frame_is_out(club):
    table = await race(club, mine="9♥", centers="6♣ 7♣ 8♣ | K♣")
    club.env.inject_error("PATCH", "*", status=503, times=None)
    await club.tap(club.ann, table, "9♥")
    await club.tap(club.ann, table, "center.0")
    club.env.backend.faults.clear()
    await club.tap(club.ann, table, "spit", after=0)
    assert centers(table) == ["4", "1"]
    await club.tap(club.ann, table, "center.1", after=0.3)
    assert "Ann slapped and took 1." in table.text


async def test_the_computer_slaps_the_smaller_pile_of_a_player_who_hesitates(club):
    table = await race(club, mine="", centers="7♣ 8♣ | K♣", phase=Phase.SLAP)
    await club.wait(20)
    assert "Computer slapped and took 1." in table.text


async def test_the_computer_gets_a_moment_to_fill_its_gap_before_a_spit(club):
    table = await race(club, mine="5♣", theirs="J♦ J♠", centers="8♣ | K♣")
    await club.tap(club.ann, table, "Spit!", after=0.1)
    assert "Spit! is coming" in table.text
    assert centers(table) == ["8", "K"]
    while centers(table) == ["8", "K"]:
        await club.wait(0.2)
    assert (centers(table), table.labels[0][:2]) == (["Q", "Q"], ["J", "J"])


async def test_an_overlooked_card_is_mentioned_after_ten_seconds_but_not_pointed_out(club):
    table = await race(club, mine="5♣ | 9♥", centers="8♣ | K♣")
    await club.tap(club.ann, table, "Spit!")
    assert "one of yours fits" in table.text
    await club.wait(8)
    assert "One of your cards fits" not in table.text
    await club.wait(2)
    assert "One of your cards fits" in table.text
    assert len({button["style"] for button in table.rows[2]}) == 1


async def test_the_move_limit_can_end_in_a_tie(club):
    table = await race(club, mine="5♣ 9♥", centers="8♣ | K♣", moves=99, move_limit=100)
    assert "1 move to go" in table.text
    await club.tap(club.ann, table, "9♥")
    assert "It's a tie" in table.text
    assert "1000 → **1004**" in table.text


async def test_several_tables_in_a_channel_a_thread_and_a_dm(club):
    thread = await club.thread()
    tables = [
        (club.ann, await club.slash(club.ann, "spit")),
        (club.bob, await club.slash(club.bob, "spit")),
        (club.ann, await club.slash(club.ann, "spit", thread)),
        (club.ann.user, club.screen((await club.ann.user.slash("spit")).response)),
    ]
    for number, (who, table) in enumerate(tables, 1):
        await club.tap(who, table, "Spit!", after=0.1)
        assert [centers(each) != ["·", "·"] for _, each in tables] == [n < number for n in range(4)]


async def test_two_people_play_a_whole_game_each_on_their_own_row(club):
    table = await club.duel("spit", move_limit=100)
    await club.tap(club.ann, table, "Spit!")
    await club.wait(5)
    assert "🔵 Ready" in table.text
    await club.tap(club.bob, table, "stock.0.0")
    await club.wait(0.1)
    assert "🟠 Yours is the **top** row" in table.text
    while not is_over(table):
        for seat, who in enumerate((club.ann, club.bob)):
            await take_move(club, who, table, [] if is_over(table) else spit_taps(table, seat))
    assert "wins!" in table.text
    assert table.text.count("1000 →") == 2


async def test_a_person_gets_a_moment_to_fill_a_gap_but_cannot_stall(club):
    table = await club.duel("spit")
    await club.arrange(table, spit(mine="5♣", theirs="J♦ J♠", centers="8♣ | K♣"))
    await club.tap(club.ann, table, "Spit!")
    await club.wait(2)
    assert centers(table) == ["8", "K"]
    await club.wait(0.5)
    assert centers(table) == ["Q", "Q"]


async def test_someone_who_blocks_the_game_is_told_and_then_runs_out_of_time(club):
    table = await club.duel("spit")
    await club.arrange(table, spit(mine="5♣", theirs="2♦ 3♦ 4♦ 5♦ 6♦ 9♥", centers="8♣ | K♣"))
    await club.wait(11)
    assert "🟠 👀" in table.text
    await club.wait(170)
    assert "Ann wins" in table.text
    assert "Bob ran out of time" in table.text


async def test_rival_is_unrated_and_takes_its_pace_from_the_last_game(club):
    table = await club.slash(club.ann, "spit", level="rival", move_limit=100)
    first_pace = club.table(table).record.computer_pace
    assert "unrated" in table.text
    while not is_over(table):
        await take_move(club, club.ann, table, spit_taps(table))
    assert "→" not in table.text
    assert club.table(await club.tap(club.ann, table, "Rematch")).record.computer_pace < first_pace * 0.7


@pytest.mark.parametrize(("race_number", "figure"), [(1, "no race started"), (3, "2 races")])
async def test_a_race_that_never_started_is_not_counted(club, race_number, figure):
    table = await race(club, mine="5♣", centers="|", phase=Phase.READY, race=race_number)
    await club.wait(200)
    assert figure in table.text


async def test_a_typed_move_is_answered_with_the_centers_and_ones_own_cards(club):
    await race(club, mine="4♦ 9♥ | 5♣", centers="8♣ | K♣")
    for typed in "9", "banana":
        answer = await club.slash(club.ann, "play", move=typed)
        assert answer.text.endswith("Centers: **9** (2), **K** (1)\nYour cards: 4, 5, gap, gap, gap")


async def test_a_chosen_gap_shows_and_then_lapses_so_that_a_card_that_fits_is_played(club):
    table = await race(club, mine="4♦ 9♥ | 2♥ 5♣", centers="8♣ | K♣", theirs="5♠")
    await club.tap(club.ann, table, "stock.0.4")
    await club.wait(3)
    assert table.rows[2][4]["style"] == GREEN
    assert "tap the card" in table.text
    await club.wait(3)
    assert table.rows[2][4]["style"] != GREEN
    assert "tap the card" not in table.text
    await club.tap(club.ann, table, "stock.0.0")
    assert centers(table) == ["9", "K"]


async def test_a_second_tap_unchooses_a_card_that_fits_both_centers(club):
    table = await race(club, mine="4♦ 9♥", centers="8♣ | 10♣", theirs="5♠")
    for chosen in True, False:
        await club.tap(club.ann, table, "stock.0.0", after=1)
        assert (table.rows[2][0]["style"] == GREEN) == chosen
    assert centers(table) == ["8", "10"]


async def test_one_players_pictures_off_adds_words_and_leaves_the_picture(club):
    await club.tap(club.ann, await club.slash(club.ann, "settings"), "Pictures: on")
    table = await club.duel("spit")
    assert len(table.alts) == 1
    assert "Stock:" in table.text
    await club.tap(club.bob, await club.slash(club.bob, "settings"), "Pictures: on")
    assert table.alts == []


async def test_a_result_says_which_cards_are_left_and_which_were_played(club):
    table = await race(club, mine="9♥", my_spit="", centers="8♣ | K♣", theirs="5♠")
    await club.tap(club.ann, table, "stock.0.0")
    assert "**Ann** 0 cards left" in table.text
    assert "Ann: 1 card played" in table.text
