"""A group's board: partners' cards, what it tells, that it holds still, and that it keeps hands secret."""

import random
import re
from dataclasses import replace
from itertools import chain, product

import pytest

from bot.chat import languages, layout
from bot.chat.clock import Moment
from bot.games.spite_malice import GAME
from bot.games.spite_malice.wording import happened
from bot.table.board import short_names
from bot.table.local_game import LocalGame
from bot.table.messages.table_frames import table_frame
from bot.table.records import Attendance, GameRecord, Place, Player, Stage
from bot.table.state import GameState
from bot.table.typed_moves import WhichMove, listed_moves, meant_move
from engine.cards import pile
from engine.game import MoveError
from engine.spite_malice.moves import Source
from engine.spite_malice.rules import SpitePosition
from engine.spite_malice.view import Step
from engine.text import msg, translated
from tests.diagrams import built_to
from tests.engine.spite_games import every_group, with_hidden_cards_mixed
from tests.games.test_board import LANGUAGES, StillClock, assert_steady
from tests.group import Group, cards
from tests.scripted.phone import ROW_WIDTH, row_width

NAMES = [
    "Alexandria Cortez-O'Neill",
    "山田太郎と愉快な仲間たち",
    "WWWWWWWWWWWWWWWW",
    "**x** @everyone",
    "Bo",
    "Bo",
]
PARTNERS = SpitePosition(
    b"partners",
    (cards("Q♦ 9♦", "3♠ 7♣ J♥", "5♦ | Q♣"), cards(), cards("Q♦ 3♦", holds="8♠ | 5♥ | 7♦ | A♥"), cards()),
    (),
    0,
    built_to(2, 4, 0),
    partners=True,
)


def new_table(people, partners=False, size=15):
    """`people` says of each seat whether it is a person's."""
    clock, seats = StillClock(), len(people)
    players = [
        Player(NAMES[n], n + 1) if person else GAME.levels[0].player for n, person in enumerate(people)
    ]
    record = GameRecord(
        id="group",
        game=GAME.name,
        stage=Stage.LIVE,
        seed=bytes(people),
        size=size,
        time_limit=120,
        time_left=(120,) * seats,
        running=(True,) * seats,
        clock_at=clock.now(),
        players=tuple(players),
        place=Place(1, 1),
        shard=0,
        started_at=0,
        rated=False,
        friendly=True,
        partners=partners,
    )
    return LocalGame(GameState.of(GAME, record, Moment.now(clock)), clock)


def move_on(table):
    seat = table.match.position.to_move
    table.move(seat, GAME.choose(table.view(seat), seat, "average"))


def attend(table, seat, attendance, erased=False):
    player = replace(table.record.players[seat], attendance=attendance)
    table.state = table.state.with_player(seat, player.erased if erased else player)


def told(table, reader, *, pictures):
    """All that reaches one seat's person, or for None the channel."""
    frame = table_frame(table, reader)
    things = [frame.text, frame.in_words().text, frame.rows, table.controls.aside("piles")]
    if frame.picture:
        things += [frame.picture.alt, pictures and frame.draw()]
    if reader is not None:
        view = table.view(reader)
        things += [
            GAME.recap(view, reader),
            *(listed_moves(GAME, text, view, reader) for text in ("", "partner")),
        ]
    return things


def depends_on_hidden_cards(table, reader, owner, chance, *, pictures=False):
    """Whether the reader is told anything else once every card that `owner` can't see is swapped."""
    state, real = table.state, told(table, reader, pictures=pictures)
    mixed = with_hidden_cards_mixed(table.match.position, owner, chance)
    table.state = state.with_match(replace(table.match, position=mixed), Moment.now(table.clock))
    try:
        return told(table, reader, pictures=pictures) != real
    finally:
        table.state = state


@every_group
def test_a_hand_reaches_only_its_owner_in_every_mix_of_seats_and_through_every_takeover(seats, partners):
    chance = random.Random(seats)
    for people in filter(any, product([True, False], repeat=seats)):
        table = new_table(people, partners)
        lone = people.index(True) if sum(people) == 1 else None
        takeovers = [*((each, False) for each in Attendance), (Attendance.LEFT, True)]
        for number, takeover in enumerate(takeovers):
            for _ in range(3):
                move_on(table)
            seat = chance.choice([each for each in range(seats) if people[each]])
            attend(table, seat, *takeover)
            assert not depends_on_hidden_cards(table, None, lone, chance, pictures=number == 0)
            assert not depends_on_hidden_cards(table, seat, seat, chance) or lone is not None


def test_that_check_finds_a_hand_on_the_public_table_and_on_a_partners_panel(monkeypatch):
    table, chance = new_table([True, False, True, False], partners=True), random.Random(0)
    board = table.controls.board
    monkeypatch.setattr(table.controls, "board", lambda _viewer: board(0))
    assert depends_on_hidden_cards(table, None, None, chance)
    assert depends_on_hidden_cards(table, 2, 2, chance)


async def test_a_replay_is_drawn_from_what_onlookers_saw(club, monkeypatch):
    group, drawn = await Group.begun(club, club.ann, club.bob, partners=True), []
    await group.play(until=lambda: group.table.view(None).turn > 4)
    for who in club.ann, club.bob:
        await club.leave(who, group.screen)
    monkeypatch.setattr("render.spite_malice.replay", lambda views, **_: drawn.extend(views) or b"GIF89a")
    assert "Computer" in (await club.tap(club.cat, group.screen, "Replay")).text
    assert len(drawn) > 4
    assert {(view.seat, view.hand) for view in drawn} == {(None, ())}


@pytest.mark.parametrize(("seats", "partners"), [(3, False), (4, True), (6, False)])
def test_the_board_holds_still_and_cuts_nothing_in_any_language(seats, partners):
    table, chance = new_table([True] * (seats - 1) + [False], partners, size=5), random.Random(1)
    shapes = {None: {}, 0: {}}
    while not table.closed:
        attend(table, chance.randrange(seats - 1), chance.choice(list(Attendance)[:4]))
        panel, language = chance.choice([None, 0]), chance.choice(LANGUAGES)
        frame = table_frame(table, panel, language=language)
        rows = [[each for each in row if each.id != "back:group"] for row in frame.rows]
        assert_steady(shapes[panel], replace(frame, rows=rows), language)
        catalog = languages.catalog(language)
        mover = short_names(table.display_names)[table.match.position.to_move]
        waiting = translated(msg("Waiting for **{name}**…", name=mover), catalog)
        text = translated(frame.in_words().text, catalog).replace(waiting, "")
        for name in short_names(table.display_names):
            text = text.replace(name, "")
        assert not re.search(r"…$", text, re.MULTILINE), text
        for row in frame.rows[:-1]:
            assert row_width([translated(each.label, catalog) for each in row]) <= ROW_WIDTH
        move_on(table)
    assert all(len(each) == 2 * len(LANGUAGES) for each in shapes.values())


async def test_a_partners_panel_with_every_optional_button_has_at_most_40_components(club):
    await club.arrange(
        await club.slash(club.ann, "spite computer"),
        replace(PARTNERS, players=PARTNERS.players[:2], partners=False),
    )
    group = await Group.begun(club, club.ann, club.bob, partners=True)
    seat = group.seat(club.ann)
    attend(group.table, seat, Attendance.AWAY)
    frame = table_frame(group.table, seat)
    assert [each.label for each in frame.rows[-1]] == ["Piles", "Leave", "I'm back", "Next game"]
    assert len(layout.Layout([frame]).to_components()) + len(list(chain(*frame.rows))) <= 40


def test_on_their_turn_a_player_reads_what_each_of_the_others_did():
    table = new_table([True] * 6)
    while table.view(0).turn < 8 or table.view(0).to_move != 0:
        move_on(table)
    lines = table_frame(table, 0).text.splitlines()[2:7]
    assert [line[0] for line in lines] == ["🟠", "🟢", "🟣", "🟡", "🔴"]
    assert table.controls.aside("piles").count("dropped") == 6


async def test_names_that_read_alike_show_their_seats_mark_once(club):
    people = [club.member(f"Bartholomew the {each}") for each in ("2nd", "3rd", "4th")]
    await club.tap_id(people[0], await club.slash(people[0], "settings"), "set:pictures:off")
    group = await Group.begun(club, *people, seats=3)
    await group.play(until=lambda: group.table.view(None).turn > 3)
    lines = group.screen.text.splitlines()
    assert max(line.count(mark) for line in lines for mark in "🔵🟠🟢") == 1
    assert any(f"**{mark}Bartholo…**'s turn." in lines for mark in "🔵🟠🟢")


def test_a_turn_too_long_for_its_line_says_how_many_side_cards_went():
    view = PARTNERS.observe(1)
    steps = tuple(Step(0, card, Source.SIDE, None, 0, card.rank) for card in pile("3♦ 4♦ 5♦ 6♦"))
    assert (
        happened(replace(view, this_turn=steps), ["Alexandria"]) == "🔵 Alexandria: played **4 side cards**"
    )


async def test_a_partners_cards_are_played_by_tap_and_undone_but_take_no_drop(club):
    group = await Group.begun(club, club.ann, club.bob, partners=True)
    await group.arrange(club.ann, own=PARTNERS.players[0], partner=PARTNERS.players[2], centers=(2, 4, 0))
    panel = group.panel(club.ann)
    assert panel.labels[:2] == [["Partner's side card + hold piles ↓"], ["3", "8", "5", "7", "A"]]
    await club.tap(club.ann, panel, "partnerhold.1")
    assert panel.labels[1][2] == "·"
    await club.tap(club.ann, panel, "Undo")
    await club.tap(club.ann, panel, "hand.2")
    await club.tap(club.ann, panel, "partnerhold.1")
    assert "Drop on your own" in panel.text
    await club.tap(club.ann, panel, "partnerside")
    assert panel.labels[1] == ["Q", "8", "5", "7", "A"]
    answer = await club.slash(club.ann, "play", move="partner's ace")
    assert "You played A♥ (partner's).\nPartner: Side **Q**, holds 8 5 7 ·" in answer.text
    assert "You dropped J♥" in (await club.slash(club.ann, "play", move="drop j on 3")).text


@pytest.mark.parametrize(
    ("text", "meant"),
    [
        ("3", "h00"),
        ("partner 3", "p00"),
        ("my partner's side card", "p00"),
        ("5", "o01"),
        ("the 5 from partner hold 2", "q11"),
        ("hold 2 of my partner", "q11"),
        ("ace", ["q32"]),
        ("side", MoveError),
        ("hold 2", MoveError),
        ("partner 7", MoveError),
        ("drop j on partner hold 1", MoveError),
    ],
)
def test_a_typed_move_plays_a_partners_card_only_when_it_says_so(text, meant):
    try:
        found = str(meant_move(GAME, text, PARTNERS.observe(0), 0))
    except WhichMove as question:
        found = [str(choice.move) for choice in question.choices]
    except MoveError:
        found = MoveError
    assert found == meant


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_listed_move_can_be_typed_as_it_is_shown(language):
    view, catalog = PARTNERS.observe(0), languages.catalog(language)
    choices = listed_moves(GAME, "", view, 0)
    assert sum("Partner" in choice.words for choice in choices) == 3
    for choice, ending in product(choices, ["", " "]):
        assert meant_move(GAME, translated(choice.words, catalog) + ending, view, 0, [catalog]) == choice.move
